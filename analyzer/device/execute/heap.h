// `new`, `malloc` and their counterparts in device code.
#pragma once

#include "analyzer/device/execute/execution.h"

Value execute_allocate(Execution *execution, const IrNode *node, Value bytes);
void execute_release(Execution *execution, const IrNode *node, Value pointer);

// Turns the blocks that the running block allocated into global memory, for later launches.
void publish_heap(Execution *execution);
