// Nothing asks whether a launch succeeded.
#include "rules/support/report.h"

void check_unchecked_launch(Report *report) {
    const GPtrArray *launches = report->facts->unchecked_launches;
    for (guint i = 0; i < launches->len; i++) {
        const LaunchFact *launch = launches->pdata[i];
        Finding *finding = report_at(report, SEVERITY_WARNING, launch->place.node->range,
                                     "nothing checks whether '%s' was launched", launch->kernel->name);
        finding_help(finding, "check the result of cudaGetLastError() after the launch");
        witness_set_text(finding, "call", launch->kernel->name);
    }
}
