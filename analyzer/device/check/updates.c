#include "analyzer/device/check/updates.h"

#include "analyzer/ir/query.h"

// The one that is known already, or NULL if there is no room.
static OpenUpdate *keep_open(Effects *effects, OpenUpdate fresh) {
    for (OpenUpdate *update = effects->updates; update < effects->updates + effects->update_count; update++)
        if (update->node == fresh.node && update->rival == fresh.rival && update->region == fresh.region)
            return update;
    if (effects->update_count == MAX_OPEN_UPDATES) return NULL;
    effects->updates[effects->update_count] = fresh;
    return &effects->updates[effects->update_count++];
}

void note_guarded_meeting(Execution *execution, const Area *area, const Instruction *first,
                          const Instruction *second) {
    if (area->is_shared && are_guarded_apart(first, second))
        keep_open(
            execution->effects,
            (OpenUpdate){.node = second->place.node, .rival = first->place.node, .region = area->buffer.id});
}

void note_open_update(Execution *execution, const AccessEvent *access, bool meets) {
    const Instruction *instruction = access->instruction;
    const Scalar *address = value_at(access->address, access->touches[0].lane);
    const bool is_scatter = !meets && address->marks & MARK_DATA;
    const bool may_meet_other_block = !access->area->is_shared && !(address->marks & MARK_BLOCK) &&
                                      amounts_product(execution->trial.fact->grid) > 1;
    if (is_scatter
            ? instruction->kind == ACCESS_ATOMIC
            : !instruction->is_on_data || instruction->only_signals || !(meets || may_meet_other_block))
        return;
    OpenUpdate *update = keep_open(execution->effects, (OpenUpdate){.node = instruction->place.node,
                                                                    .region = access->area->buffer.id,
                                                                    .known_offset = address->number,
                                                                    .is_scatter = is_scatter});
    if (!update) return;
    const Scalar *last = value_at(access->address, access->lanes[access->lane_count - 1]);
    update->walks_from_index |= address->number != update->known_offset || last->number != address->number;
}

// Doing it twice is not the same as doing it once, as it is for a maximum or a bit that is set.
static bool accumulates(const IrNode *store) {
    if (store->kind != IR_UPDATE && store->kind != IR_STORE) return false;
    const IrNode *last = store->kind == IR_UPDATE ? store : ir_without_conversions(store->children[1]);
    return (last->kind == IR_UPDATE || last->kind == IR_BINARY) &&
           (last->op <= OP_DIVIDE || last->op == OP_XOR);
}

bool update_loses_other(const Order *order, const AccessEvent *access, Touch touch, Update *latest) {
    Samples *samples = order->execution->trial.samples;
    const Instruction *instruction = access->instruction;
    const Scalar *stored = value_at(access->stored, touch.lane);
    const uint32_t own_bit = samples_updated_bit(samples);
    const bool uses_old_value = stored->sizes & own_bit;
    if (instruction->is_forked || instruction->is_on_data ||
        !(uses_old_value || (instruction->sizes & own_bit && samples->is_ranked)))
        return false;
    const SampleBuffer *index = samples_latest(samples, value_at(access->address, touch.lane)->sizes);
    const Update earlier = *latest;
    *latest = (Update){touch, (int64_t)stored->fingerprint, index ? index->fill.bit : 0,
                       index ? index->elements[touch.lane] : 0};
    return earlier.touch.bytes & touch.bytes && order_allows_race(order, earlier.touch, touch) &&
           ((uses_old_value && accumulates(instruction->place.node)) ||
            (earlier.stored != latest->stored && !(stored->marks & MARK_OPAQUE)));
}
