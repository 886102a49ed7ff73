// What orders threads: barriers, a warp's meeting, and fences.
#pragma once

#include "analyzer/device/execute/execution.h"

// The active lanes pass a barrier.
void pass_barrier(Execution *execution, const IrNode *node, BarrierKind kind);

// All of the block's threads pass one, in code that isn't run.
void imply_barrier(Execution *execution, const IrNode *node, BarrierKind kind);

void pass_grid_barrier(Execution *execution, const IrNode *node);
void pass_cluster_barrier(Execution *execution, const IrNode *node);

// A barrier for some of the block's threads. Each thread's k-th turn at an id meets the others' k-th.
void pass_named_barrier(Execution *execution, const IrNode *node, Value id, bool waits);

// What the active lanes have done comes before all that follows a later wait for the same key.
void pass_arrival(Execution *execution, const IrNode *node, uint64_t key);
void pass_wait(Execution *execution, const IrNode *node, uint64_t key);

// Each active lane is ordered with those of its warp: all of them, or those in its mask.
void sync_warps(Execution *execution);
void sync_lanes(Execution *execution, const Value *masks);

// For tiles of several warps.
void sync_tiles(Execution *execution, const IrNode *node, uint32_t size);

// A shuffle or a vote. It orders no write, but the values that were read for it have arrived.
void meet_warps(Execution *execution);

void pass_fence(Execution *execution, const IrNode *node, FenceEvent fence);

// Code that may be anything: a barrier, a wait for another block, a signal to one.
void pass_unknown_sync(Execution *execution, const IrNode *node);
