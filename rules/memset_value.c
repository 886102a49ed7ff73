// A memset is given a value that isn't one byte.
#include "rules/support/report.h"

// An integer that repeats one byte, such as 0x3f3f3f3f, fills as it reads, unless the elements are wider.
static bool fills_as_written(const Fill *fill) {
    if (fill->is_real) return fill->number == 0;
    const uint32_t bits = (uint32_t)(int64_t)fill->number;
    const bool has_short_elements =
        !fill->element || fill->element->size <= 2 || ir_is_aggregate(fill->element);
    return (fill->number >= INT8_MIN && fill->number <= UINT8_MAX) ||
           bits == (bits & UINT8_MAX) * 0x01010101U ||
           (has_short_elements && bits == (bits & UINT8_MAX) * 0x0101U);
}

void check_memset_value(Report *report) {
    FOR_EACH_FACT(Fill, fill, report->facts->fills) {
        if (fills_as_written(fill)) continue;
        const char *value = say(report, fill->is_real ? "%g" : "%.0f", fill->number);
        const unsigned byte =
            fill->number > INT32_MIN - 1.0 && fill->number <= UINT32_MAX ? (uint8_t)(int64_t)fill->number : 0;
        Finding *finding = report_at(report, SEVERITY_WARNING, place_range(fill->actor.place),
                                     "%s sets bytes, so it can't fill with %s: every byte becomes 0x%02x",
                                     fill->actor.call, value, byte);
        relate_callers(finding, fill->actor.place);
        finding_help(finding, "fill the buffer with a kernel or thrust::fill");
        witness_set_text(finding, "call", fill->actor.call);
        witness_set_text(finding, "value", value);
        witness_set_element(finding, fill->element);
        witness_set_amount(finding, "bytes", fill->bytes);
    }
}
