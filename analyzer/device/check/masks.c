#include "analyzer/device/check/masks.h"

#include "analyzer/device/facts.h"
#include "analyzer/eval/operators.h"
#include "analyzer/ir/query.h"

// A wider mask unpacks a field, and says little of the values that it holds.
enum { WIDEST_MASK = 1023, MAX_LOCALS_FOLLOWED = 4 };

typedef struct {
    Machine *machine;
    uint32_t lane;
    int depth;
} Reading;

typedef struct {
    const IrVariable *variable;
    const IrNode *last;
    int count;
} Assignments;

static void note_assignment(const IrNode *node, void *context) {
    Assignments *found = context;
    if (!ir_assigns_local(node) || node->children[0]->variable != found->variable) return;
    found->last = node;
    found->count++;
}

static const IrNode *only_value_of(const Machine *machine, const IrVariable *variable) {
    const IrFunction *function = machine->frame->function;
    Assignments found = {.variable = variable};
    ir_walk(function->body, note_assignment, &found);
    return found.count == 1 && found.last->kind == IR_STORE && !variable->is_exposed &&
                   variable->slot >= function->parameter_count
               ? found.last->children[1]
               : NULL;
}

static bool is_natural(Scalar scalar) {
    return scalar.certainty == EXACT && scalar.number >= 0;
}

static Scalar largest(Reading reading, const IrNode *node);

// Whether the bits are the data's own, so that a mask may let any of its values through.
static bool is_raw_data(Reading reading, const IrNode *node) {
    if (node->type->kind != TYPE_INTEGER) return false;
    if (node->kind == IR_UNARY && node->op == OP_CONVERT) return is_raw_data(reading, node->children[0]);
    if (node->kind == IR_BINARY && node->op == OP_SHIFT_RIGHT) return is_raw_data(reading, node->children[0]);
    if (node->kind != IR_LOAD) return false;
    if (!ir_is_local(node->children[0])) return node->children[0]->kind == IR_INDEX;
    const IrNode *value = only_value_of(reading.machine, node->children[0]->variable);
    return value && ++reading.depth < MAX_LOCALS_FOLLOWED && is_raw_data(reading, value);
}

// How many of its low bits raw data can set, at most.
static int64_t bits_of(Reading reading, const IrNode *node) {
    const int64_t own = 8 * node->type->size;
    if (node->kind == IR_BINARY) {
        const Scalar shift = largest(reading, node->children[1]);
        return is_natural(shift) ? bits_of(reading, node->children[0]) - shift.number : 0;
    }
    if (node->kind == IR_UNARY) return MIN(own, bits_of(reading, node->children[0]));
    return ir_is_local(node->children[0])
               ? MIN(own, bits_of(reading, only_value_of(reading.machine, node->children[0]->variable)))
               : own;
}

static Scalar largest_masked(Reading reading, const IrNode *node) {
    const Scalar limit = largest(reading, node->children[1]);
    const int64_t top = limit.number - (node->op == OP_REMAINDER);
    return is_natural(limit) && top > 0 && top <= WIDEST_MASK && is_raw_data(reading, node->children[0]) &&
                   (int64_t)g_bit_storage((gulong)top) <= bits_of(reading, node->children[0])
               ? scalar_exact(top)
               : size_unknown();
}

static Scalar largest(Reading reading, const IrNode *node) {
    if (node->kind == IR_UNARY && node->op == OP_CONVERT) {
        const Scalar inner = largest(reading, node->children[0]);
        return scalar_unary(OP_CONVERT, node->children[0]->type, node->type, &inner);
    }
    if (node->kind == IR_BINARY && (node->op == OP_AND || node->op == OP_REMAINDER))
        return largest_masked(reading, node);
    if (node->kind == IR_INDEX ||
        (node->kind == IR_BINARY &&
         (node->op == OP_ADD || node->op == OP_MULTIPLY || node->op == OP_SHIFT_LEFT))) {
        const Scalar left = largest(reading, node->children[0]);
        Scalar right = largest(reading, node->children[1]);
        if (!is_natural(left) || !is_natural(right)) return size_unknown();
        if (node->kind == IR_BINARY) return scalar_binary(node->op, node->operand_type, &left, &right);
        right = scalar_exact(saturating_product(right.number, node->number));
        return scalar_binary(OP_ADD, &IR_LONG, &left, &right);
    }
    const bool is_local = node->kind == IR_LOAD && ir_is_local(node->children[0]);
    if (!is_local && node->kind != IR_INTEGER && node->kind != IR_BUILTIN && node->kind != IR_VARIABLE)
        return size_unknown();
    // A local that may have changed since it went into another says nothing of that one.
    const IrNode *only = is_local ? only_value_of(reading.machine, node->children[0]->variable) : NULL;
    if (is_local && reading.depth && !only) return size_unknown();
    const Value value = evaluate(reading.machine, node);
    const Scalar held = *value_at(&value, reading.lane);
    return held.certainty == UNKNOWN && only && ++reading.depth < MAX_LOCALS_FOLLOWED ? largest(reading, only)
                                                                                      : held;
}

Scalar furthest_masked_address(Machine *machine, const IrNode *access, uint32_t lane) {
    const bool has_address = access->kind == IR_LOAD || access->kind == IR_STORE ||
                             access->kind == IR_UPDATE ||
                             (access->kind == IR_CALL && access->function->model &&
                              access->function->model->effect == CALL_ATOMIC);
    return has_address ? largest((Reading){machine, lane, 0}, access->children[0]) : size_unknown();
}
