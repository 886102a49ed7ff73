// The libraries' asynchronous copies, pipelines, barriers and tensor-core tiles.
#pragma once

#include "analyzer/device/execute/execution.h"

// False for any other call, and for a form of these that isn't followed.
bool execute_async_call(Execution *execution, const IrNode *node, const Value *operands, Value *result);
