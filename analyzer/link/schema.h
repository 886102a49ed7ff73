// The form of a module, which is one file's IR as bytes. The writer and the reader both follow it.
//
// A module is its tables in order: each a count, and then that many entries. An entry is its length and its
// bytes. Numbers take seven bits a byte. A reference to an entry is its position plus one, or 0 for none.
// A struct is a mask of the members that are not zero, and then those members.
#pragma once

#include "analyzer/ir/ir.h"

typedef enum {
    // These four start with a key and a LinkRank. Entries with one key become one object.
    TABLE_TYPES,     // The struct, and its leaves if it has any.
    TABLE_FIELDS,    // The struct.
    TABLE_VARIABLES, // The struct.
    TABLE_FUNCTIONS, // The struct, its model's number, and its body if that was lowered.
    TABLE_TEXTS,     // With the NUL.
    TABLE_ROOTS,     // A function.
    TABLE_KERNELS,   // A function.
    TABLE_OMISSIONS, // The struct.
    TABLE_OVERRIDES, // A type, and the struct.
    TABLE_SOURCES,   // A file's name, and its contents.
    TABLE_COUNT,
    LINKED_TABLE_COUNT = TABLE_TEXTS,
} Table;

// Of the entries with one key, the highest stands for the others.
typedef enum {
    RANK_DECLARED,
    RANK_UNLOWERED,
    RANK_DEFINED,
    RANK_PREFERRED,
    RANK_SOLE, // Gives way to no other. If two have one key, neither stands for any.
} LinkRank;

typedef enum { MEMBER_NUMBER, MEMBER_RANGE, MEMBER_REFERENCE } MemberKind;

typedef struct {
    MemberKind kind;
    size_t offset, size;
    uint64_t most; // Of a number.
    Table table;   // Of a reference.
    bool is_required;
} Member;

typedef struct {
    const Member *members;
    size_t count;
} Schema;

extern const Schema TYPE_SCHEMA, LEAF_SCHEMA, FIELD_SCHEMA, VARIABLE_SCHEMA, FUNCTION_SCHEMA, NODE_SCHEMA,
    LOOP_SCHEMA, ASSEMBLY_SCHEMA, HOST_USE_SCHEMA, OMISSION_SCHEMA, OVERRIDE_SCHEMA;

// For the member of IrNode's union that this kind uses. A loop's and an assembly's follow the children.
Schema operand_schema(IrKind kind);

// They are the first of every module's types, and are not written out.
enum { BASIC_TYPE_COUNT = 7 };
extern const IrType *const BASIC_TYPES[BASIC_TYPE_COUNT];
