// A launch gives less dynamic shared memory than the kernel touches.
#include "rules/support/families.h"
#include "rules/support/shared_size.h"

// Whether `bytes` can take the argument's place and lose none of the user's names.
static bool keeps_names(Span argument, const char *bytes) {
    g_autoptr(GArray) tokens = tokens_scan(bytes);
    const Span replacement = {&g_array_index(tokens, Token, 0),
                              &g_array_index(tokens, Token, tokens->len - 1)};
    for (const Token *at = argument.first; at != argument.end; at++)
        if (token_is_name(at) && !span_find(replacement, at->text)) return false;
    return span_length(argument) && token_is(argument.first - 1, ",") && token_is(argument.end, ", ) >");
}

void check_dynamic_shared_too_small(Report *report) {
    g_autoptr(Written) written = written_new(report->facts->program);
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
        const char *bytes = say_shared_size(report, written, hazard);
        const bool counts_elements =
            hazard->first.bytes > 1 && saturating_product(given, hazard->first.bytes) == hazard->needed_bytes;
        if (counts_elements && bytes)
            finding_help(finding, "the size is in bytes, not elements: write %s", bytes);
        else if (counts_elements)
            finding_help(finding,
                         "the size is in bytes, not elements: multiply it by the size of an element");
        else
            finding_help(finding,
                         "give the launch %s bytes, or keep the kernel's indices inside what it gives",
                         bytes ? bytes : "more");
        // Otherwise it may be the index that is wrong.
        if (bytes && counts_elements && keeps_names(written_span(written, argument->range), bytes))
            finding_fix(finding, argument->range, "%s", bytes);
    }
}
