#include "analyzer/device/check/bins.h"

#include "analyzer/ir/query.h"

enum { MAX_VARIABLES_FOLLOWED = 5 };

// The variables whose values are being looked into, innermost first.
typedef struct Trail {
    const struct Trail *outer;
    const IrVariable *variable;
} Trail;

// Ordered so that a sum is the greatest of its parts.
typedef enum { PART_COMMON, PART_BIN, PART_OWN } Part;

typedef struct {
    const IrVariable *variable;
    GPtrArray *values;
} Assignments;

static void gather(const IrNode *node, void *context) {
    const Assignments *assignments = context;
    if (ir_assigns_local(node) && node->children[0]->variable == assignments->variable)
        g_ptr_array_add(assignments->values, node->children[1]);
}

static GPtrArray *values_of(const IrFunction *function, const IrVariable *variable) {
    Assignments assignments = {variable, g_ptr_array_new()};
    ir_walk(function->body, gather, &assignments);
    return assignments.values;
}

// A real that is only loaded may be an index that is kept in a float.
static bool is_computed(const IrFunction *function, const IrNode *real) {
    real = ir_without_conversions(real);
    if (real->kind != IR_LOAD) return real->kind == IR_BINARY || real->kind == IR_UNARY;
    if (!ir_is_local(real->children[0])) return false;
    g_autoptr(GPtrArray) values = values_of(function, real->children[0]->variable);
    return values->len == 1 && ir_without_conversions(values->pdata[0])->kind == IR_BINARY;
}

static Part part_of(const IrFunction *function, const IrNode *node, const Trail *trail);

static Part part_of_local(const IrFunction *function, const IrVariable *variable, const Trail *trail) {
    g_autoptr(GPtrArray) values = values_of(function, variable);
    bool is_parameter = false;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        is_parameter |= function->parameters[i] == variable;
    if (is_parameter ? !function->is_kernel : !values->len) return PART_OWN;
    int depth = 0;
    for (const Trail *step = trail; step; step = step->outer)
        if (step->variable == variable || ++depth == MAX_VARIABLES_FOLLOWED)
            return step->variable == variable ? PART_COMMON : PART_OWN;
    Part part = PART_COMMON;
    for (guint i = 0; i < values->len; i++) {
        const Part assigned = part_of(function, values->pdata[i], &(Trail){trail, variable});
        part = MAX(part, assigned);
    }
    return part;
}

static Part part_of(const IrFunction *function, const IrNode *node, const Trail *trail) {
    switch (node->kind) {
    case IR_BUILTIN: return node->number / 3 == BUILTIN_THREAD_INDEX ? PART_OWN : PART_COMMON;
    case IR_VARIABLE: return ir_is_local(node) ? part_of_local(function, node->variable, trail) : PART_COMMON;
    case IR_LOAD: {
        const Part address = part_of(function, node->children[0], trail);
        return ir_is_local(node->children[0]) || address == PART_COMMON ? address : PART_OWN;
    }
    case IR_UNARY:
        if (node->op == OP_CONVERT && node->type->kind == TYPE_INTEGER &&
            node->children[0]->type->kind == TYPE_REAL && is_computed(function, node->children[0]))
            return PART_BIN;
        break;
    case IR_INTEGER:
    case IR_FIELD:
    case IR_INDEX:
    case IR_BINARY:
    case IR_IF: break;
    default: return PART_OWN;
    }
    Part part = PART_COMMON;
    for (uint32_t i = 0; i < node->count && part != PART_OWN; i++) {
        const Part operand = part_of(function, node->children[i], trail);
        part = MAX(part, operand);
    }
    return part;
}

bool update_picks_bin(const IrFunction *function, const IrNode *update) {
    return (update->kind == IR_UPDATE || update->kind == IR_STORE) &&
           part_of(function, update->children[0], NULL) == PART_BIN;
}
