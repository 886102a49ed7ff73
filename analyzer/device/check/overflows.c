// An index or a size that doesn't fit the type in which it is computed, and is then used.
#include "analyzer/device/check/checker.h"

static void on_use(void *state, const Event *event) {
    const Watch *watch = state;
    const Suspicion *suspicion = event->suspicion;
    if (suspicion->kind < SUSPECT_OVERFLOW) return;
    Candidate candidate =
        candidate_here(watch->execution, CANDIDATE_OVERFLOW, HAZARD_OVERFLOW, suspicion->place.node);
    candidate.hazard.place = suspicion->place;
    candidate.hazard.overflow = *suspicion;
    candidate.hazard.use = event->node;
    candidates_add(watch->candidates, (uintptr_t)suspicion->place.node, &candidate);
}

const Checker overflows_checker = {.state_size = sizeof(Watch), .on = {[EVENT_USE] = on_use}};
