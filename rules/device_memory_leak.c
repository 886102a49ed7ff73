// CUDA memory is never released, and nothing points to it any more.
#include "rules/support/report.h"

void check_device_memory_leak(Report *report) {
    FOR_EACH_FACT(Buffer, buffer, report->facts->leaks) {
        const Provenance *provenance = &buffer->provenance;
        Finding *finding =
            report_at(report, SEVERITY_WARNING, place_range(provenance->allocated),
                      "%s from %s is never released", say_buffer(report, buffer), provenance->allocator);
        relate_callers(finding, provenance->allocated);
        finding_help(finding, "call %s on every path, or give it to an object whose destructor does",
                     provenance->family == FAMILY_PINNED ? "cudaFreeHost" : "cudaFree");
        witness_set_text(finding, "allocator", provenance->allocator);
        witness_set_amount(finding, "bytes", buffer->size);
    }
}
