// What orders two accesses, or may: a warp's meetings, calls that may be barriers, and hand-overs by fence,
// flag or lock. Times are those of instructions.
#pragma once

#include "analyzer/device/check/candidate.h"

// An instruction's bytes in one word, for one lane.
typedef struct {
    uint32_t time; // 0 for none.
    uint16_t lane;
    uint8_t bytes;
} Touch;

// When some threads first waited for another, and first and last signalled to one; 0 for never.
typedef struct {
    uint32_t first_acquire, first_release, last_release;
} Signals;

typedef struct {
    const Execution *execution;
    uint32_t warp_synced_at[MAX_BLOCK_THREADS];
    uint32_t maybe_barrier_at[MAX_BLOCK_THREADS];
    uint32_t history[MAX_BLOCK_THREADS]; // A hash of the barriers that the lane passed without the others.
    Signals lanes[MAX_BLOCK_THREADS];    // In this epoch.
    Signals blocks[2];
    bool has_lane_signals, has_lock;
    bool repeats_block;    // The run's second block is its first again, to take other sides of its branches.
    const Area *lock;      // Of the latest that was taken.
    GArray *grid_syncs[2]; // The times at which each block waited for the grid.
} Order;

void order_init(Order *order, const Execution *execution);
void order_clear(Order *order);
void order_note_warp_sync(Order *order);
void order_note_barrier(Order *order, const BarrierEvent *barrier);
void order_note_fence(Order *order, FenceEvent fence);
void order_note_access(Order *order, const AccessEvent *access);
void order_end_block(Order *order);

bool order_separates_blocks(const Order *order, uint32_t earlier, uint32_t later);

// Whether nothing is known to order an earlier touch with one that the running block makes.
static inline bool order_allows_race(const Order *order, Touch earlier, Touch later) {
    if (!earlier.time) return false;
    const Execution *execution = order->execution;
    const Instruction *first = execution_instruction(execution, earlier.time);
    if (first->block != execution->block_number)
        return !order->repeats_block &&
               (!order->grid_syncs[0] || !order_separates_blocks(order, earlier.time, later.time));
    if (first->epoch != execution->epoch || earlier.lane == later.lane) return false;
    return earlier.lane / WARP_LANES != later.lane / WARP_LANES ||
           order->warp_synced_at[earlier.lane] <= earlier.time ||
           order->warp_synced_at[later.lane] <= earlier.time;
}

// Fills in what is known so far of what may order the two.
void order_describe(const Order *order, Touch earlier, Touch later, ConflictEvidence *evidence);

// Fills in the signals that followed, when the epoch is over; for two blocks, when both are.
void order_complete(const Order *order, Candidate *conflict);
