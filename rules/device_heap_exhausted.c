// Device code with no loop allocates more than the heap holds.
#include "rules/support/families.h"

void check_device_heap_exhausted(Report *report) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_HEAP) {
        const HeapUse *use = &hazard->heap;
        if (use->loop || !heap_is_exceeded(use)) continue;
        Finding *finding =
            report_at(report, SEVERITY_ERROR, place_range(hazard->place),
                      "'%s' exhausts the device heap and returns null: %s, and the heap has %" PRId64,
                      use->allocator, say_heap_demand(report, use), use->heap_bytes.number);
        describe_heap_use(report, finding, hazard);
        finding_help(finding,
                     "%spass in a buffer from cudaMalloc, or raise the limit before the first launch with "
                     "cudaDeviceSetLimit(cudaLimitMallocHeapSize, bytes)",
                     use->is_freed ? "" : "free the blocks, ");
    }
}
