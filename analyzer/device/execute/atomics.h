// Atomics and fences in all their spellings, each with its scope and order.
#pragma once

#include "analyzer/cuda/ptx.h"
#include "analyzer/device/execute/execution.h"

// A call of a function whose effect is CALL_ATOMIC or CALL_FENCE. False if it isn't understood.
bool execute_atomic_call(Execution *execution, const IrNode *node, const Value *operands, Value *result);

// Whether another thread is meant to see the access, or to be seen by it.
bool ptx_is_signal(const PtxInstruction *instruction);

// Gives what was read. `value` is the operand after the address, or NULL.
Value execute_ptx_signal(Execution *execution, const IrNode *node, const PtxInstruction *instruction,
                         Value address, const Value *value);
void execute_ptx_fence(Execution *execution, const IrNode *node, const PtxInstruction *instruction);
