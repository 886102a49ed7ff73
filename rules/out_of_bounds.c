// An access outside a buffer of known size.
#include "rules/support/families.h"
#include "rules/support/fixes.h"

static bool belongs_to_another_rule(const Report *report, const Hazard *hazard) {
    if (buffer_is_dynamic_shared(&hazard->buffer))
        return hazard->first.offset.number >= 0 || amount_is(hazard->buffer.size, 0);
    return is_reported(report, RULE_allocation_too_small, place_range(hazard->buffer.provenance.allocated)) &&
           (blames_allocation(hazard) || !hazard->buffer.provenance.allocated.callers[0]);
}

static const char *advice_for(const Hazard *hazard) {
    if (hazard->first.offset.number < 0) return "treat the first elements apart, or clamp the index";
    if (hazard->buffer.space == SPACE_SHARED || hazard->buffer.space == SPACE_LOCAL)
        return "make the array larger, or tighten the bound on the index";
    return "guard the access with the element count, as in 'if (i < n)', and check '<' against '<='";
}

static const char *say_where(Report *report, const Hazard *hazard) {
    if (hazard->is_surplus) return "past the data that the grid was rounded up from";
    if (hazard->first.offset.number < 0) return "before its start";
    return hazard->buffer.size.certainty == UNKNOWN
               ? "outside it"
               : say(report, "past its %s", say_bytes(report, hazard->buffer.size.number));
}

void check_out_of_bounds(Report *report) {
    report_collectives(report, true);
    FOR_EACH_HAZARD(report, hazard, HAZARD_OVERRUN) {
        if (belongs_to_another_rule(report, hazard)) continue;
        const Access *access = &hazard->first;
        const Buffer *buffer = &hazard->buffer;
        Finding *finding =
            report_at(report, hazard->is_certain ? SEVERITY_ERROR : SEVERITY_WARNING,
                      place_range(access->place), "%s %s %s, %s%s",
                      say_thread(report, hazard->launch, access,
                                 buffer->space != SPACE_SHARED && buffer->space != SPACE_LOCAL),
                      say_verb(access->kind), say_element(report, access, buffer), say_where(report, hazard),
                      say_assumptions(report, hazard->launch->assumptions, hazard->sizes));
        if (!hazard->is_surplus) relate_origin(report, finding, buffer);
        relate_callers(finding, access->place);
        relate_launch(report, finding, hazard->launch);
        finding_help(finding, "%s", advice_for(hazard));
        fix_overrun(report, finding, hazard);
        witness_set_hazard(report, finding, hazard);
        witness_set(finding, "access", access_json(access, buffer));
        witness_set_text(finding, "memory", memory_space_name(buffer->space));
        witness_set_amount(finding, "allocated_bytes", buffer->size);
    }
}
