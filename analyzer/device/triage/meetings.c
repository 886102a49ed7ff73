// Excuses for threads that fail to meet, in a warp's call or at a barrier.
#include "analyzer/device/triage/excuses.h"

// A width that was only tried, and is less than a warp, is not what code that shuffles is given.
bool narrow_block(const Hearing *hearing, G_GNUC_UNUSED const Candidate *candidate) {
    const Scalar *width = &hearing->execution->trial.block[0];
    return width->sizes && width->number < WARP_LANES;
}

bool met_in_other_branch(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->hazard.warp.problem == WARP_ABSENT_SOURCE && candidate->is_met_elsewhere;
}

bool follows_parting(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->follows_divergence;
}
