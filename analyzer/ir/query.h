// Questions about the IR that need no evaluation.
#pragma once

#include "analyzer/ir/ir.h"

typedef void (*IrVisitor)(const IrNode *node, void *context);

// Visits every node of the tree, parents first.
void ir_walk(const IrNode *node, IrVisitor visit, void *context);

// Visits the IR_VARIABLE of each local that the tree assigns by name, once for each assignment.
void ir_walk_assigned(const IrNode *node, IrVisitor visit, void *context);
int ir_count_assignments(const IrNode *node, const IrVariable *variable);

// Whether a local of `function` is no parameter, and nothing there can give it a value.
bool ir_is_never_assigned(const IrFunction *function, const IrVariable *variable);

// The function and all that it may run, but for kernels that it launches. The caller frees the array.
GPtrArray *ir_reachable(IrProgram *program, IrFunction *function);

// Finds the counters and the bound of an IR_LOOP.
void ir_describe_loop(IrProgram *program, const IrNode *loop);

// Whether control never reaches the end of the statement, and leaves it by one of `traits`.
static inline bool ir_always_leaves(const IrNode *statement, unsigned traits) {
    return statement->exits && !(statement->exits & ~traits);
}

// Whether `type`, which may be NULL, is a closure's.
static inline bool ir_is_lambda(const IrType *type) {
    return type && g_str_has_prefix(type->name, "(lambda");
}

// Whether two trees are sure to give the same value, and change nothing.
bool ir_same_value(const IrNode *a, const IrNode *b);

const IrNode *ir_without_conversions(const IrNode *node);

// The variable or field through which an address or a value is reached, or NULL.
const char *ir_name_of(const IrNode *node);
