#include "analyzer/device/execute/execution.h"

void execution_listen(Execution *execution, EventKind kind, EventHandler handle, void *state) {
    size_t count = 0;
    while (execution->listeners[kind][count].handle) count++;
    g_assert(count < MAX_LISTENERS);
    execution->listeners[kind][count] = (Listener){handle, state};
}

void execution_thread_index(const Execution *execution, uint32_t lane, int64_t index[3]) {
    const Scalar *block = execution->trial.block;
    index[0] = lane % block[0].number;
    index[1] = lane / block[0].number % block[1].number;
    index[2] = lane / block[0].number / block[1].number;
}

LaneSet execution_departed(const Execution *execution, bool from_helpers) {
    LaneSet departed = execution->machine->exited;
    for (const Frame *frame = execution->machine->frame; frame; frame = frame->caller) {
        if (from_helpers || !frame->caller) lanes_unite(&departed, &frame->returned);
        lanes_unite(&departed, &frame->at_label);
    }
    return departed;
}

LaneSet execution_absent(const Execution *execution, bool counts_helpers) {
    LaneSet absent = execution->threads;
    const LaneSet departed = execution_departed(execution, counts_helpers);
    lanes_remove(&absent, &execution->machine->active);
    lanes_remove(&absent, &departed);
    return absent;
}

void execution_nest(const Execution *execution, LoopRound nest[MAX_NESTED_LOOPS]) {
    size_t depth = 0;
    for (const Frame *frame = execution->machine->frame; frame; frame = frame->caller)
        for (const Enclosing *loop = frame->enclosing; loop && depth < MAX_NESTED_LOOPS; loop = loop->outer)
            if (loop->round) nest[depth++] = (LoopRound){loop->node, loop->round};
    while (depth < MAX_NESTED_LOOPS) nest[depth++] = (LoopRound){0};
}

Instruction execution_here(const Execution *execution, const IrNode *node) {
    const Machine *machine = execution->machine;
    const Doubt *doubt = &machine->doubt;
    Instruction instruction = {.place = machine_place(machine, node),
                               .epoch = execution->epoch,
                               .maybe_epoch = execution->maybe_epoch,
                               .lane_count = machine->count,
                               .sizes = doubt->control_sizes,
                               .block = execution->block_number,
                               .may_be_few = doubt->may_be_few,
                               .is_singled_out = doubt->singles_out,
                               .is_on_data = doubt->on_data,
                               .data_branch = doubt->data_branch,
                               .is_forked = doubt->forked,
                               .is_guessed = doubt->guessed};
    execution_nest(execution, instruction.nest);
    return instruction;
}

Access execution_describe(const Execution *execution, const Instruction *instruction, uint32_t lane,
                          Amount offset) {
    const IrNode *node = instruction->place.node;
    Access access = {.place = instruction->place,
                     .kind = instruction->kind,
                     .lane = lane,
                     .offset = offset,
                     .type = instruction->type,
                     .bytes = instruction->bytes,
                     .round = instruction->nest[0].round};
    if (node && node->count && !instruction->alignment)
        access.name = ir_name_of(node->children[node->kind == IR_COPY && instruction->kind == ACCESS_READ]);
    execution_thread_index(execution, lane, access.thread);
    for (int axis = 0; axis < 3; axis++)
        access.block[axis] = execution->trial.block_index[instruction->block][axis].number;
    return access;
}

Value execution_dynamic_bytes(const Execution *execution) {
    const Trial *trial = &execution->trial;
    return value_uniform(trial->fact->shared_bytes.certainty == UNKNOWN
                             ? size_unknown()
                             : execution_import(execution, trial->launch->shared_bytes));
}

Scalar execution_import(const Execution *execution, Scalar scalar) {
    scalar = symbols_value(execution->trial.host->symbols, scalar);
    scalar.suspicion = 0;
    scalar.marks = (scalar.marks & ~MARK_CAUSES) |
                   (scalar.marks & MARK_CHOSEN && scalar.certainty == EXACT ? MARK_HOST_CHOICE : 0);
    if (!execution->trial.is_open || !(scalar.sizes & ~execution->block_sizes)) return scalar;
    return (Scalar){.fingerprint = fingerprint_is_constant(scalar.fingerprint)
                                       ? hash_mix(scalar.fingerprint, scalar.sizes)
                                       : scalar.fingerprint,
                    .region = scalar.region,
                    .certainty = UNKNOWN,
                    .marks = scalar.marks};
}
