#include "analyzer/device/execute/assembly.h"

#include "analyzer/cuda/ptx.h"
#include "analyzer/device/execute/accesses.h"
#include "analyzer/device/execute/atomics.h"
#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/unseen.h"
#include "analyzer/device/execute/warps.h"

typedef struct {
    Execution *execution;
    const IrNode *node;
    const Value *operands;
    Value *loaded;     // By its last atomic or ordered load.
    bool has_branches; // So that no instruction is sure to run, or to run once.
} Statement;

// The operand's value, if it is a number or one of the statement's inputs.
static bool read_operand(const Statement *statement, const PtxOperand *operand, Value *value) {
    if (!operand || operand->kind == PTX_OPERAND_OTHER ||
        (operand->kind == PTX_OPERAND_CHILD && operand->child >= statement->node->assembly->input_count))
        return false;
    *value = operand->kind == PTX_OPERAND_NUMBER
                 ? value_uniform(scalar_exact(operand->number))
                 : machine_offset(statement->execution->machine, statement->operands[operand->child],
                                  operand->number);
    return true;
}

static bool is_sure(const Statement *statement, const PtxInstruction *instruction) {
    return !instruction->is_predicated && !statement->has_branches;
}

static bool waits_for_block(const Statement *statement, const PtxInstruction *instruction) {
    Value threads;
    return instruction->effect != PTX_BARRIER_ARRIVE && is_sure(statement, instruction) &&
           (!instruction->threads ||
            (read_operand(statement, instruction->threads, &threads) && !threads.lanes &&
             threads.one.certainty != UNKNOWN && threads.one.number == statement->execution->machine->width));
}

static void run_barrier(const Statement *statement, const PtxInstruction *instruction) {
    Execution *execution = statement->execution;
    const LaneSet absent = execution_absent(execution, true);
    Value id;
    if (waits_for_block(statement, instruction) && !lanes_any(&absent))
        pass_barrier(execution, statement->node, BARRIER_IMPLIED);
    else if (is_sure(statement, instruction) && read_operand(statement, instruction->barrier, &id))
        pass_named_barrier(execution, statement->node, id, instruction->effect != PTX_BARRIER_ARRIVE);
    else
        pass_barrier(execution, statement->node, BARRIER_POSSIBLE);
}

// All that is known of the instruction is that it may touch whatever the statement is given.
static void run_blind(const Statement *statement, const PtxInstruction *instruction, bool may_write) {
    Execution *execution = statement->execution;
    const UnseenCause cause = may_write ? UNSEEN_CODE : UNSEEN_READ;
    for (uint32_t i = 0; i < statement->node->assembly->input_count; i++)
        escape_pointer(execution, statement->operands[i], cause);
    Value address;
    const bool is_placed = read_operand(statement, instruction->address, &address) &&
                           machine_first(execution->machine, address).region;
    if (may_write && !is_placed && instruction->space != PTX_SPACE_GLOBAL)
        touch_unseen(execution, NULL, cause);
    note_unknown_code(execution, statement->node, GAP_UNKNOWN_PTX, instruction->opcode);
}

// Only a plain access that is sure to run, and that each lane makes for itself, is followed.
static void run_access(const Statement *statement, const PtxInstruction *instruction) {
    Machine *machine = statement->execution->machine;
    const bool writes = instruction->effect != PTX_LOAD;
    const bool signals = ptx_is_signal(instruction);
    Value address;
    const Region *region = read_operand(statement, instruction->address, &address)
                               ? memory_region(machine->memory, machine_first(machine, address).region)
                               : NULL;
    if (signals && region && region->owner != machine && is_sure(statement, instruction)) {
        Value value;
        const bool has_value =
            instruction->address + 1 < instruction->operands + instruction->operand_count &&
            read_operand(statement, instruction->address + 1, &value);
        *statement->loaded = execute_ptx_signal(statement->execution, statement->node, instruction, address,
                                                has_value ? &value : NULL);
        return;
    }
    if (signals)
        pass_fence(statement->execution, statement->node, (FenceEvent){.acquires = true, .releases = true});
    if (region && region->owner != machine && instruction->bytes && !signals && !instruction->is_warp_wide &&
        is_sure(statement, instruction))
        execute_touch(machine, statement->node, address, instruction->bytes, writes);
    else
        run_blind(statement, instruction, writes);
}

static void run_instruction(const Statement *statement, const PtxInstruction *instruction) {
    Execution *execution = statement->execution;
    const IrNode *node = statement->node;
    if (instruction->is_warp_wide && instruction->effect != PTX_WARP_COLLECTIVE) sync_warps(execution);
    switch (instruction->effect) {
    case PTX_PURE:
    case PTX_BRANCH:
    case PTX_ASYNC_COMMIT:
    case PTX_ASYNC_WAIT: break;
    case PTX_BARRIER_SYNC:
    case PTX_BARRIER_ARRIVE:
    case PTX_BARRIER_REDUCE: run_barrier(statement, instruction); break;
    case PTX_WARP_SYNC: sync_warps(execution); break;
    case PTX_WARP_COLLECTIVE: meet_warps(execution); break;
    case PTX_CLUSTER_ARRIVE:
    case PTX_CLUSTER_WAIT:
    case PTX_MBARRIER_ARRIVE:
    case PTX_MBARRIER_WAIT: pass_unknown_sync(execution, node); break;
    case PTX_MBARRIER_INIT:
    case PTX_MBARRIER_UPDATE:
        for (uint32_t i = 0; i < node->assembly->input_count; i++)
            escape_pointer(execution, statement->operands[i], UNSEEN_CODE);
        break;
    case PTX_FENCE: execute_ptx_fence(execution, node, instruction); break;
    case PTX_LOAD:
    case PTX_STORE:
    case PTX_ATOMIC: run_access(statement, instruction); break;
    case PTX_ASYNC_COPY: run_blind(statement, instruction, true); break;
    case PTX_EXIT:
    case PTX_TRAP: note_unknown_code(execution, node, GAP_UNKNOWN_PTX, instruction->opcode); break;
    case PTX_UNKNOWN: pass_unknown_sync(execution, node); run_blind(statement, instruction, true);
    }
}

static bool reads_register(const IrAssembly *assembly, const char *name) {
    const PtxInstruction *only = assembly->instructions;
    return assembly->instruction_count == 1 && g_str_equal(only->opcode, "mov") && only->operand_count == 2 &&
           g_str_has_suffix(only->operands[1].text, name);
}

static Value output_of(Execution *execution, const IrAssembly *assembly) {
    if (reads_register(assembly, "%laneid")) return lane_numbers(execution->machine, 1, WARP_LANES);
    return reads_register(assembly, "%dynamic_smem_size") ? execution_dynamic_bytes(execution)
                                                          : machine_opaque(execution->machine);
}

void execute_assembly(Execution *execution, const IrNode *node, const Value *operands) {
    Machine *machine = execution->machine;
    const IrAssembly *assembly = node->assembly;
    Value loaded = {0};
    Statement statement = {execution, node, operands, &loaded, false};
    for (uint32_t i = 0; i < assembly->instruction_count; i++)
        statement.has_branches |= assembly->instructions[i].effect == PTX_BRANCH;
    for (uint32_t i = 0; i < assembly->instruction_count; i++)
        run_instruction(&statement, &assembly->instructions[i]);
    for (uint32_t i = assembly->input_count; i < node->count; i++)
        machine_store(machine, node, operands[i], assembly->output_types[i - assembly->input_count],
                      assembly->output_count == 1 && (loaded.lanes || loaded.one.certainty)
                          ? loaded
                          : output_of(execution, assembly));
}
