// What is known at once to order two accesses: the barriers of a block, a warp or the grid. All else goes
// into a log, by which handovers.h judges the pairs that are left. Times are those of instructions.
#pragma once

#include "analyzer/device/check/candidate.h"
#include "analyzer/device/check/syncs.h"

// An instruction's bytes in one word, for one lane.
typedef struct {
    uint32_t time; // 0 for none.
    uint16_t lane;
    uint8_t bytes;
} Touch;

typedef struct {
    const Execution *execution;
    Syncs syncs;
    uint32_t warp_synced_at[MAX_BLOCK_THREADS];
    uint32_t synced_with[MAX_BLOCK_THREADS]; // The lanes of its warp that it then named.
    uint32_t warp_met_at[MAX_BLOCK_THREADS]; // In a shuffle or a vote.
    uint32_t maybe_barrier_at[MAX_BLOCK_THREADS];
    uint32_t history[MAX_BLOCK_THREADS]; // A hash of the barriers that the lane passed without the others.
    bool repeats_block;    // The run's second block is its first again, to take other sides of its branches.
    GArray *grid_syncs[2]; // The times at which each block waited for the grid.
} Order;

void order_init(Order *order, const Execution *execution);
void order_clear(Order *order);
void order_note(Order *order, const Event *event);

bool order_separates_blocks(const Order *order, uint32_t earlier, uint32_t later);

static inline bool order_separates_lanes(const Order *order, Touch earlier, uint32_t later) {
    if (earlier.lane / WARP_LANES != later / WARP_LANES) return false;
    if (order->warp_synced_at[earlier.lane] > earlier.time && order->warp_synced_at[later] > earlier.time &&
        order->synced_with[later] >> earlier.lane % WARP_LANES & 1)
        return true;
    return order->warp_met_at[earlier.lane] > earlier.time && order->warp_met_at[later] > earlier.time &&
           execution_instruction(order->execution, earlier.time)->kind == ACCESS_READ;
}

// Whether nothing is known to order an earlier touch with one that the running block makes.
static inline bool order_allows_race(const Order *order, Touch earlier, Touch later) {
    if (!earlier.time) return false;
    const Execution *execution = order->execution;
    const Instruction *first = execution_instruction(execution, earlier.time);
    if (first->block != execution->block_number)
        return !order->repeats_block &&
               (!order->grid_syncs[0] || !order_separates_blocks(order, earlier.time, later.time));
    return first->epoch == execution->epoch && earlier.lane != later.lane &&
           !order_separates_lanes(order, earlier, later.lane);
}

// Two atomics don't race if the scope of each takes in the other's thread.
static inline bool are_atomic_together(const Instruction *first, const Instruction *second) {
    return MIN(first->atomic.scope, second->atomic.scope) >=
           (first->block == second->block ? THREAD_SCOPE_BLOCK : THREAD_SCOPE_CLUSTER);
}

// Fills in what is known so far of what may order the two.
void order_describe(const Order *order, Touch earlier, Touch later, ConflictEvidence *evidence);
