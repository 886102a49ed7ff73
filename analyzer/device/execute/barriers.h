// What orders a block's threads: barriers, a warp's meeting, and fences.
#pragma once

#include "analyzer/device/execute/execution.h"

// The active lanes pass a barrier.
void pass_barrier(Execution *execution, const IrNode *node, BarrierKind kind);

// All of the block's threads pass one, in code that isn't run.
void imply_barrier(Execution *execution, const IrNode *node, BarrierKind kind);

void sync_warps(Execution *execution);
void pass_fence(Execution *execution, const IrNode *node, FenceEvent fence);

// Code that may be anything: a barrier, a wait for another block, a signal to one.
void pass_unknown_sync(Execution *execution, const IrNode *node);
