// Excuses for threads that fail to meet, in a warp's call or at a barrier.
#include "analyzer/device/triage/excuses.h"

// A width that was only tried, and is less than a warp, is not what code that shuffles is given.
bool narrow_block(const Hearing *hearing, G_GNUC_UNUSED const Candidate *candidate) {
    const Scalar *width = &hearing->execution->trial.block[0];
    return width->sizes && width->number < WARP_LANES;
}

// Rounding a grid up to whole blocks doesn't say that a warp may be split, if whole warps leave by a guard.
bool size_may_fill_warps(const Hearing *hearing, const Candidate *candidate) {
    const Execution *execution = hearing->execution;
    const uint32_t sizes = candidate->hazard.sizes & ~execution->block_sizes;
    return candidate->hazard.warp.problem == WARP_ABSENT_SOURCE && execution->trial.is_ragged && sizes &&
           !(sizes & symbols_typed_in_bits(execution->trial.host->symbols, 0));
}

bool met_in_other_branch(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->hazard.warp.problem == WARP_ABSENT_SOURCE && candidate->is_met_elsewhere;
}

bool follows_parting(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->follows_divergence;
}
