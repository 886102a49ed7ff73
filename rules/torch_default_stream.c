// Work on a caller's tensors that is put on the default stream, and not on PyTorch's current one.
#include "rules/support/report.h"

void check_torch_default_stream(Report *report) {
    FOR_EACH_FACT(TensorFact, fact, report->facts->tensors) {
        if (fact->problem != TENSOR_ON_DEFAULT_STREAM) continue;
        Finding *finding = report_tensor(
            report, SEVERITY_WARNING, fact,
            say(report, "'%s' uses %s on the default stream, which doesn't wait for PyTorch's current one",
                fact->call, say_tensor(report, fact)));
        finding_help(finding, fact->launch
                                  ? "launch on at::cuda::getCurrentCUDAStream(), the fourth value in <<<>>>"
                                  : "use the call's Async form, on at::cuda::getCurrentCUDAStream()");
        witness_set_text(finding, "stream", stream_kind_name(fact->stream));
    }
}
