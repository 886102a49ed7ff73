// Applies an operator in every active lane.
#include "analyzer/eval/machine.h"
#include "analyzer/eval/operators.h"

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
    machine->may_have_wrapped =
        lanes_binary(op, type, &left, &right, machine->ids, machine->count, result.lanes);
    return result;
}

// Most conversions are between `int` and `unsigned`, of indices that both can hold.
static bool conversion_keeps(const Machine *machine, const IrType *from, const IrType *to,
                             const Value *operand) {
    if (from->kind == TYPE_REAL || to->kind == TYPE_REAL || to->size != IR_INT.size) return false;
    uint64_t bits = 0;
    FOR_EACH_LANE(machine, lane) bits |= (uint64_t)operand->lanes[lane].number;
    return bits <= INT32_MAX;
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
    machine->may_have_wrapped = false;
    if (op == OP_CONVERT && conversion_keeps(machine, from, to, &operand)) return operand;
    const Value result = machine_temporary(machine);
    machine->may_have_wrapped =
        lanes_unary(op, from, to, &operand, machine->ids, machine->count, result.lanes);
    return result;
}

Value machine_offset(Machine *machine, Value address, int64_t bytes) {
    return bytes ? machine_binary(machine, OP_ADD, &IR_LONG, address, value_uniform(scalar_exact(bytes)))
                 : address;
}
