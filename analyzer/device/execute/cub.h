// CUB's block and warp collectives: their barriers, their use of temporary storage, and their results.
#pragma once

#include "analyzer/device/execute/execution.h"

// False if the call is to none that analyzer/cuda/cub.c lists.
bool execute_cub_call(Execution *execution, const IrNode *node, const Value *operands, Value *result);
