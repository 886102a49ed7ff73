#include "analyzer/device/check/order.h"

#include <string.h>

static uint32_t now(const Order *order) {
    return order->execution->log->len;
}

void order_init(Order *order, const Execution *execution) {
    order->execution = execution;
    order->repeats_block = true;
    for (int axis = 0; axis < 3; axis++)
        order->repeats_block &=
            execution->trial.block_index[0][axis].number == execution->trial.block_index[1][axis].number;
}

void order_clear(Order *order) {
    for (int block = 0; block < 2; block++) g_clear_pointer(&order->grid_syncs[block], g_array_unref);
}

void order_note_warp_sync(Order *order) {
    FOR_EACH_LANE(order->execution->machine, lane) order->warp_synced_at[lane] = now(order);
}

static void forget_epoch(Order *order, bool is_in_step) {
    if (order->has_lane_signals) memset(order->lanes, 0, sizeof order->lanes);
    order->has_lane_signals = false;
    if (is_in_step && order->execution->is_parted) memset(order->history, 0, sizeof order->history);
}

void order_note_barrier(Order *order, const BarrierEvent *barrier) {
    const Execution *execution = order->execution;
    const bool is_sure = barrier->kind != BARRIER_POSSIBLE;
    if (is_sure) forget_epoch(order, !barrier->is_partial);
    for (uint32_t lane = 0; (!is_sure || barrier->is_partial) && lane < execution->machine->width; lane++) {
        if (!lanes_have(barrier->lanes, lane)) continue;
        order->maybe_barrier_at[lane] = now(order);
        if (barrier->is_partial)
            order->history[lane] =
                (uint32_t)hash_mix(order->history[lane], execution->epoch + execution->maybe_epoch);
    }
}

void order_end_block(Order *order) {
    forget_epoch(order, true);
}

static void note_signals(Signals *signals, uint32_t acquire, uint32_t release, uint32_t until) {
    if (!signals->first_acquire) signals->first_acquire = acquire;
    if (!signals->first_release) signals->first_release = release;
    signals->last_release = MAX(signals->last_release, until);
}

// The release covers accesses from before `until`.
static void signal_lanes(Order *order, bool acquires, uint32_t until) {
    const uint32_t acquire = acquires ? now(order) : 0;
    const uint32_t release = until ? now(order) : 0;
    note_signals(&order->blocks[order->execution->block_number], acquire, release, until);
    FOR_EACH_LANE(order->execution->machine, lane) note_signals(&order->lanes[lane], acquire, release, until);
    order->has_lane_signals = true;
}

void order_note_fence(Order *order, FenceEvent fence) {
    signal_lanes(order, fence.acquires, fence.releases ? now(order) : 0);
    if (!fence.spans_grid) return;
    GArray **times = &order->grid_syncs[order->execution->block_number];
    if (!*times) *times = g_array_new(false, false, sizeof(uint32_t));
    g_array_append_vals(*times, &(uint32_t){now(order)}, 1);
}

void order_note_access(Order *order, const AccessEvent *access) {
    const Instruction *instruction = access->instruction;
    const bool is_looked_at = !instruction->place.node->is_discarded;
    // A lock is taken by a call whose result is looked at, and any later store to its buffer may give it
    // back.
    if (order->has_lock && access->area == order->lock && instruction->kind != ACCESS_READ)
        signal_lanes(order, false, now(order));
    if ((instruction->is_comparison || instruction->is_exchange) && is_looked_at) {
        order->has_lock = true;
        order->lock = access->area;
        signal_lanes(order, true, now(order));
        return;
    }
    if (instruction->kind != ACCESS_ATOMIC && !instruction->is_volatile) return;
    // Lanes that read their own elements of a volatile array in shared memory are waiting for nothing.
    const bool polls = instruction->kind == ACCESS_READ &&
                       !(instruction->is_spread && access->area && access->area->is_shared);
    const bool signals = instruction->kind != ACCESS_READ && order->blocks[instruction->block].first_release;
    signal_lanes(order, polls || (instruction->kind == ACCESS_ATOMIC && is_looked_at),
                 signals ? now(order) : 0);
}

static guint count_until(const GArray *times, uint32_t time) {
    guint count = 0;
    while (times && count < times->len && g_array_index(times, uint32_t, count) <= time) count++;
    return count;
}

bool order_separates_blocks(const Order *order, uint32_t earlier, uint32_t later) {
    return count_until(order->grid_syncs[0], earlier) != count_until(order->grid_syncs[1], later);
}

// Within a block the thread itself must signal. Between blocks any of its block may, behind a barrier.
static const Signals *signals_of(const Order *order, const ConflictEvidence *evidence, uint32_t time,
                                 uint32_t lane) {
    const uint8_t first = execution_instruction(order->execution, evidence->earlier)->block;
    const uint8_t second = execution_instruction(order->execution, evidence->later)->block;
    return first == second ? &order->lanes[lane] : &order->blocks[time == evidence->earlier ? first : second];
}

void order_describe(const Order *order, Touch earlier, Touch later, ConflictEvidence *evidence) {
    const Instruction *first = execution_instruction(order->execution, earlier.time);
    const Instruction *second = execution_instruction(order->execution, later.time);
    evidence->earlier = earlier.time;
    evidence->later = later.time;
    if (first->block == second->block) {
        evidence->maybe_barrier = first->maybe_epoch != second->maybe_epoch &&
                                  order->maybe_barrier_at[earlier.lane] > earlier.time &&
                                  order->maybe_barrier_at[later.lane] > earlier.time;
        evidence->is_out_of_step = order->history[earlier.lane] != order->history[later.lane];
    }
    const Touch touches[] = {earlier, later};
    for (size_t i = 0; i < G_N_ELEMENTS(touches); i++) {
        const Signals *signals = signals_of(order, evidence, touches[i].time, touches[i].lane);
        const Instruction *instruction = i ? second : first;
        evidence->acquired[i] = signals->first_acquire && signals->first_acquire <= touches[i].time;
        const uint32_t fence = order->blocks[instruction->block].first_release;
        evidence->fenced |= instruction->kind != ACCESS_READ && fence && fence <= touches[i].time;
    }
}

void order_complete(const Order *order, Candidate *conflict) {
    ConflictEvidence *evidence = &conflict->conflict;
    const Hazard *hazard = &conflict->hazard;
    evidence->released[0] =
        signals_of(order, evidence, evidence->earlier, hazard->second.lane)->last_release > evidence->earlier;
    evidence->released[1] =
        signals_of(order, evidence, evidence->later, hazard->first.lane)->last_release > evidence->later;
}
