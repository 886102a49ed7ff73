// The target of an asynchronous copy is used, or its source changed, before the wait that covers the copy.
#include "rules/support/report.h"

static const struct {
    const char *name, *cause, *help;
} PROBLEMS[] = {
    [UNWAITED_AT_ALL] = {"no-wait", "nothing has waited for it",
                         "commit the copy and wait for it first; __syncthreads() doesn't wait for copies"},
    [UNWAITED_UNCOMMITTED] = {"uncommitted", "it was not committed before the wait",
                              "commit the copy before the wait, which covers only committed groups"},
    [UNWAITED_LEFT] =
        {"left-in-flight", "the last wait leaves its group in flight",
         "a wait for N leaves the latest N groups unfinished: lower N, and wait for 0 after the last "
         "copy, or commit a group in every round, even an empty one"},
    [UNWAITED_BY_OTHER] = {"no-barrier", "no barrier follows that thread's wait",
                           "a thread waits only for its own copies: put __syncthreads() after the wait"},
    [UNWAITED_PHASE] =
        {"phase", "it has not waited for the phase or stage that tracks the copy",
         "wait on the copy's barrier or pipeline first; a barrier's parity flips with each phase"},
    [UNWAITED_BYTES] = {"bytes", "its barrier expects fewer bytes than are copied",
                        "give expect_tx the bytes of all the copies in that phase"},
};

// Another launch or instantiation of the kernel makes the same mistake.
static bool repeats_earlier(const Report *report, const Hazard *hazard) {
    FOR_EACH_HAZARD(report, other, HAZARD_UNWAITED) {
        if (other == hazard) break;
        if (other->launch->kernel->pattern == hazard->launch->kernel->pattern) return true;
    }
    return false;
}

void check_async_copy_unwaited(Report *report) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_UNWAITED) {
        const Access *use = &hazard->first;
        const Access *copy = &hazard->second;
        const LaunchFact *launch = hazard->launch;
        if (repeats_earlier(report, hazard)) continue;
        const bool is_source = copy->kind == ACCESS_READ;
        const char *starter = use->lane == copy->lane
                                  ? "its own"
                                  : say(report, "%s's", say_thread(report, launch, copy, false));
        Finding *finding = report_at(report, SEVERITY_WARNING, place_range(use->place),
                                     "%s %s %s while %s asynchronous copy may still be %s it: %s%s",
                                     say_thread(report, launch, use, false), say_verb(use->kind),
                                     say_element(report, use, &hazard->buffer), starter,
                                     is_source ? "reading" : "writing", PROBLEMS[hazard->unwaited].cause,
                                     say_assumptions(report, launch->assumptions, hazard->sizes));
        finding_relate(finding, place_range(copy->place), "the copy starts here");
        relate_callers(finding, use->place);
        relate_callers(finding, copy->place);
        relate_launch(report, finding, launch);
        finding_help(finding, "%s", PROBLEMS[hazard->unwaited].help);
        witness_set_hazard(report, finding, hazard);
        witness_set(finding, "copy", access_json(copy, &hazard->buffer));
        witness_set(finding, "access", access_json(use, &hazard->buffer));
        witness_set_text(finding, "problem", PROBLEMS[hazard->unwaited].name);
        witness_set_text(finding, "memory", memory_space_name(hazard->buffer.space));
    }
}
