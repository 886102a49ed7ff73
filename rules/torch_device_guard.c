// A launch on a caller's tensors, on whichever device happens to be current.
#include "rules/support/report.h"

void check_torch_device_guard(Report *report) {
    FOR_EACH_FACT(TensorFact, fact, report->facts->tensors) {
        if (fact->problem != TENSOR_ON_ANY_DEVICE) continue;
        // With the binding out of sight, it may hold the guard.
        const bool is_odd_one_out = report->facts->guards_device && fact->is_exported;
        Finding *finding = report_tensor(
            report, is_odd_one_out ? SEVERITY_WARNING : SEVERITY_NOTE, fact,
            say(report, "'%s' runs on the current device, but %s may be on another%s", fact->call,
                say_tensor(report, fact), is_odd_one_out ? "; other functions here set the device" : ""));
        finding_help(finding, "start '%s' with 'const c10::cuda::CUDAGuard guard(%s.device());'",
                     fact->entry->name, fact->tensor ? fact->tensor : "tensor");
    }
}
