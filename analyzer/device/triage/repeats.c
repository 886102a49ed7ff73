// One cause gives one finding. These excuses come last, and look at the candidates that still stand.
#include "analyzer/device/triage/excuses.h"

#include <string.h>

enum { NEAR_BYTES = 32 };

typedef bool (*Explains)(const Candidate *cause, const Candidate *candidate);

static bool any_explains(const Hearing *hearing, const Candidate *candidate, Explains explains,
                         bool only_earlier) {
    for (guint i = 0; i < hearing->candidates->len; i++) {
        const Candidate *other = hearing->candidates->pdata[i];
        if (other == candidate && only_earlier) break;
        if (other != candidate && !other->excuse && explains(other, candidate)) return true;
    }
    return false;
}

// A local has a new id each time that it is declared.
static bool share_buffer(const Candidate *a, const Candidate *b) {
    const Buffer *first = &a->hazard.buffer;
    const Buffer *second = &b->hazard.buffer;
    return first->space == SPACE_LOCAL ? first->provenance.variable == second->provenance.variable
                                       : first->id == second->id;
}

static bool spoils_array(const Candidate *cause, const Candidate *candidate) {
    return share_buffer(cause, candidate) && candidate->hazard.buffer.space == SPACE_SHARED &&
           (cause->hazard.kind == HAZARD_OVERRUN ||
            (cause->kind == CANDIDATE_ALIAS && candidate->kind != CANDIDATE_ALIAS));
}

bool array_is_overrun(const Hearing *hearing, const Candidate *candidate) {
    return any_explains(hearing, candidate, spoils_array, false);
}

static bool lacks_wait(const Candidate *cause, const Candidate *candidate) {
    return cause->kind == CANDIDATE_UNWAITED &&
           (candidate->kind == CANDIDATE_UNWAITED ||
            cause->hazard.second.place.node == candidate->hazard.second.place.node ||
            share_buffer(cause, candidate));
}

bool copy_is_unwaited(const Hearing *hearing, const Candidate *candidate) {
    return any_explains(hearing, candidate, lacks_wait, false);
}

bool same_missing_wait(const Hearing *hearing, const Candidate *candidate) {
    return any_explains(hearing, candidate, lacks_wait, true);
}

static bool races_in_array(const Candidate *cause, const Candidate *candidate) {
    return cause->kind == CANDIDATE_CONFLICT && share_buffer(cause, candidate);
}

bool write_is_unordered(const Hearing *hearing, const Candidate *candidate) {
    return any_explains(hearing, candidate, races_in_array, false);
}

// A guard that is missing shows in one thread first, and a buffer that is too small just past its end. The
// launch is to blame for all of dynamic shared memory at once.
static bool overruns_alike(const Candidate *cause, const Candidate *candidate) {
    const Access *first = &cause->hazard.first;
    const Access *second = &candidate->hazard.first;
    const bool is_same_end = (first->offset.number < 0) == (second->offset.number < 0);
    const bool is_near =
        (uint64_t)first->offset.number - (uint64_t)second->offset.number + NEAR_BYTES <= 2 * NEAR_BYTES;
    const bool is_same_thread = first->lane == second->lane && first->block[0] == second->block[0] &&
                                first->block[1] == second->block[1] && first->block[2] == second->block[2];
    const bool is_same_limit = cause->overrun.is_per_block && cause->overrun.sizes &&
                               cause->overrun.sizes == candidate->overrun.sizes;
    return cause->hazard.kind == HAZARD_OVERRUN && share_buffer(cause, candidate) && is_same_end &&
           (is_same_thread || is_near || is_same_limit ||
            (first->place.callers[0] && first->place.callers[0] == second->place.callers[0]) ||
            buffer_is_dynamic_shared(&cause->hazard.buffer) ||
            place_range(first->place).line == place_range(second->place).line);
}

bool same_overrun(const Hearing *hearing, const Candidate *candidate) {
    return any_explains(hearing, candidate, overruns_alike, true);
}

static bool is_on_line_of(Place place, const Hazard *hazard) {
    const uint32_t line = place_range(place).line;
    return line == place_range(hazard->first.place).line || line == place_range(hazard->second.place).line;
}

static bool are_linked(const Hearing *hearing, const Candidate *a, const Candidate *b) {
    const Execution *execution = hearing->execution;
    const OrderHazard *first = &a->hazard.ordering;
    const OrderHazard *second = &b->hazard.ordering;
    // One fence or barrier mends all that a signal hands over.
    if (first->signal.node && first->fault == second->fault &&
        memcmp(&first->signal, &second->signal, sizeof(Place)) == 0)
        return true;
    if (lacks_fence(first) != lacks_fence(second)) return false;
    const bool shares_first = is_on_line_of(a->hazard.first.place, &b->hazard);
    const bool shares_second = is_on_line_of(a->hazard.second.place, &b->hazard);
    const bool is_same_epoch = execution_instruction(execution, a->conflict.later)->epoch ==
                               execution_instruction(execution, b->conflict.later)->epoch;
    return share_buffer(a, b) && (shares_first || shares_second) &&
           (is_same_epoch || (shares_first && shares_second) || a->hazard.buffer.space != SPACE_SHARED);
}

// Many threads hand over to one, or one to many, when every race that stands is over. No barrier for those
// would lie between. The steps of a reduction follow each other too, but are one mistake and all alike.
static bool is_further_hand_over(const Hearing *hearing, const Candidate *candidate) {
    const ConflictEvidence *own = &candidate->conflict;
    if (candidate->hazard.buffer.space != SPACE_SHARED ||
        execution_instruction(hearing->execution, own->earlier)->is_spread ==
            execution_instruction(hearing->execution, own->later)->is_spread)
        return false;
    for (guint i = 0; hearing->candidates->pdata[i] != candidate; i++) {
        const Candidate *other = hearing->candidates->pdata[i];
        if (other->kind == CANDIDATE_CONFLICT && !other->excuse && share_buffer(other, candidate) &&
            (other->conflict.later > own->earlier || is_on_line_of(candidate->hazard.place, &other->hazard)))
            return false;
    }
    return true;
}

// Races that share an access, directly or through others, lack the same barrier. The first stands for them
// all.
bool same_missing_barrier(const Hearing *hearing, const Candidate *candidate) {
    if (is_further_hand_over(hearing, candidate)) return false;
    const GPtrArray *all = hearing->candidates;
    g_autoptr(GPtrArray) linked = g_ptr_array_new();
    g_ptr_array_add(linked, (void *)candidate);
    for (guint i = 0; i < linked->len; i++) {
        bool is_earlier = true;
        for (guint j = 0; j < all->len; j++) {
            Candidate *other = all->pdata[j];
            is_earlier &= other != candidate;
            if (other->kind != CANDIDATE_CONFLICT ||
                (other->excuse && other->excuse->applies != same_missing_barrier) ||
                !are_linked(hearing, linked->pdata[i], other) || g_ptr_array_find(linked, other, NULL))
                continue;
            if (is_earlier) return true;
            g_ptr_array_add(linked, other);
        }
    }
    return false;
}

static bool stands_there(const Candidate *cause, const Candidate *candidate) {
    return cause->hazard.kind == candidate->hazard.kind &&
           (candidate->kind == CANDIDATE_ALIAS ||
            (cause->hazard.place.node == candidate->hazard.place.node &&
             cause->hazard.second.place.node == candidate->hazard.second.place.node));
}

bool same_place(const Hearing *hearing, const Candidate *candidate) {
    return any_explains(hearing, candidate, stands_there, true);
}
