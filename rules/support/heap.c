// The arithmetic of the device heap.
#include "rules/support/families.h"

// Blocks that are freed are live only in the threads that are resident at once.
static int64_t live_blocks(const HeapUse *use) {
    return use->is_freed ? MIN(use->threads, RESIDENT_THREADS) : use->blocks;
}

// The bytes that a device allocation needs at once.
static int64_t heap_bytes_needed(const HeapUse *use) {
    return MIN(saturating_product(live_blocks(use), use->bytes.number), INT64_MAX / 2) + use->earlier_bytes;
}

bool heap_is_exceeded(const HeapUse *use) {
    return use->is_counted && use->heap_bytes.certainty == EXACT &&
           heap_bytes_needed(use) > use->heap_bytes.number;
}

static int64_t rounds_of(const HeapUse *use) {
    return MAX(use->blocks / use->threads, 1);
}

const char *say_heap_demand(Report *report, const HeapUse *use) {
    const int64_t threads = use->is_freed ? live_blocks(use) : use->threads;
    const char *text = say(report, "%" PRId64 " thread%s x ", threads, threads == 1 ? "" : "s");
    if (use->loop && !use->is_freed) text = say(report, "%s%" PRId64 " rounds x ", text, rounds_of(use));
    text = say(report, "%s%s", text, say_bytes(report, use->bytes.number));
    if (use->earlier_bytes)
        text = say(report, "%s, with what %" PRId64 " earlier launches left,", text, use->launches - 1);
    return say(report, "%s is %s", text, say_bytes(report, heap_bytes_needed(use)));
}

void describe_heap_use(Report *report, Finding *finding, const Hazard *hazard) {
    const HeapUse *use = &hazard->heap;
    relate_callers(finding, hazard->place);
    relate_launch(report, finding, hazard->launch);
    witness_set_hazard(report, finding, hazard);
    witness_set_text(finding, "allocator", use->allocator);
    witness_set_element(finding, use->element);
    witness_set_amount(finding, "bytes", use->bytes);
    witness_set_number(finding, "threads", use->threads);
    witness_set_number(finding, "rounds", rounds_of(use));
    witness_set_number(finding, "launches", use->launches);
    witness_set(finding, "freed", json_boolean(use->is_freed));
    witness_set_amount(finding, "heap_bytes", use->heap_bytes);
    witness_set(finding, "exceeds", json_boolean(heap_is_exceeded(use)));
}
