// Pointers that a launch from device code must not pass on, or should not.
#include "analyzer/device/check/checker.h"

static void on_launch(void *state, const Event *event) {
    const Watch *watch = state;
    const LaunchEvent *launch = &event->launch;
    for (guint i = 0; i < launch->passed->len; i++) {
        const Region *region = launch->passed->pdata[i];
        const bool is_private = space_is_private(region->space);
        if (!is_private && !(region->space == SPACE_DEVICE_HEAP && launch->has_own_stream)) continue;
        Candidate candidate =
            candidate_here(watch->execution, CANDIDATE_CHILD,
                           is_private ? HAZARD_PRIVATE_POINTER : HAZARD_HEAP_TO_CHILD, event->node);
        candidate.hazard.child = launch->fact;
        candidate.hazard.buffer = buffer_of(watch->execution->trial.host->symbols, region);
        candidates_add(watch->candidates, (uintptr_t)event->node + is_private, &candidate);
    }
}

const Checker child_arguments_checker = {.state_size = sizeof(Watch), .on = {[EVENT_LAUNCH] = on_launch}};
