// Applies an operator in every active lane.
#include "analyzer/eval/machine.h"

static void remember_comparison(Machine *machine, IrOperator op, const Scalar *left, const Scalar *right,
                                const Scalar *result) {
    static const IrOperator MIRRORED[] = {OP_GREATER,    OP_GREATER_EQUAL, OP_LESS,
                                          OP_LESS_EQUAL, OP_EQUAL,         OP_NOT_EQUAL};
    if (left->region || right->region) return;
    if (right->certainty == EXACT)
        machine->comparison = (Comparison){result->fingerprint, left->fingerprint, op, right->number};
    if (left->certainty == EXACT)
        machine->comparison =
            (Comparison){result->fingerprint, right->fingerprint, MIRRORED[op - OP_LESS], left->number};
}

// Most of a kernel's work is on small exact indices, for which every integer type agrees.
static inline bool apply_plainly(IrOperator op, const Scalar *a, const Scalar *b, Scalar *result) {
    if (a->certainty | b->certainty | a->suspicion | b->suspicion | b->region ||
        (uint64_t)(a->number | b->number) > INT32_MAX || (a->region && op != OP_ADD))
        return false;
    int64_t number = 0;
    switch (op) {
    case OP_ADD: number = a->number + b->number; break;
    case OP_MULTIPLY: number = a->number * b->number; break;
    case OP_AND:
        if ((a->marks | b->marks) & (MARK_BLOCK | MARK_ROUND)) return false;
        number = a->number & b->number;
        break;
    case OP_LESS: number = a->number < b->number; break;
    case OP_EQUAL: number = a->number == b->number; break;
    default: return false;
    }
    *result = (Scalar){
        .number = number, .fingerprint = (uint64_t)number, .region = a->region, .marks = a->marks | b->marks};
    return number <= INT32_MAX;
}

Value machine_binary(Machine *machine, IrOperator op, const IrType *type, Value left, Value right) {
    if ((!left.lanes && !right.lanes) || machine->count <= 1) {
        const Scalar *a = value_at(&left, machine->ids[0]);
        const Scalar *b = value_at(&right, machine->ids[0]);
        Scalar result = scalar_binary(op, type, a, b);
        if (machine_is_host(machine)) symbols_derive(machine->symbols, &result, op, type, type, a, b);
        if (result.certainty == UNKNOWN && ir_is_comparison(op) && type->kind == TYPE_INTEGER)
            remember_comparison(machine, op, a, b, &result);
        return value_uniform(result);
    }
    const Value result = machine_temporary(machine);
    const bool is_plain = type->kind == TYPE_INTEGER && type->size >= IR_INT.size;
    FOR_EACH_LANE(machine, lane) {
        const Scalar *a = value_at(&left, lane);
        const Scalar *b = value_at(&right, lane);
        if (!is_plain || !apply_plainly(op, a, b, &result.lanes[lane]))
            result.lanes[lane] = scalar_binary(op, type, a, b);
    }
    return result;
}

Value machine_unary(Machine *machine, IrOperator op, const IrType *from, const IrType *to, Value operand) {
    if (op == OP_CONVERT && from->kind != TYPE_REAL && to->kind != TYPE_REAL && to->size >= 8) return operand;
    if (to->kind == TYPE_BOOL)
        return machine_binary(machine, OP_NOT_EQUAL, from, operand, value_uniform(scalar_exact(0)));
    if (!operand.lanes || machine->count <= 1) {
        const Scalar *a = value_at(&operand, machine->ids[0]);
        Scalar result = scalar_unary(op, from, to, a);
        if (machine_is_host(machine)) symbols_derive(machine->symbols, &result, op, from, to, a, NULL);
        return value_uniform(result);
    }
    const Value result = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) result.lanes[lane] = scalar_unary(op, from, to, &operand.lanes[lane]);
    return result;
}

Value machine_offset(Machine *machine, Value address, int64_t bytes) {
    return bytes ? machine_binary(machine, OP_ADD, &IR_LONG, address, value_uniform(scalar_exact(bytes)))
                 : address;
}
