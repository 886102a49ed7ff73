// Faults that matter only if the value is used: it carries a suspicion until then.
#include "analyzer/eval/machine.h"

#include "analyzer/ir/query.h"

uint16_t machine_suspect(Machine *machine, Suspicion suspicion) {
    if (machine->suspicions->len + 1 >= FIRST_RANGE_SUSPICION) return 0;
    suspicion.function = machine->frame->function;
    g_array_append_val(machine->suspicions, suspicion);
    return (uint16_t)(machine->suspicions->len +
                      (suspicion.kind >= SUSPECT_OVERFLOW ? FIRST_RANGE_SUSPICION : 0));
}

static Suspicion *suspicion_of(const Machine *machine, uint16_t id) {
    const guint index = id % FIRST_RANGE_SUSPICION - 1U;
    return id && index < machine->suspicions->len ? &g_array_index(machine->suspicions, Suspicion, index)
                                                  : NULL;
}

const Suspicion *machine_suspicion(const Machine *machine, uint16_t id) {
    return suspicion_of(machine, id);
}

void machine_suspect_wrapping(Machine *machine, const IrNode *node, IrOperator op, const IrType *type,
                              Value *result, const Value *left, const Value *right) {
    uint16_t id = 0;
    if (result->lanes && !machine->may_have_wrapped) return;
    FOR_EACH_LANE(machine, lane) {
        Scalar *scalar = result->lanes ? &result->lanes[lane] : &result->one;
        if (scalar->marks & MARK_WRAPPED) {
            scalar->marks &= ~MARK_WRAPPED;
            if (!id)
                id = machine_suspect(machine, (Suspicion){.kind = SUSPECT_OVERFLOW,
                                                          .place = machine_place(machine, node),
                                                          .op = op,
                                                          .type = type,
                                                          .left = value_at(left, lane)->number,
                                                          .right = value_at(right, lane)->number});
            if (!scalar->suspicion && !(scalar->marks & MARK_GUESS)) scalar->suspicion = id;
        }
        if (!result->lanes) break;
    }
}

static bool is_unknown_size(const Machine *machine, const Value *value) {
    const Scalar *scalar = value_at(value, machine->ids[0]);
    return machine->count && !scalar->suspicion && (scalar->term || scalar->sizes) && !scalar->region &&
           !(scalar->marks & MARK_DATA);
}

static bool is_variable(const IrNode *node) {
    node = ir_without_conversions(node);
    return node->kind != IR_INTEGER && node->kind != IR_BUILTIN;
}

static void suspect_all(Machine *machine, Suspicion suspicion, Value *value) {
    const uint16_t id = machine_suspect(machine, suspicion);
    *value = machine_keep(machine, *value);
    value->one.suspicion = id;
    for (uint32_t i = 0; value->lanes && i < machine->count; i++)
        value->lanes[machine->ids[i]].suspicion = id;
}

// `size_t n = atoi(text)` fits in 32 bits whatever its type says.
static bool has_wide_origin(const Machine *machine, Scalar scalar) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    if (machine_is_host(machine)) symbols_in(machine->symbols, scalar, found);
    return found->len != 1 || ((const Symbol *)found->pdata[0])->type->size == 8;
}

// With sizes unknown, only a 64-bit type shows that the writer expected more than 32 bits.
static void suspect_narrowing(Machine *machine, const IrNode *node, Value *result) {
    const IrNode *inner = node->children[0];
    if (node->is_implicit && inner->type->kind == TYPE_INTEGER && inner->type->size == 8 &&
        (inner->kind == IR_LOAD || (inner->kind == IR_CALL && machine_is_host(machine))) &&
        is_unknown_size(machine, result) && has_wide_origin(machine, result->one))
        suspect_all(machine,
                    (Suspicion){.kind = SUSPECT_NARROWED,
                                .place = machine_place(machine, inner),
                                .op = OP_CONVERT,
                                .sizes = value_at(result, machine->ids[0])->sizes,
                                .type = node->type},
                    result);
}

void machine_suspect_widening(Machine *machine, const IrNode *stored, Value *value) {
    machine_note_widening(machine, stored, value);
    const IrNode *product =
        stored->kind == IR_UNARY && stored->op == OP_CONVERT ? stored->children[0] : stored;
    if (stored->type->kind == TYPE_INTEGER && stored->type->size == 8 && product->type->size == 4 &&
        product->kind == IR_BINARY && product->op == OP_MULTIPLY && is_variable(product->children[0]) &&
        is_variable(product->children[1]) && is_unknown_size(machine, value))
        suspect_all(machine,
                    (Suspicion){.kind = SUSPECT_WIDENED,
                                .place = machine_place(machine, product),
                                .op = OP_MULTIPLY,
                                .type = product->type},
                    value);
}

void machine_suspect_range(Machine *machine, const IrNode *node, Value *result, const Value *left,
                           const Value *right) {
    if (node->kind != IR_UPDATE && (node->op == OP_MULTIPLY || result->one.term))
        machine_note_product(machine, node, result, left, right);
    if (node->type->kind != TYPE_INTEGER || node->type->size != 4) return;
    machine_suspect_wrapping(machine, node, node->op, node->type, result, left, right);
    if (node->kind == IR_UNARY && node->op == OP_CONVERT) suspect_narrowing(machine, node, result);
    const Scalar *first = value_at(result, machine->ids[0]);
    if (node->op == OP_MULTIPLY && first->marks & MARK_BLOCK)
        machine->multiplied_sizes |= value_at(left, machine->ids[0])->marks & MARK_BLOCK
                                         ? value_at(right, machine->ids[0])->sizes
                                         : value_at(left, machine->ids[0])->sizes;
}

static bool counts_as_use(const Machine *machine, const Suspicion *suspicion, const Scalar *scalar, Use use) {
    if (use == USE_IN_GUARD)
        return suspicion->kind == SUSPECT_OVERFLOW && suspicion->op == OP_CONVERT &&
               scalar->marks & MARK_BLOCK;
    // One dimension fits in 32 bits. It is the offset of a block's slice that may not.
    if (suspicion->kind == SUSPECT_NARROWED && use == USE_AS_INDEX)
        return scalar->marks & MARK_BLOCK && suspicion->sizes & machine->multiplied_sizes;
    return suspicion->kind >= SUSPECT_OVERFLOW ? use != USE_AS_RESULT : !machine->doubt.forked;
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
