// The loads and stores of tensor-core tiles, which a warp makes together.
#pragma once

#include "analyzer/cuda/ptx.h"
#include "analyzer/device/execute/execution.h"

// ldmatrix or stmatrix: the first lanes of each warp give the address of a row each.
void execute_matrix_rows(Execution *execution, const IrNode *node, const PtxInstruction *instruction,
                         Value address);

// wmma.load or wmma.store; `stride` may be NULL. False if the tile's shape isn't known.
bool execute_tile_instruction(Execution *execution, const IrNode *node, const PtxInstruction *instruction,
                              Value address, const Value *stride);

// The same for load_matrix_sync and store_matrix_sync.
bool execute_tile_call(Execution *execution, const IrNode *node, const Value *operands, bool writes);
