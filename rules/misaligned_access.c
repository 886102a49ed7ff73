// A vector, atomic or asynchronous access at an address that is no multiple of its size.
#include "rules/support/report.h"

void check_misaligned_access(Report *report) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_MISALIGNED) {
        const Access *access = &hazard->first;
        const Buffer *buffer = &hazard->buffer;
        // One offset that is wrong spoils every access that follows from it.
        if (is_reported(report, report->rule, place_range(hazard->launch->place))) continue;
        Finding *finding = report_at(
            report, hazard->is_certain ? SEVERITY_ERROR : SEVERITY_WARNING, place_range(access->place),
            "%s %s %s at byte %" PRId64 " of %s, which is no multiple of %" PRId64 "%s",
            say_thread(report, hazard->launch, access, !space_is_private(buffer->space)),
            say_verb(access->kind), say_bytes(report, access->bytes), access->offset.number,
            say_buffer(report, buffer), access->bytes,
            say_assumptions(report, hazard->launch->assumptions, hazard->sizes));
        relate_callers(finding, access->place);
        relate_launch(report, finding, hazard->launch);
        finding_help(finding, "pad the offset to a multiple of %s, or use narrower accesses where it is none",
                     say_bytes(report, access->bytes));
        witness_set_hazard(report, finding, hazard);
        witness_set(finding, "access", access_json(access, buffer));
        witness_set_text(finding, "memory", memory_space_name(buffer->space));
    }
}
