#include "analyzer/device/check/order.h"

#include <string.h>

static uint32_t now(const Order *order) {
    return order->execution->log->len;
}

void order_init(Order *order, const Execution *execution) {
    order->execution = execution;
    syncs_init(&order->syncs, execution);
    order->repeats_block = true;
    for (int axis = 0; axis < 3; axis++)
        order->repeats_block &=
            execution->trial.block_index[0][axis].number == execution->trial.block_index[1][axis].number;
}

void order_clear(Order *order) {
    for (int block = 0; block < 2; block++) g_clear_pointer(&order->grid_syncs[block], g_array_unref);
    syncs_clear(&order->syncs);
}

static void note_warp_sync(Order *order, const Value *masks) {
    FOR_EACH_LANE(order->execution->machine, lane) {
        order->warp_synced_at[lane] = now(order);
        order->synced_with[lane] = masks ? (uint32_t)value_at(masks, lane)->number : UINT32_MAX;
    }
}

static void forget_history(Order *order) {
    if (order->execution->is_parted) memset(order->history, 0, sizeof order->history);
}

static void note_barrier(Order *order, const BarrierEvent *barrier) {
    const Execution *execution = order->execution;
    if (barrier->id) return;
    if (barrier->kind != BARRIER_POSSIBLE && !barrier->is_partial) {
        forget_history(order);
        return;
    }
    for (uint32_t lane = 0; lane < execution->machine->width; lane++) {
        if (!lanes_have(barrier->lanes, lane)) continue;
        order->maybe_barrier_at[lane] = now(order);
        if (barrier->is_partial)
            order->history[lane] =
                (uint32_t)hash_mix(order->history[lane], execution->epoch + execution->maybe_epoch);
    }
}

static void note_grid_sync(Order *order) {
    GArray **times = &order->grid_syncs[order->execution->block_number];
    if (!*times) *times = g_array_new(false, false, sizeof(uint32_t));
    g_array_append_vals(*times, &(uint32_t){now(order)}, 1);
}

void order_note(Order *order, const Event *event) {
    syncs_note(&order->syncs, event);
    switch (event->kind) {
    case EVENT_BARRIER: note_barrier(order, &event->barrier); break;
    case EVENT_BLOCK_END: forget_history(order); break;
    case EVENT_WARP_SYNC: note_warp_sync(order, event->masks); break;
    case EVENT_WARP_MEETING:
        FOR_EACH_LANE(order->execution->machine, lane) order->warp_met_at[lane] = now(order);
        break;
    case EVENT_FENCE:
        if (event->fence.spans_grid) note_grid_sync(order);
        break;
    default: break;
    }
}

static guint count_until(const GArray *times, uint32_t time) {
    guint count = 0;
    while (times && count < times->len && g_array_index(times, uint32_t, count) <= time) count++;
    return count;
}

bool order_separates_blocks(const Order *order, uint32_t earlier, uint32_t later) {
    return count_until(order->grid_syncs[0], earlier) != count_until(order->grid_syncs[1], later);
}

void order_describe(const Order *order, Touch earlier, Touch later, ConflictEvidence *evidence) {
    const Instruction *first = execution_instruction(order->execution, earlier.time);
    const Instruction *second = execution_instruction(order->execution, later.time);
    evidence->earlier = earlier.time;
    evidence->later = later.time;
    if (first->block != second->block) return;
    evidence->maybe_barrier = first->maybe_epoch != second->maybe_epoch &&
                              order->maybe_barrier_at[earlier.lane] > earlier.time &&
                              order->maybe_barrier_at[later.lane] > earlier.time;
    evidence->is_out_of_step = order->history[earlier.lane] != order->history[later.lane];
}
