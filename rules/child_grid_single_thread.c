// A child grid of one thread reads threadIdx, perhaps expecting its parent's.
#include "rules/support/report.h"

void check_child_grid_single_thread(Report *report) {
    const GPtrArray *launches = report->facts->kernels.launches;
    for (guint i = 0; i < launches->len; i++) {
        const LaunchFact *launch = launches->pdata[i];
        bool is_single = launch->from_device && launch->reads_thread_index && launch->parent_threads > 1;
        for (int axis = 0; axis < 3; axis++)
            is_single &= amount_is(launch->grid[axis], 1) && amount_is(launch->block[axis], 1);
        if (!is_single) continue;
        Finding *finding =
            report_at(report, SEVERITY_NOTE, launch->place.node->range,
                      "'%s' is launched with one thread, so its threadIdx is always 0, and not its parent's",
                      launch->kernel->name);
        finding_relate(finding, launch->kernel->range, "'%s' reads threadIdx", launch->kernel->name);
        finding_help(finding, "pass the parent's index as an argument");
        witness_set(finding, "launch", launch_json(report->facts, launch));
        witness_set_number(finding, "parent_threads", launch->parent_threads);
    }
}
