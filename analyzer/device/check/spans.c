// How far the unknown part of an index can reach: 15 for `base + (data & 15)`, and 0 for what is known.
#include "analyzer/device/check/spans.h"

#include "analyzer/ir/query.h"

enum { MAX_DEPTH = 16 };

typedef struct {
    const IrVariable *variable;
    const IrNode *assignment;
    int count;
} Assignments;

static int64_t span_of(const Machine *machine, const IrNode *node, int depth);

static int64_t span_of_type(const IrType *type) {
    if (type->kind == TYPE_BOOL) return 1;
    return type->kind == TYPE_INTEGER && type->size <= IR_INT.size ? ((int64_t)1 << 8 * type->size) - 1
                                                                   : INT64_MAX;
}

static int64_t sum_of(int64_t a, int64_t b) {
    return a > INT64_MAX - b ? INT64_MAX : a + b;
}

static void note_assignment(const IrNode *node, void *context) {
    Assignments *found = context;
    if (!ir_assigns_local(node) || node->children[0]->variable != found->variable) return;
    found->assignment = node;
    found->count++;
}

static int64_t span_of_load(const Machine *machine, const IrNode *load, int depth) {
    if (!ir_is_local(load->children[0])) return span_of_type(load->type);
    Assignments found = {.variable = load->children[0]->variable};
    const Region *local = machine->frame->slots[found.variable->slot];
    if (local && local->cell_count == 1 && machine_first(machine, local->cells[0].value).certainty != UNKNOWN)
        return 0;
    ir_walk(machine->frame->function->body, note_assignment, &found);
    return found.count == 1 && found.assignment->kind == IR_STORE && !found.variable->is_exposed
               ? span_of(machine, found.assignment->children[1], depth)
               : span_of_type(load->type);
}

static int64_t span_of_binary(const Machine *machine, const IrNode *node, int depth) {
    const int64_t spans[] = {span_of(machine, node->children[0], depth),
                             span_of(machine, node->children[1], depth)};
    const IrNode *left = ir_without_conversions(node->children[0]);
    const IrNode *right = ir_without_conversions(node->children[1]);
    const bool is_mirrored =
        left->kind == IR_INTEGER && (node->op == OP_AND || node->op == OP_MULTIPLY || node->op == OP_MINIMUM);
    const IrNode *constant = is_mirrored ? left : right;
    const int64_t span = spans[is_mirrored];
    if (node->op == OP_ADD || (!spans[0] && !spans[1])) return sum_of(spans[0], spans[1]);
    if (constant->kind != IR_INTEGER || constant->number < 1) return span_of_type(node->type);
    const int64_t number = constant->number;
    switch (node->op) {
    case OP_SUBTRACT: return span;
    case OP_AND:
    case OP_MINIMUM: return number;
    case OP_REMAINDER: return number - 1;
    case OP_MULTIPLY: return saturating_product(span, number);
    case OP_DIVIDE: return sum_of(span / number, 1);
    case OP_SHIFT_LEFT: return number < 32 ? saturating_product(span, (int64_t)1 << number) : INT64_MAX;
    case OP_SHIFT_RIGHT: return number < 64 ? span >> number : 0;
    default: return span_of_type(node->type);
    }
}

// An index stays in the array that it subscripts, where that is a field or a row of a larger one.
static int64_t span_of_element(const Machine *machine, const IrNode *node, int depth) {
    const IrNode *array = ir_without_conversions(node->children[0]);
    int64_t span = saturating_product(span_of(machine, node->children[1], depth), node->number);
    const int64_t bytes =
        array->kind == IR_FIELD && array->field->type->kind == TYPE_ARRAY ? array->field->type->size : 0;
    if (bytes > node->number) span = MIN(span, bytes - node->number);
    return sum_of(span_of(machine, array, depth), span);
}

static int64_t span_of(const Machine *machine, const IrNode *node, int depth) {
    if (++depth > MAX_DEPTH) return INT64_MAX;
    switch (node->kind) {
    case IR_INTEGER:
    case IR_BUILTIN:
    case IR_VARIABLE: return 0;
    case IR_FIELD: return span_of(machine, node->children[0], depth);
    case IR_INDEX: return span_of_element(machine, node, depth);
    case IR_LOAD: return span_of_load(machine, node, depth);
    case IR_BINARY: return span_of_binary(machine, node, depth);
    case IR_UNARY:
        return node->op == OP_CONVERT
                   ? MIN(span_of(machine, node->children[0], depth), span_of_type(node->type))
                   : span_of_type(node->type);
    default: return span_of_type(node->type);
    }
}

int64_t access_span(const Machine *machine, const Instruction *access) {
    const IrNode *node = access->place.node;
    if ((node->kind < IR_LOAD || node->kind > IR_COPY) && access->kind != ACCESS_ATOMIC) return INT64_MAX;
    return span_of(machine, node->children[node->kind == IR_COPY && access->kind == ACCESS_READ], 0);
}
