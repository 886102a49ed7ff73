// The host's runtime calls are given a block of the device heap.
#include "rules/support/report.h"

void check_device_heap_host_api(Report *report) {
    FOR_EACH_FACT(BufferUse, use, report->facts->uses) {
        if (use->buffer.space != SPACE_DEVICE_HEAP || !use->actor.model || !use->actor.model->is_runtime)
            continue;
        const Provenance *provenance = &use->buffer.provenance;
        // The documentation forbids all of these calls, but some drivers let a memset through.
        Finding *finding = report_at(
            report, use->actor.kind == ACTOR_FILL ? SEVERITY_WARNING : SEVERITY_ERROR,
            place_range(use->actor.place), "%s can't use memory that device code allocated with '%s'",
            use->actor.call, provenance->allocator);
        relate_origin(report, finding, &use->buffer);
        relate_callers(finding, use->actor.place);
        finding_help(
            finding,
            use->actor.kind == ACTOR_RELEASE
                ? "release it in a kernel, or allocate it on the host with cudaMalloc"
                : "have a kernel copy it to or from a buffer from cudaMalloc, or allocate it that way");
        witness_set_producer(report, finding, &use->buffer);
        witness_set_text(finding, "allocator", provenance->allocator);
        witness_set_element(finding, provenance->element ? provenance->element : use->type);
        witness_set_amount(finding, "bytes", use->buffer.size);
        witness_set_text(finding, "call", use->actor.call);
    }
}
