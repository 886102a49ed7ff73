// A library's collective against the threads that call it, and the storage that it is given.
#include "analyzer/device/check/checker.h"

static void add(const Watch *watch, const Event *event, CollectiveProblem problem, uint32_t lane,
                uint32_t present) {
    const Execution *execution = watch->execution;
    const CollectiveEvent *call = &event->collective;
    if (candidates_find(watch->candidates, CANDIDATE_COLLECTIVE, (uintptr_t)event->node)) return;
    Candidate candidate = candidate_here(execution, CANDIDATE_COLLECTIVE, HAZARD_COLLECTIVE, event->node);
    Hazard *hazard = &candidate.hazard;
    Instruction instruction = execution_here(execution, event->node);
    instruction.kind = problem == COLLECTIVE_TOO_MANY ? ACCESS_WRITE : ACCESS_READ;
    instruction.type = &IR_INT;
    instruction.bytes = IR_INT.size;
    const int64_t offset = problem == COLLECTIVE_TOO_MANY ? call->bytes : call->bytes - IR_INT.size;
    hazard->first = execution_describe(execution, &instruction, lane, (Amount){.number = offset});
    hazard->buffer = buffer_of(execution->trial.host->symbols, call->storage);
    hazard->needed_bytes = call->bytes;
    const bool have_left =
        problem == COLLECTIVE_TOO_FEW && execution->machine->count < execution->machine->width;
    hazard->sizes = have_left ? candidate.doubt.parting_sizes : 0;
    hazard->collective =
        (CollectiveHazard){problem, have_left ? candidate.doubt.parted_at : NULL, call->threads, present};
    candidates_add(watch->candidates, (uintptr_t)event->node, &candidate);
}

static void on_collective(void *state, const Event *event) {
    const Watch *watch = state;
    const Machine *machine = watch->execution->machine;
    const CollectiveEvent *call = &event->collective;
    LaneSet ranks = {0};
    uint32_t highest = machine->ids[0];
    FOR_EACH_LANE(machine, lane) {
        if (call->ranks[lane] < call->needed) lanes_add(&ranks, call->ranks[lane]);
        if (call->ranks[lane] > call->ranks[highest]) highest = lane;
    }
    // Threads that are elsewhere miss its barrier, which is the nearer cause.
    const LaneSet absent = execution_absent(watch->execution, false);
    if (call->storage->space == SPACE_LOCAL)
        add(watch, event, COLLECTIVE_OWN_STORAGE, machine->ids[0], machine->count);
    else if (call->ranks[highest] >= call->threads && !machine->doubt.forked)
        add(watch, event, COLLECTIVE_TOO_MANY, highest, call->ranks[highest] + 1U);
    else if (lanes_count(&ranks) < call->needed && !lanes_any(&absent) && !watch->execution->block_sizes)
        add(watch, event, COLLECTIVE_TOO_FEW, machine->ids[0], lanes_count(&ranks));
}

const Checker collectives_checker = {.state_size = sizeof(Watch), .on = {[EVENT_COLLECTIVE] = on_collective}};
