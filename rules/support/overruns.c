// Overruns, which several rules share out between them by their likeliest cause.
#include "rules/support/families.h"

void describe_dynamic_overrun(Report *report, Finding *finding, const Hazard *hazard) {
    const Access *access = &hazard->first;
    finding_relate(finding, place_range(access->place), "%s %s %s here",
                   say_thread(report, hazard->launch, access, false), say_verb(access->kind),
                   say_element(report, access, &hazard->buffer));
    relate_origin(report, finding, &hazard->buffer);
    relate_callers(finding, hazard->launch->place);
    witness_set_hazard(report, finding, hazard);
    witness_set(finding, "access", access_json(access, &hazard->buffer));
    witness_set_number(finding, "needed_bytes", MAX(hazard->needed_bytes, access->bytes));
}

bool blames_allocation(const Hazard *hazard) {
    // The proportions tell the cause, and the smallest case has none.
    if (hazard->as_found) hazard = hazard->as_found;
    const int64_t size = hazard->buffer.size.number;
    const int64_t element = MAX(hazard->first.bytes, 1);
    if (hazard->is_surplus || !hazard->buffer.provenance.allocator ||
        hazard->buffer.size.certainty == UNKNOWN || size <= 0 || hazard->first.offset.number < 0 ||
        hazard->buffer.space == SPACE_DEVICE_HEAP)
        return false;
    // Less than one block too far is what a missing guard does.
    const bool is_far =
        hazard->needed_bytes - size > saturating_product(amounts_product(hazard->launch->block), element) &&
        hazard->needed_bytes / 2 >= size;
    return size % element != 0 ||
           (element > 1 && saturating_product(size, element) == hazard->needed_bytes) ||
           (is_far && hazard->needed_bytes / 64 < size);
}
