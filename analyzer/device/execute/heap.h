// `new`, `malloc` and their counterparts in device code.
#pragma once

#include "analyzer/device/execute/execution.h"

// An atomic leaves `pointer` at `address`, for later launches to find if it is a block of the heap.
void publish_block(Execution *execution, Value address, Value pointer);
// What an atomic finds at `address`, if an earlier launch left a block of the heap there.
Value published_block(Execution *execution, Value address, Value otherwise);

Value execute_allocate(Execution *execution, const IrNode *node, Value bytes);
void execute_release(Execution *execution, const IrNode *node, Value pointer);

// Turns the blocks that the running block allocated into global memory, for later launches.
void publish_heap(Execution *execution);
