// A block's loads, stores and atomics in shared and global memory.
#pragma once

#include "analyzer/device/execute/execution.h"

// The most bytes of one lane's access that are followed word by word.
enum { MAX_FOLLOWED_BYTES = 64, MAX_TOUCHES = MAX_BLOCK_THREADS * (MAX_FOLLOWED_BYTES / 4 + 1) };

Value execute_load(Machine *machine, const IrNode *node, Value address, const IrType *type);
void execute_store(Machine *machine, const IrNode *node, Value address, const IrType *type, Value value);
void execute_touch(Machine *machine, const IrNode *node, Value address, int64_t bytes, bool writes);
Value execute_atomic(Execution *execution, const IrNode *node, Value address, const IrType *type,
                     Atomic atomic);
