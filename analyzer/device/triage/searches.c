// Excuses in runs whose inputs were bent to reach a line, and that say less than one on the launch as it is.
#include "analyzer/device/triage/excuses.h"

static bool is_sought(const Guide *guide, Place place) {
    bool found = g_hash_table_contains(guide->sought, place.node);
    for (size_t i = 0; i < MAX_CALLERS; i++) found |= g_hash_table_contains(guide->sought, place.callers[i]);
    return found;
}

// Unknown sizes let every thread past the guards that keep all but one from a store.
static bool holds_for_any_size(const Candidate *candidate) {
    const Hazard *hazard = &candidate->hazard;
    if (candidate->kind == CANDIDATE_OVERRUN) return candidate->overrun.is_inevitable;
    return candidate->kind == CANDIDATE_CONFLICT && hazard->buffer.space == SPACE_SHARED &&
           (hazard->first.kind != ACCESS_WRITE || hazard->second.kind != ACCESS_WRITE);
}

bool seen_before(const Hearing *hearing, const Candidate *candidate) {
    const Trial *trial = &hearing->execution->trial;
    if (!(trial->is_open && !holds_for_any_size(candidate)) && !trial->has_sought_sizes) return false;
    return !trial->guide || !(is_sought(trial->guide, candidate->hazard.place) ||
                              is_sought(trial->guide, candidate->hazard.second.place));
}

bool sizes_unknown(const Hearing *hearing, const Candidate *candidate) {
    return hearing->execution->trial.is_open && !holds_for_any_size(candidate);
}
