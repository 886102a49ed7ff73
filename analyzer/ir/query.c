#include "analyzer/ir/query.h"

void ir_walk(const IrNode *node, IrVisitor visit, void *context) {
    visit(node, context);
    for (uint32_t i = 0; i < node->count; i++) ir_walk(node->children[i], visit, context);
}

void ir_walk_assigned(const IrNode *node, IrVisitor visit, void *context) {
    if (!node->assigns) return;
    if (ir_assigns_local(node)) visit(node->children[0], context);
    for (uint32_t i = 0; i < node->count; i++) ir_walk_assigned(node->children[i], visit, context);
}

GPtrArray *ir_reachable(IrProgram *program, IrFunction *function) {
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_ptr_array_add(found, function);
    g_hash_table_add(seen, function);
    for (guint i = 0; i < found->len; i++) {
        IrFunction *caller = found->pdata[i];
        ir_body(program, caller);
        for (guint j = 0; j < caller->callees->len; j++) {
            IrFunction *callee = caller->callees->pdata[j];
            if (!callee->is_kernel && g_hash_table_add(seen, callee)) g_ptr_array_add(found, callee);
        }
    }
    return found;
}

const IrNode *ir_without_conversions(const IrNode *node) {
    while (node->kind == IR_UNARY && node->op == OP_CONVERT) node = node->children[0];
    return node;
}

bool ir_same_value(const IrNode *a, const IrNode *b) {
    const bool is_pure = a->kind <= IR_LOAD || a->kind == IR_UNARY || a->kind == IR_BINARY;
    if (!is_pure || a->kind != b->kind || a->op != b->op || a->count != b->count ||
        a->type->size != b->type->size)
        return false;
    if (a->kind < IR_LOAD && a->number != b->number) return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (!ir_same_value(a->children[i], b->children[i])) return false;
    return true;
}

typedef struct {
    const IrVariable *variable;
    int count;
} Tally;

static void tally_variable(const IrNode *node, void *context) {
    Tally *tally = context;
    tally->count += node->kind == IR_VARIABLE && node->variable == tally->variable;
}

int ir_count_assignments(const IrNode *node, const IrVariable *variable) {
    Tally assignments = {.variable = variable};
    ir_walk_assigned(node, tally_variable, &assignments);
    return assignments.count;
}

static bool reads(const IrNode *node, const IrVariable *variable) {
    node = ir_without_conversions(node);
    return node->kind == IR_LOAD && node->children[0]->kind == IR_VARIABLE &&
           node->children[0]->variable == variable;
}

// `x += step`, `x++` or `x = x + step`.
static bool steps_local(const IrNode *node) {
    if (!ir_assigns_local(node)) return false;
    const IrVariable *variable = node->children[0]->variable;
    if (variable->type->kind != TYPE_INTEGER && variable->type->kind != TYPE_POINTER) return false;
    const IrNode *sum = node->kind == IR_UPDATE ? node : ir_without_conversions(node->children[1]);
    if (sum != node &&
        ((sum->kind != IR_BINARY && sum->kind != IR_INDEX) || !reads(sum->children[0], variable)))
        return false;
    return sum->op == OP_ADD || sum->op == OP_SUBTRACT;
}

bool ir_is_never_assigned(const IrFunction *function, const IrVariable *variable) {
    if (variable->storage != STORAGE_LOCAL || variable->is_exposed || !variable->name || !function->body)
        return false;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (function->parameters[i] == variable) return false;
    return !ir_count_assignments(function->body, variable);
}

static void collect_counters(const IrNode *loop, const IrNode *node, GPtrArray *counters) {
    if (steps_local(node) && ir_count_assignments(loop, node->children[0]->variable) == 1)
        g_ptr_array_add(counters, node->children[0]);
    if (node->kind != IR_BLOCK && node->kind != IR_SEQUENCE) return;
    for (uint32_t i = 0; i < node->count && !(node->children[i]->traits & TRAIT_CONTINUES); i++)
        collect_counters(loop, node->children[i], counters);
}

static const IrNode *find_bound(const IrNode *condition, const GPtrArray *counters) {
    if (condition->kind == IR_IF) {
        const IrNode *first = find_bound(condition->children[0], counters);
        return first ? first : find_bound(condition->children[1], counters);
    }
    if (condition->kind != IR_BINARY || !ir_is_comparison(condition->op) || condition->op == OP_EQUAL)
        return NULL;
    if (condition->assigns || condition->traits & TRAIT_WRITES) return NULL;
    for (guint i = 0; i < counters->len; i++) {
        Tally uses = {.variable = ((const IrNode *)counters->pdata[i])->variable};
        ir_walk(condition, tally_variable, &uses);
        if (uses.count) return condition;
    }
    return NULL;
}

void ir_describe_loop(IrProgram *program, const IrNode *loop) {
    g_autoptr(GPtrArray) counters = g_ptr_array_new();
    collect_counters(loop, loop->children[1], counters);
    collect_counters(loop, loop->children[2], counters);
    loop->loop->counters = arena_copy(program->arena, counters->pdata, counters->len * sizeof(IrNode *));
    loop->loop->counter_count = counters->len;
    loop->loop->bound = find_bound(loop->children[0], counters);
}

const char *ir_name_of(const IrNode *node) {
    switch (node->kind) {
    case IR_VARIABLE: return node->variable->name;
    case IR_FIELD: return node->field->name;
    case IR_LOAD:
    case IR_INDEX:
    case IR_UNARY: return ir_name_of(node->children[0]);
    default: return NULL;
    }
}
