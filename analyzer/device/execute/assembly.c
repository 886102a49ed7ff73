#include "analyzer/device/execute/assembly.h"

#include "analyzer/device/execute/accesses.h"
#include "analyzer/device/execute/async_instructions.h"
#include "analyzer/device/execute/atomics.h"
#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/clusters.h"
#include "analyzer/device/execute/flights.h"
#include "analyzer/device/execute/matrices.h"
#include "analyzer/device/execute/parts.h"
#include "analyzer/device/execute/unseen.h"

static bool waits_for_block(Statement *statement, const PtxInstruction *instruction) {
    if (instruction->effect == PTX_BARRIER_ARRIVE || !statement->is_sure) return false;
    if (!instruction->threads) return true;
    const Value threads = register_read(statement, instruction->threads);
    return !threads.lanes && threads.one.certainty != UNKNOWN &&
           threads.one.number == statement->execution->machine->width;
}

static void run_barrier(Statement *statement, const PtxInstruction *instruction) {
    Execution *execution = statement->execution;
    const LaneSet absent = execution_absent(execution, true);
    if (instruction->effect == PTX_BARRIER_REDUCE) register_clobber(statement, instruction);
    if (waits_for_block(statement, instruction) && !lanes_any(&absent))
        pass_barrier(execution, statement->node, BARRIER_IMPLIED);
    else if (statement->is_sure)
        pass_named_barrier(execution, statement->node, register_read(statement, instruction->barrier),
                           instruction->effect != PTX_BARRIER_ARRIVE);
    else
        pass_barrier(execution, statement->node, BARRIER_POSSIBLE);
}

// As in `wgmma.mma_async`, since the opcode alone may be that of others which are understood.
static void note_unknown_instruction(const Statement *statement, const PtxInstruction *instruction) {
    g_autofree char *name = g_strjoin(".", instruction->opcode, instruction->modifiers[0], NULL);
    note_unknown_code(statement->execution, statement->node, GAP_UNKNOWN_PTX, name);
}

// All that is known of the instruction is that it may touch whatever the statement is given.
static void run_blind(Statement *statement, const PtxInstruction *instruction, bool may_write) {
    Execution *execution = statement->execution;
    const UnseenCause cause = may_write ? UNSEEN_CODE : UNSEEN_READ;
    for (uint32_t i = 0; i < statement->node->assembly->input_count; i++)
        escape_pointer(execution, statement->operands[i], cause);
    const bool is_placed =
        machine_first(execution->machine, register_read(statement, instruction->address)).region;
    if (may_write && !is_placed && instruction->space != PTX_SPACE_GLOBAL)
        touch_unseen(execution, NULL, cause);
    note_unknown_instruction(statement, instruction);
}

static bool run_tile(Statement *statement, const PtxInstruction *instruction, Value address) {
    enum { STRIDE = 2 };
    if (instruction->bytes) {
        execute_matrix_rows(statement->execution, statement->node, instruction, address);
        return true;
    }
    const PtxOperand *given = ptx_operand(instruction, STRIDE);
    const Value stride = register_read(statement, given);
    return execute_tile_instruction(statement->execution, statement->node, instruction, address,
                                    given ? &stride : NULL);
}

static void run_signal(Statement *statement, const PtxInstruction *instruction, Value address) {
    const PtxOperand *next = instruction->address + 1;
    const bool has_value = next < instruction->operands + instruction->operand_count;
    const Value value = register_read(statement, has_value ? next : NULL);
    const Value loaded = execute_ptx_signal(statement->execution, statement->node, instruction, address,
                                            has_value ? &value : NULL);
    register_write(statement, ptx_operand(instruction, 0), loaded);
}

static void run_access(Statement *statement, const PtxInstruction *instruction, bool has_branches) {
    Machine *machine = statement->execution->machine;
    const bool writes = instruction->effect != PTX_LOAD;
    const Value address = register_read(statement, instruction->address);
    const Region *region = memory_region(machine->memory, machine_first(machine, address).region);
    register_clobber(statement, instruction);
    if (instruction->is_warp_wide && !has_branches && run_tile(statement, instruction, address)) return;
    const bool signals = ptx_is_signal(instruction);
    if (signals && region && region->owner != machine && !has_branches) {
        run_signal(statement, instruction, address);
        return;
    }
    if (signals)
        pass_fence(statement->execution, statement->node, (FenceEvent){.acquires = true, .releases = true});
    if (instruction->space == PTX_SPACE_PARAMETER) return;
    if (region && region->owner == machine) {
        escape_pointer(statement->execution, address, writes ? UNSEEN_CODE : UNSEEN_READ);
    } else if (instruction->bytes && !signals && !has_branches) {
        if (!region && writes && instruction->space != PTX_SPACE_GLOBAL)
            touch_unseen(statement->execution, NULL, UNSEEN_INDEX);
        execute_touch(machine, statement->node, address, instruction->bytes, writes);
    } else {
        run_blind(statement, instruction, writes);
    }
}

static void run_collective(Statement *statement, const PtxInstruction *instruction) {
    register_clobber(statement, instruction);
    meet_warps(statement->execution);
    if (g_str_equal(instruction->opcode, "elect") && instruction->operand_count)
        register_write(statement, instruction->operands[0].partner,
                       elect_lanes(statement->execution->machine));
}

// Lanes that only may have left can't be told from the others.
static void run_exit(Statement *statement, const PtxInstruction *instruction) {
    Machine *machine = statement->execution->machine;
    if (!statement->is_sure || machine->doubt.forked)
        note_unknown_instruction(statement, instruction);
    else if (instruction->effect == PTX_TRAP)
        machine_stop(machine, REACH_TRAPPED);
    else
        machine_exit(machine);
}

static void run_instruction(Statement *statement, const PtxInstruction *instruction, bool has_branches) {
    Execution *execution = statement->execution;
    const IrNode *node = statement->node;
    switch (instruction->effect) {
    case PTX_PURE: register_compute(statement, instruction); break;
    case PTX_BRANCH:
    case PTX_CLUSTER_ARRIVE: break;
    case PTX_BARRIER_SYNC:
    case PTX_BARRIER_ARRIVE:
    case PTX_BARRIER_REDUCE: run_barrier(statement, instruction); break;
    case PTX_WARP_SYNC: {
        const Value masks = register_read(statement, ptx_operand(instruction, 0));
        sync_lanes(execution, &masks);
        break;
    }
    case PTX_WARP_COLLECTIVE: run_collective(statement, instruction); break;
    case PTX_CLUSTER_WAIT: sync_cluster(execution, node); break;
    case PTX_MBARRIER_INIT ... PTX_MBARRIER_UPDATE: run_mbarrier(statement, instruction); break;
    case PTX_FENCE: execute_ptx_fence(execution, node, instruction); break;
    case PTX_LOAD:
    case PTX_STORE:
    case PTX_ATOMIC: run_access(statement, instruction, has_branches); break;
    case PTX_ASYNC_COPY:
        if (has_branches)
            run_blind(statement, instruction, true);
        else
            run_async_copy(statement, instruction);
        break;
    case PTX_ASYNC_COMMIT:
    case PTX_ASYNC_WAIT: run_async_group(statement, instruction); break;
    case PTX_HIDDEN_READ:
        sync_warps(execution);
        run_blind(statement, instruction, false);
        break;
    case PTX_EXIT:
    case PTX_TRAP: run_exit(statement, instruction); break;
    case PTX_UNKNOWN:
        pass_unknown_sync(execution, node);
        forget_copies(execution);
        register_clobber(statement, instruction);
        run_blind(statement, instruction, true);
    }
}

// With branches, no instruction is sure to run, or to run once.
static void run_predicated(Statement *statement, const PtxInstruction *instruction, bool has_branches) {
    Machine *machine = statement->execution->machine;
    statement->is_sure = !has_branches;
    if (!instruction->predicate || instruction->effect == PTX_BRANCH) {
        run_instruction(statement, instruction, has_branches);
        return;
    }
    Narrowing narrowing =
        narrow_lanes(machine, statement->node, register_read(statement, instruction->predicate));
    statement->is_sure &= narrowing.is_sure;
    if (machine->count) run_instruction(statement, instruction, has_branches);
    // What follows is reached only by way of the predicate.
    if (instruction->effect == PTX_EXIT) narrowing.doubt = machine->doubt;
    widen_lanes(machine, &narrowing);
}

void execute_assembly(Execution *execution, const IrNode *node, const Value *operands) {
    const IrAssembly *assembly = node->assembly;
    Statement statement = {
        .execution = execution, .node = node, .operands = operands, .lanes = execution->machine->active};
    bool has_branches = false;
    bool spins = false;
    for (uint32_t i = 0; i < assembly->instruction_count; i++) {
        has_branches |= assembly->instructions[i].effect == PTX_BRANCH;
        spins |= assembly->instructions[i].effect == PTX_MBARRIER_WAIT;
    }
    for (uint32_t i = 0; i < assembly->instruction_count && execution->machine->count; i++)
        run_predicated(&statement, &assembly->instructions[i], has_branches && !spins);
    registers_store_outputs(&statement);
}
