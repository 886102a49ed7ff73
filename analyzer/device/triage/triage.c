#include "analyzer/device/triage/triage.h"

#include "analyzer/device/triage/excuses.h"

enum {
    FOR_OVERRUN = 1 << CANDIDATE_OVERRUN,
    FOR_ANY_OVERRUN = FOR_OVERRUN | 1 << CANDIDATE_NO_STORAGE,
    FOR_CONFLICT = 1 << CANDIDATE_CONFLICT,
    FOR_UNWRITTEN = 1 << CANDIDATE_UNWRITTEN,
    FOR_IN_SHARED_ARRAY = FOR_CONFLICT | FOR_UNWRITTEN | 1 << CANDIDATE_ALIAS,
    FOR_BARRIER = 1 << CANDIDATE_BARRIER,
    FOR_WARP = 1 << CANDIDATE_WARP,
    FOR_MISALIGNED = 1 << CANDIDATE_MISALIGNED,
    FOR_NULL = 1 << CANDIDATE_NULL,
    FOR_UNWAITED = 1 << CANDIDATE_UNWAITED,
    FOR_PEER = 1 << CANDIDATE_PEER,
    FOR_ANY = (1 << (CANDIDATE_CHILD + 1)) - 1,
};

static const Excuse EXCUSES[] = {
#define EXCUSE(name, kinds, outcome, reason) {#name, FOR_##kinds, OUTCOME_##outcome, reason, name},
#include "analyzer/device/triage/excuses.def"
#undef EXCUSE
};

static const char *const SUBJECTS[] = {
    [CANDIDATE_OVERRUN] = "an overrun",
    [CANDIDATE_NO_STORAGE] = "a use of dynamic shared memory that the launch doesn't give",
    [CANDIDATE_CONFLICT] = "a race",
    [CANDIDATE_ALIAS] = "an overlap of two shared arrays",
    [CANDIDATE_UNWRITTEN] = "a read of unwritten shared memory",
    [CANDIDATE_BARRIER] = "a barrier that some threads miss",
    [CANDIDATE_WARP] = "a wrong mask",
    [CANDIDATE_OVERFLOW] = "an overflow",
    [CANDIDATE_MISALIGNED] = "a misaligned access",
    [CANDIDATE_NULL] = "an access through a null pointer",
    [CANDIDATE_COLLECTIVE] = "a collective that is given the wrong threads or storage",
    [CANDIDATE_OUTSIDER] = "a race",
    [CANDIDATE_UNWAITED] = "an access before the wait for a copy",
    [CANDIDATE_PEER] = "a race with another block of the cluster",
    [CANDIDATE_CHILD] = "a wrong argument",
};

// Threads that all store to one place, or run off an array, are more likely too many than wrong.
static ShapeFit fit_of(const Hearing *hearing, const Candidate *candidate) {
    const Hazard *hazard = &candidate->hazard;
    const Excuse *excuse = candidate->excuse;
    if (excuse && excuse->outcome != OUTCOME_SHAPE && excuse->applies != unused_value) return SHAPE_FITS;
    switch (candidate->kind) {
    case CANDIDATE_OVERRUN:
        return overrun_rests_on_shape(hearing, candidate) &&
                       !(candidate->overrun.is_inevitable && hazard->first.lane == 0 &&
                         !candidate->doubt.control_sizes)
                   ? SHAPE_MISFITS
                   : SHAPE_FITS;
    case CANDIDATE_CONFLICT:
        return hazard->first.kind == ACCESS_WRITE && hazard->second.kind == ACCESS_WRITE ? SHAPE_MISFITS
                                                                                         : SHAPE_FITS;
    case CANDIDATE_UNWRITTEN: return SHAPE_IS_ODD;
    case CANDIDATE_WARP:
        return hearing->execution->trial.block[0].number < WARP_LANES ? SHAPE_IS_ODD : SHAPE_FITS;
    default: return SHAPE_FITS;
    }
}

static bool is_reported_at(const GPtrArray *hazards, SourceRange range) {
    for (guint i = 0; i < hazards->len; i++) {
        const Hazard *hazard = hazards->pdata[i];
        const SourceRange places[] = {place_range(hazard->place), place_range(hazard->second.place)};
        for (size_t j = 0; j < G_N_ELEMENTS(places); j++)
            if (places[j].file == range.file && places[j].line == range.line) return true;
    }
    return false;
}

static void enter_excused(const Candidate *candidate, const GPtrArray *hazards, Ledger *ledger) {
    const Hazard *hazard = &candidate->hazard;
    const Excuse *excuse = candidate->excuse;
    const IrFunction *kernel = hazard->launch->kernel;
    const SourceRange range = place_range(hazard->place);
    const char *subject = SUBJECTS[candidate->kind];
    if (ledger_asks_about(ledger, range) || ledger_asks_about(ledger, place_range(hazard->second.place)))
        ledger_explain(ledger, "in '%s', what may be %s on line %u is excused by %s: %s", kernel->name,
                       subject, range.line, excuse->name, excuse->reason);
    if (excuse->outcome == OUTCOME_ASSUMED || excuse->outcome == OUTCOME_SHAPE)
        ledger_assume(ledger, kernel, "%s", excuse->reason);
    else if (excuse->outcome != OUTCOME_HARMLESS && !is_reported_at(hazards, range))
        ledger_gap(ledger, excuse->outcome == OUTCOME_REPEATED && hazards->len ? GAP_SAME_CAUSE : GAP_EXCUSED,
                   kernel, range, "this may be %s, but %s", subject, excuse->reason);
}

ShapeFit triage(const Execution *execution, const Candidates *candidates, GPtrArray *hazards,
                Ledger *ledger) {
    const GPtrArray *all = candidates->all;
    const Hearing hearing = {execution, all};
    for (const Excuse *excuse = EXCUSES; excuse < EXCUSES + G_N_ELEMENTS(EXCUSES); excuse++) {
        for (guint i = 0; i < all->len; i++) {
            Candidate *candidate = all->pdata[i];
            if (!candidate->excuse && excuse->kinds >> candidate->kind & 1 &&
                excuse->applies(&hearing, candidate))
                candidate->excuse = excuse;
        }
    }
    ShapeFit fit = execution->endings & REACH_TRAPPED ? SHAPE_MISFITS : SHAPE_FITS;
    for (guint i = 0; i < all->len; i++) {
        const Candidate *candidate = all->pdata[i];
        fit = MAX(fit, fit_of(&hearing, candidate));
        if (!candidate->excuse)
            g_ptr_array_add(hazards, arena_copy(execution->trial.arena, &candidate->hazard, sizeof(Hazard)));
    }
    for (guint i = 0; i < all->len; i++)
        if (((const Candidate *)all->pdata[i])->excuse) enter_excused(all->pdata[i], hazards, ledger);
    return fit;
}
