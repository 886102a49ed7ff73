// Accesses through a pointer that is null, or that nothing ever assigns.
#include "analyzer/device/check/bases.h"
#include "analyzer/device/check/checker.h"
#include "analyzer/ir/query.h"

// An address in no buffer is a number, and one this small is an offset from null; but not if it was only
// tried, as an unknown CUdeviceptr is.
static const int64_t NEAR_NULL = (int64_t)1 << 32;

static bool is_near_null(const Scalar *address) {
    return !address->region && address->certainty != UNKNOWN &&
           fingerprint_is_constant(address->fingerprint) && address->number > -NEAR_NULL &&
           address->number < NEAR_NULL;
}

static void on_access(void *state, const Event *event) {
    const Watch *watch = state;
    const Execution *execution = watch->execution;
    const Machine *machine = execution->machine;
    const AccessEvent *access = event->access;
    bool is_unassigned = access->region && access->region->provenance.is_unassigned;
    // PTX may give an address in shared memory as a plain number.
    if ((access->region && !is_unassigned) || event->node->kind == IR_ASSEMBLY) return;
    const uint64_t key =
        hash_mix((uintptr_t)event->node, doubt_hash(&machine->doubt) + machine->doubt.on_option);
    if (candidates_find(watch->candidates, CANDIDATE_NULL, key)) return;
    const uint32_t lane = MIN(access->lanes[0], access->lanes[access->lane_count - 1]);
    const Scalar *address = value_at(access->address, lane);
    const Base base = base_of(machine, access);
    const Scalar *pointer = base.value ? value_at(base.value, lane) : address;
    is_unassigned |=
        base.variable && !base.value && ir_is_never_assigned(machine->frame->function, base.variable);
    if (!is_unassigned && !is_near_null(pointer)) return;
    Candidate candidate = candidate_here(execution, CANDIDATE_NULL, HAZARD_NULL, event->node);
    candidate.pointer = *pointer;
    Hazard *hazard = &candidate.hazard;
    hazard->first = execution_describe(execution, access->instruction, lane, amount_of(*address));
    if (access->region) hazard->buffer = access->area->buffer;
    hazard->buffer.provenance.is_unassigned = is_unassigned;
    hazard->is_certain &= !(pointer->marks & MARK_HOST_CHOICE);
    candidates_add(watch->candidates, key, &candidate);
}

const Checker null_pointers_checker = {.state_size = sizeof(Watch), .on = {[EVENT_ACCESS] = on_access}};
