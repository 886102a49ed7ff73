#include "analyzer/ir/measures.h"

#include "analyzer/ir/query.h"

static bool is_ordering(IrOperator op) {
    return op >= OP_LESS && op <= OP_GREATER_EQUAL;
}

static bool keeps_magnitude(IrOperator op) {
    return op != OP_AND && op != OP_OR && op != OP_XOR && op != OP_REMAINDER;
}

static bool is_found(const IrNode *address, GHashTable *found) {
    return ir_is_local(address) &&
           (address->variable->is_exposed || g_hash_table_contains(found, address->variable));
}

static bool child_measures(const IrNode *node, uint32_t child, bool measures, GHashTable *found) {
    switch (node->kind) {
    case IR_INDEX: return child == 1;
    case IR_STORE: return child == 1 && is_found(node->children[0], found);
    case IR_UPDATE:
        return child == 1 && keeps_magnitude(node->op) &&
               (node->type->kind == TYPE_POINTER || is_found(node->children[0], found));
    case IR_UNARY: return measures;
    case IR_BINARY:
        return is_ordering(node->op) ||
               (measures && (keeps_magnitude(node->op) || (node->op == OP_REMAINDER && child == 1)));
    case IR_IF: return measures && child > 0;
    case IR_SEQUENCE: return measures && child + 1 == node->count;
    case IR_CALL:
        if (!node->function->body) return measures;
        return measures || child >= node->function->parameter_count ||
               g_hash_table_contains(found, node->function->parameters[child]);
    case IR_LAUNCH:
    case IR_INDIRECT:
    case IR_NEW: return true;
    default: return false;
    }
}

static void collect(const IrNode *node, bool measures, GHashTable *found) {
    if (measures && node->kind == IR_LOAD && ir_is_local(node->children[0]))
        g_hash_table_add(found, node->children[0]->variable);
    for (uint32_t i = 0; i < node->count; i++)
        collect(node->children[i], child_measures(node, i, measures, found), found);
}

bool ir_parameter_measures(IrProgram *program, IrFunction *function, uint32_t position) {
    if (!ir_body(program, function) || position >= function->parameter_count ||
        function->parameters[position]->is_exposed)
        return true;
    g_autoptr(GPtrArray) reachable = ir_reachable(program, function);
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    guint known = 0;
    do {
        known = g_hash_table_size(found);
        for (guint i = 0; i < reachable->len; i++) {
            const IrNode *body = ((const IrFunction *)reachable->pdata[i])->body;
            if (body) collect(body, false, found);
        }
    } while (g_hash_table_size(found) > known);
    return g_hash_table_contains(found, function->parameters[position]);
}
