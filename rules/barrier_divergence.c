// A barrier that only some of a block's threads reach.
#include "rules/support/report.h"

static void report_absent_block(Report *report, const Hazard *hazard) {
    const LaunchFact *launch = hazard->launch;
    Finding *finding = report_at(report, SEVERITY_WARNING, place_range(hazard->place),
                                 "block %s waits here for the whole grid, but block %s doesn't come%s",
                                 say_index(report, hazard->first.block, launch->grid),
                                 say_index(report, hazard->barrier.absent_block, launch->grid),
                                 say_assumptions(report, launch->assumptions, hazard->sizes));
    relate_callers(finding, hazard->place);
    relate_launch(report, finding, launch);
    finding_help(finding, "every block must pass the grid's barrier equally often: guard the work, not the "
                          "barrier, and let no block return before it");
    witness_set_hazard(report, finding, hazard);
    witness_set(finding, "block", triple_json(hazard->first.block));
    witness_set(finding, "absent_block", triple_json(hazard->barrier.absent_block));
}

void check_barrier_divergence(Report *report) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_BARRIER) {
        const BarrierHazard *barrier = &hazard->barrier;
        const LaunchFact *launch = hazard->launch;
        if (barrier->is_of_grid) {
            report_absent_block(report, hazard);
            continue;
        }
        if (barrier->branch && is_reported(report, report->rule, barrier->branch->range)) continue;
        const SourceRange range = place_range(hazard->place);
        Finding *finding = barrier->arriving
                               ? report_at(report, SEVERITY_WARNING, range,
                                           "only %u of %" PRId64
                                           " threads reach this barrier: %s does, but thread %s doesn't%s",
                                           barrier->arriving, amounts_product(launch->block),
                                           say_thread(report, launch, &hazard->first, true),
                                           say_index(report, barrier->absent_thread, launch->block),
                                           say_assumptions(report, launch->assumptions, hazard->sizes))
                               : report_at(report, SEVERITY_WARNING, range,
                                           "whether a thread reaches this barrier depends on its own data");
        if (barrier->branch && barrier->branch->range.file)
            finding_relate(finding, barrier->branch->range, "the threads part here");
        relate_callers(finding, hazard->place);
        relate_launch(report, finding, launch);
        finding_help(finding,
                     "move the barrier out of the condition, and guard the work on either side of it");
        witness_set_hazard(report, finding, hazard);
        witness_set(finding, "block", triple_json(hazard->first.block));
        if (!barrier->arriving) continue;
        witness_set_number(finding, "arriving", barrier->arriving);
        witness_set(finding, "arriving_thread", triple_json(hazard->first.thread));
        witness_set(finding, "absent_thread", triple_json(barrier->absent_thread));
    }
}
