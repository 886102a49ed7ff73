// `new` or `malloc` in a loop on the device.
#include "rules/support/families.h"

static void report_allocation(Report *report, const Hazard *hazard) {
    const HeapUse *use = &hazard->heap;
    const SourceRange range = place_range(hazard->place);
    Finding *finding = NULL;
    if (heap_is_exceeded(use))
        finding = report_at(
            report, SEVERITY_ERROR, range,
            "'%s' in a device loop exhausts the heap and returns null: %s, and the heap has %" PRId64,
            use->allocator, say_heap_demand(report, use), use->heap_bytes.number);
    else if (use->is_counted && !use->is_freed && use->heap_bytes.certainty == EXACT)
        finding =
            report_at(report, SEVERITY_WARNING, range, "'%s' in a device loop: %s, of a heap of %" PRId64,
                      use->allocator, say_heap_demand(report, use), use->heap_bytes.number);
    else
        finding = report_at(report, SEVERITY_WARNING, range, "'%s' in a device loop %s", use->allocator,
                            use->is_freed
                                ? "is slow, and returns null when the heap runs out"
                                : "takes more of the heap in every round, and returns null when it runs out");
    if (use->loop->range.file) finding_relate(finding, use->loop->range, "the loop is here");
    describe_heap_use(report, finding, hazard);
    finding_help(finding,
                 "allocate once before the loop, use a local array, or pass in a buffer from cudaMalloc");
}

void check_device_alloc_in_loop(Report *report) {
    // Of several launches, one that exhausts the heap is the one to show.
    for (int exceeded = 1; exceeded >= 0; exceeded--) {
        FOR_EACH_HAZARD(report, hazard, HAZARD_HEAP)
        if (hazard->heap.loop && heap_is_exceeded(&hazard->heap) == exceeded)
            report_allocation(report, hazard);
    }
}
