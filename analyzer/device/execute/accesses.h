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

// An access that a copy, a matrix instruction or an mbarrier makes. Its values aren't followed.
typedef struct {
    int64_t bytes, alignment;
    FlightKind flight;
    bool writes, reduces;
} Transfer;

void execute_transfer(Execution *execution, const IrNode *node, Value address, Transfer transfer);
