// The operands of one `asm` statement, and the integer arithmetic that leads to its addresses and predicates.
#pragma once

#include "analyzer/cuda/ptx.h"
#include "analyzer/device/execute/execution.h"

enum { MAX_REGISTERS = 32 };

typedef struct {
    const PtxOperand *operand;
    Value value;
} Register;

typedef struct {
    Execution *execution;
    const IrNode *node;
    const Value *operands;
    LaneSet lanes; // That run the statement.
    bool is_sure;  // The active ones are known to run this instruction, and once.
    Register registers[MAX_REGISTERS];
    uint32_t register_count;
} Statement;

// Unknown if the operand is NULL, or holds what isn't followed.
Value register_read(Statement *statement, const PtxOperand *operand);
void register_write(Statement *statement, const PtxOperand *operand, Value value);

// The instruction has left something unknown in its first operand.
void register_clobber(Statement *statement, const PtxInstruction *instruction);

// Runs one that only computes.
void register_compute(Statement *statement, const PtxInstruction *instruction);

void registers_store_outputs(Statement *statement);

// `name` is as in `tid.x` or `tid_x`. False for one whose value isn't known.
bool special_register(Execution *execution, const char *name, Value *value);

// True in the lowest active lane of each warp.
Value elect_lanes(Machine *machine);
