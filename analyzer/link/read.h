// Reads the parts of a module, which may be any bytes at all.
#pragma once

#include "analyzer/link/schema.h"

typedef struct Module Module;

// What is left of an entry. Once it is damaged, all that is read from it is zero.
typedef struct {
    const Module *module;
    const uint8_t *at, *end;
    bool is_damaged;
} Reader;

struct Module {
    GArray *entries[TABLE_COUNT]; // Of Reader.
    void **
        objects[TABLE_TEXTS + 1]; // What each entry stands for. Texts are interned; the linker sets the rest.
};

// NULL if its tables are damaged. `bytes` must outlive it.
Module *module_open(GBytes *bytes);
void module_free(Module *module);

static inline Reader *module_entry(const Module *module, Table table, guint position) {
    return &g_array_index(module->entries[table], Reader, position);
}

uint64_t read_number(Reader *reader, uint64_t most);
void *read_reference(Reader *reader, Table table); // NULL for none.
void *read_required(Reader *reader, Table table);
void read_struct(Reader *reader, Schema schema, void *object);

void read_type(Reader *reader, Arena *arena, IrType *type);
void read_function(Reader *reader, IrFunction *function);

// The rest of a function's entry. If that is damaged, the function is left without a body.
void read_body(Reader *reader, IrProgram *program, IrFunction *function);
