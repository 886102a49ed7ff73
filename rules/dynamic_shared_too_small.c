// A launch gives less dynamic shared memory than the kernel touches.
#include "rules/support/families.h"

void check_dynamic_shared_too_small(Report *report) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_OVERRUN) {
        const LaunchFact *launch = hazard->launch;
        const int64_t given = launch->shared_bytes.number;
        if (!buffer_is_dynamic_shared(&hazard->buffer) || !launch->place.node ||
            amount_is(launch->shared_bytes, 0) || hazard->first.offset.number < 0)
            continue;
        // A switch over instantiations makes the same mistake in every case.
        if (launch->kernel->is_instantiation && is_reported(report, report->rule, place_range(hazard->place)))
            continue;
        const IrNode *argument = launch->place.node->children[LAUNCH_SHARED];
        Finding *finding = report_at(
            report, hazard->is_certain ? SEVERITY_ERROR : SEVERITY_WARNING, launch->place.node->range,
            "'%s' uses %s%s of dynamic shared memory, but this launch gives it %" PRId64 "%s",
            launch->kernel->name, hazard->needed_is_exact ? "" : "at least ",
            say_bytes(report, hazard->needed_bytes), given,
            say_assumptions(report, launch->assumptions, hazard->sizes));
        describe_dynamic_overrun(report, finding, hazard);
        bool is_certain = false;
        const char *bytes = say_needed_bytes(report, hazard, &is_certain);
        const bool counts_elements =
            hazard->first.bytes > 1 && saturating_product(given, hazard->first.bytes) == hazard->needed_bytes;
        if (counts_elements)
            finding_help(finding, "the size is in bytes, not elements: multiply it by sizeof(%s)",
                         hazard->first.type->name);
        else
            finding_help(finding,
                         "give the launch %s bytes, or keep the kernel's indices inside what it gives",
                         bytes);
        // Otherwise it may be the index that is wrong.
        if (is_certain && counts_elements && argument->range.file)
            finding_fix(finding, argument->range, "%s", bytes);
    }
}
