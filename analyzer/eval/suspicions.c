// Faults that matter only if the value is used: it carries a suspicion until then.
#include "analyzer/eval/machine.h"

#include "analyzer/ir/query.h"

uint16_t machine_suspect(Machine *machine, Suspicion suspicion) {
    if (machine->suspicions->len + 1 >= FIRST_RANGE_SUSPICION) return 0;
    g_array_append_val(machine->suspicions, suspicion);
    return (uint16_t)(machine->suspicions->len +
                      (suspicion.kind >= SUSPECT_OVERFLOW ? FIRST_RANGE_SUSPICION : 0));
}

static Suspicion *suspicion_of(const Machine *machine, uint16_t id) {
    const guint index = id % FIRST_RANGE_SUSPICION - 1U;
    return id && index < machine->suspicions->len ? &g_array_index(machine->suspicions, Suspicion, index)
                                                  : NULL;
}

static bool is_run_time_size(const Scalar *scalar) {
    return (scalar->term || scalar->sizes) && !scalar->region && !(scalar->marks & MARK_DATA);
}

static void suspect_wrapping(Machine *machine, const IrNode *node, Value *result, const Value *left,
                             const Value *right) {
    uint16_t id = 0;
    FOR_EACH_LANE(machine, lane) {
        Scalar *scalar = result->lanes ? &result->lanes[lane] : &result->one;
        if (scalar->marks & MARK_WRAPPED) {
            scalar->marks &= ~MARK_WRAPPED;
            if (!id)
                id = machine_suspect(machine, (Suspicion){SUSPECT_OVERFLOW, machine_place(machine, node),
                                                          node->op, node->type, value_at(left, lane)->number,
                                                          value_at(right, lane)->number, NULL, false});
            if (!scalar->suspicion && !(scalar->marks & MARK_GUESS)) scalar->suspicion = id;
        }
        if (!result->lanes) break;
    }
}

// With sizes unknown, only a conversion shows that the writer expected more than 32 bits.
static void suspect_conversion(Machine *machine, const IrNode *node, Value *result, const Value *operand) {
    const IrNode *inner = node->children[0];
    if (inner->type->kind != TYPE_INTEGER || !machine->count ||
        value_at(result, machine->ids[0])->suspicion || !is_run_time_size(value_at(operand, machine->ids[0])))
        return;
    const bool narrows = node->is_implicit && inner->type->size == 8 && node->type->size == 4;
    const bool widens = inner->type->size == 4 && node->type->size == 8 && inner->kind == IR_BINARY &&
                        inner->op == OP_MULTIPLY &&
                        ir_without_conversions(inner->children[0])->kind != IR_INTEGER &&
                        ir_without_conversions(inner->children[1])->kind != IR_INTEGER;
    if (!narrows && !widens) return;
    const uint16_t id =
        machine_suspect(machine, (Suspicion){.kind = narrows ? SUSPECT_NARROWED : SUSPECT_WIDENED,
                                             .place = machine_place(machine, inner),
                                             .op = narrows ? OP_CONVERT : OP_MULTIPLY,
                                             .type = narrows ? node->type : inner->type});
    *result = machine_keep(machine, *result);
    result->one.suspicion = id;
    for (uint32_t i = 0; result->lanes && i < machine->count; i++)
        result->lanes[machine->ids[i]].suspicion = id;
}

void machine_suspect_range(Machine *machine, const IrNode *node, Value *result, const Value *left,
                           const Value *right) {
    if (node->type->kind != TYPE_INTEGER) return;
    if (node->type->size == 4) suspect_wrapping(machine, node, result, left, right);
    if (node->kind == IR_UNARY && node->op == OP_CONVERT) suspect_conversion(machine, node, result, left);
}

static bool counts_as_use(const Machine *machine, const Suspicion *suspicion, const Scalar *scalar, Use use) {
    if (use == USE_IN_GUARD)
        return suspicion->kind == SUSPECT_OVERFLOW && suspicion->op == OP_CONVERT &&
               scalar->marks & MARK_BLOCK;
    return suspicion->kind >= SUSPECT_OVERFLOW ? use == USE_AS_INDEX : !machine->doubt.forked;
}

void machine_use(Machine *machine, const IrNode *node, Value value, Use use) {
    if (!machine->suspicions->len) return;
    FOR_EACH_LANE(machine, lane) {
        Suspicion *suspicion = suspicion_of(machine, value_at(&value, lane)->suspicion);
        if (suspicion && !suspicion->is_reported &&
            counts_as_use(machine, suspicion, value_at(&value, lane), use)) {
            suspicion->is_reported = true;
            machine->world->suspicion_used(machine, suspicion, node);
            return;
        }
        if (!value.lanes) return;
    }
}
