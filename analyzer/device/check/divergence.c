// Barriers that only some of a block's threads reach.
#include "analyzer/device/check/checker.h"

typedef struct {
    Watch watch;
    Candidate skipped; // Wrong if any of `skipping` comes to another barrier.
    LaneSet skipping;
    bool has_diverged; // Since the whole block last met.
} Divergence;

static Candidate describe(const Divergence *divergence, const IrNode *node, const LaneSet *absent) {
    const Execution *execution = divergence->watch.execution;
    const Machine *machine = execution->machine;
    const bool is_split = lanes_any(absent);
    Candidate candidate = candidate_here(execution, CANDIDATE_BARRIER, HAZARD_BARRIER, node);
    candidate.follows_divergence = divergence->has_diverged || execution->is_parted;
    Hazard *hazard = &candidate.hazard;
    hazard->sizes = machine->doubt.parting_sizes;
    hazard->is_certain = false;
    hazard->barrier =
        (BarrierHazard){.branch = is_split ? machine->doubt.parted_at : machine->doubt.data_branch,
                        .arriving = is_split ? machine->count : 0};
    if (is_split) execution_thread_index(execution, lanes_first(absent), hazard->barrier.absent_thread);
    hazard->first = execution_describe(
        execution, &(Instruction){.place = hazard->place, .block = execution->block_number}, machine->ids[0],
        (Amount){0});
    return candidate;
}

static void add(const Divergence *divergence, const Candidate *candidate) {
    candidates_add(divergence->watch.candidates,
                   (uintptr_t)candidate->hazard.place.node + candidate->follows_divergence, candidate);
}

static void on_barrier(void *state, const Event *event) {
    Divergence *divergence = state;
    const Execution *execution = divergence->watch.execution;
    if (event->barrier.kind != BARRIER_WRITTEN) return;
    // Lanes that returned from a helper have left the barrier in it behind, unless they now exit.
    LaneSet still_away = divergence->skipping;
    lanes_remove(&still_away, &execution->machine->active);
    const bool has_come_back = !lanes_within(&divergence->skipping, &still_away);
    if (has_come_back) {
        add(divergence, &divergence->skipped);
        divergence->skipping = (LaneSet){0};
    }
    const LaneSet absent = execution_absent(execution, true);
    const LaneSet skipping = execution_absent(execution, false);
    if (event->barrier.is_partial || execution->machine->doubt.data_branch) {
        const Candidate candidate = describe(divergence, event->node, &absent);
        add(divergence, &candidate);
    } else if (lanes_any(&skipping) && !lanes_any(&divergence->skipping)) {
        divergence->skipping = skipping;
        divergence->skipped = describe(divergence, event->node, &skipping);
    }
    divergence->has_diverged = event->barrier.is_partial;
}

static void on_block_end(void *state, G_GNUC_UNUSED const Event *event) {
    Divergence *divergence = state;
    divergence->skipping = (LaneSet){0};
    divergence->has_diverged = false;
}

const Checker divergence_checker = {.state_size = sizeof(Divergence),
                                    .on = {[EVENT_BARRIER] = on_barrier, [EVENT_BLOCK_END] = on_block_end}};
