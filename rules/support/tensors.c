// What the rules on PyTorch's tensors share.
#include "rules/support/report.h"

const char *say_tensor(Report *report, const TensorFact *fact) {
    return fact->tensor ? say(report, "tensor '%s'", fact->tensor) : "a caller's tensor";
}

Finding *report_tensor(Report *report, Severity severity, const TensorFact *fact, const char *message) {
    // The pointer's place is the tensor's own, and leaves the launch to the rules on launches.
    const bool is_at_pointer = fact->problem == TENSOR_TAKEN_FOR_DENSE && fact->taken_at->range.file;
    const SourceRange work = place_range(fact->place);
    Finding *finding =
        report_at(report, severity, is_at_pointer ? fact->taken_at->range : work, "%s", message);
    if (is_at_pointer) finding_relate(finding, work, "'%s' is given the pointer here", fact->call);
    relate_callers(finding, fact->place);
    witness_set_text(finding, "function", fact->entry->name);
    witness_set_text(finding, "tensor", fact->tensor);
    witness_set(finding, "exported", json_boolean(fact->is_exported));
    return finding;
}
