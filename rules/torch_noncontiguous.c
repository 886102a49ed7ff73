// A caller's tensor that is indexed through its raw pointer, as if it were dense.
#include "rules/support/report.h"

void check_torch_noncontiguous(Report *report) {
    FOR_EACH_FACT(TensorFact, fact, report->facts->tensors) {
        if (fact->problem != TENSOR_TAKEN_FOR_DENSE) continue;
        Finding *finding = report_tensor(
            report, SEVERITY_NOTE, fact,
            say(report, "'%s' indexes %s as if it were contiguous, which a slice or a transpose is not",
                fact->call, say_tensor(report, fact)));
        finding_help(finding, "add 'TORCH_CHECK(%s.is_contiguous());', or pass its strides to the kernel",
                     fact->tensor ? fact->tensor : "tensor");
    }
}
