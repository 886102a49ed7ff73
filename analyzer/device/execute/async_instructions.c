#include "analyzer/device/execute/async_instructions.h"

#include "analyzer/device/execute/flights.h"

// The operand after the address, or 1.
static Value count_of(Statement *statement, const PtxInstruction *instruction) {
    const bool has_count = instruction->address + 1 < instruction->operands + instruction->operand_count;
    return has_count ? register_read(statement, instruction->address + 1) : value_uniform(scalar_exact(1));
}

// A test of a phase is taken to succeed, since code goes on only when it has.
void run_mbarrier(Statement *statement, const PtxInstruction *instruction) {
    Execution *execution = statement->execution;
    const IrNode *node = statement->node;
    if (!instruction->address) return;
    const Value one = value_uniform(scalar_exact(1));
    const Value address = register_read(statement, instruction->address);
    const Value count = count_of(statement, instruction);
    const bool expects = ptx_has_modifier(instruction, "expect_tx");
    if (expects) mbarrier_expect(execution, node, address, count);
    register_clobber(statement, instruction);
    switch (instruction->effect) {
    case PTX_MBARRIER_INIT: mbarrier_init(execution, node, address, count); break;
    case PTX_MBARRIER_ARRIVE:
        mbarrier_arrive(execution, node, address, expects ? one : count,
                        ptx_has_modifier(instruction, "arrive_drop"));
        break;
    case PTX_MBARRIER_WAIT:
        mbarrier_wait(execution, node, address, ptx_has_modifier(instruction, "parity") ? &count : NULL);
        register_write(statement, ptx_operand(instruction, 0), one);
        break;
    case PTX_MBARRIER_TRACK:
        tie_copies_to_barrier(execution, node, address);
        if (ptx_has_modifier(instruction, "noinc")) mbarrier_arrive(execution, node, address, one, false);
        break;
    default: break;
    }
}

static bool declares_predicate(const Statement *statement, const PtxOperand *operand) {
    const IrAssembly *assembly = statement->node->assembly;
    for (uint32_t i = 0; operand->name && i < assembly->instruction_count; i++) {
        const PtxInstruction *other = &assembly->instructions[i];
        if (g_str_equal(other->opcode, "setp") && other->operand_count &&
            !g_strcmp0(other->operands[0].name, operand->name))
            return true;
    }
    return false;
}

// After its size, cp.async may have the source's size or a predicate that ignores the source, and then a
// policy.
static Value source_bytes(Statement *statement, const PtxInstruction *instruction, Value bytes) {
    enum { SOURCE_SIZE = 3 };
    Machine *machine = statement->execution->machine;
    if (instruction->operand_count <= (uint32_t)SOURCE_SIZE + ptx_has_modifier(instruction, "L2::cache_hint"))
        return bytes;
    const PtxOperand *operand = &instruction->operands[SOURCE_SIZE];
    const Value value = register_read(statement, operand);
    if (!declares_predicate(statement, operand)) return value;
    return machine_binary(machine, OP_MULTIPLY, &IR_LONG, bytes,
                          machine_binary(machine, OP_EQUAL, &IR_BOOL, value, value_uniform(scalar_exact(0))));
}

void run_async_copy(Statement *statement, const PtxInstruction *instruction) {
    Execution *execution = statement->execution;
    const bool is_bulk = ptx_has_modifier(instruction, "bulk");
    const PtxOperand *barrier = ptx_address(instruction, 2);
    const Value gate = register_read(statement, barrier);
    AsyncCopy copy = {.to = register_read(statement, instruction->address),
                      .from = register_read(statement, instruction->source),
                      .kind = is_bulk ? FLIGHT_IN_BULK_GROUP : FLIGHT_IN_GROUP,
                      .reduces = ptx_has_modifier(instruction, "reduce"),
                      .barrier = &gate,
                      .counts_bytes = true};
    if (barrier) copy.kind = FLIGHT_ON_BARRIER;
    if (ptx_has_modifier(instruction, "tensor")) {
        start_tensor_copy(execution, statement->node, barrier ? copy.to : copy.from, barrier ? &gate : NULL);
        return;
    }
    copy.bytes = register_read(statement, ptx_operand(instruction, 2));
    const Value read_bytes = is_bulk ? copy.bytes : source_bytes(statement, instruction, copy.bytes);
    const Scalar size = machine_first(execution->machine, copy.bytes);
    copy.read_bytes = &read_bytes;
    copy.alignment = is_bulk ? BULK_ALIGNMENT : alignment_for_size(size);
    start_copy(execution, statement->node, &copy);
}

void run_async_group(Statement *statement, const PtxInstruction *instruction) {
    Execution *execution = statement->execution;
    const bool is_bulk = ptx_has_modifier(instruction, "bulk");
    const bool waits_for_all = ptx_has_modifier(instruction, "wait_all");
    if (instruction->effect == PTX_ASYNC_COMMIT || waits_for_all)
        commit_copies(execution, is_bulk ? FLIGHT_IN_BULK_GROUP : FLIGHT_IN_GROUP);
    if (instruction->effect == PTX_ASYNC_COMMIT) return;
    const WaitKind bulk_kind =
        ptx_has_modifier(instruction, "read") ? WAIT_FOR_BULK_SOURCES : WAIT_FOR_BULK_GROUPS;
    await_groups(execution, is_bulk ? bulk_kind : WAIT_FOR_GROUPS,
                 waits_for_all ? value_uniform(scalar_exact(0))
                               : register_read(statement, ptx_operand(instruction, 0)));
}
