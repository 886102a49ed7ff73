// A cudaError_t is dropped.
#include "rules/support/report.h"

void check_unchecked_call(Report *report) {
    const GPtrArray *calls = report->facts->dropped_results;
    for (guint i = 0; i < calls->len; i++) {
        const IrNode *call = calls->pdata[i];
        const char *name = call->kind == IR_CALL ? call->function->name : "cudaLaunchKernel";
        Finding *finding =
            report_at(report, SEVERITY_WARNING, call->range, "the error that %s returns is dropped", name);
        finding_help(finding, "compare it with cudaSuccess, or cast it to void if it doesn't matter");
        witness_set_text(finding, "call", name);
    }
}
