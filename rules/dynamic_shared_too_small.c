// A launch gives less dynamic shared memory than the kernel touches.
#include "analyzer/ir/query.h"
#include "rules/support/families.h"
#include "rules/support/shared_size.h"

#include <string.h>

// Whether `bytes` can take the argument's place and lose none of the user's names.
static bool keeps_names(Span argument, const char *bytes) {
    g_autoptr(GArray) tokens = tokens_scan(bytes);
    const Span replacement = {&g_array_index(tokens, Token, 0),
                              &g_array_index(tokens, Token, tokens->len - 1)};
    for (const Token *at = argument.first; at != argument.end; at++)
        if (token_is_name(at) && !span_find(replacement, at->text)) return false;
    return span_length(argument) && token_is(argument.first - 1, ",") && token_is(argument.end, ", ) >");
}

static const IrVariable *local_in(const IrNode *value) {
    value = ir_without_conversions(value);
    return value->kind == IR_LOAD && ir_is_local(value->children[0]) ? value->children[0]->variable : NULL;
}

// If the launch's size is a local declared as `size = count`, and neither ever changes: the text of `count`.
static const char *copied_count(Written *written, const IrNode *launch) {
    const WrittenFunction *host = written_caller(written, launch);
    const IrNode *argument = launch->children[LAUNCH_SHARED];
    const IrVariable *size = local_in(argument);
    if (!size || !written_token(written, argument->range, size->name)) return NULL;
    const IrNode *value = written_only_setter(host, size);
    const Token *name = written_token(written, size->range, size->name);
    if (!value || !name || !token_is(name + 1, "=") || !token_is(name + 3, "; ,")) return NULL;
    const IrVariable *count = local_in(value);
    const bool is_steady =
        count ? count->type->is_const || written_only_setter(host, count) : value->kind == IR_INTEGER;
    return is_steady ? name[2].text : NULL;
}

// `bytes` is the size that is needed, as "count * sizeof(T)".
static void fix_size(Report *report, Written *written, Finding *finding, const IrNode *launch,
                     const char *bytes) {
    const SourceRange range = launch->children[LAUNCH_SHARED]->range;
    const Span argument = written_span(written, range);
    const char *count = copied_count(written, launch);
    if (keeps_names(argument, bytes))
        finding_fix(finding, range, "%s", bytes);
    else if (count && g_str_has_prefix(bytes, say(report, "%s * sizeof(", count)))
        finding_fix(finding, range, "%s%s", argument.first->text, bytes + strlen(count));
}

void check_dynamic_shared_too_small(Report *report) {
    Written *written = report->written;
    FOR_EACH_HAZARD(report, hazard, HAZARD_OVERRUN) {
        const LaunchFact *launch = hazard->launch;
        const int64_t given = launch->shared_bytes.number;
        if (!buffer_is_dynamic_shared(&hazard->buffer) || !launch->place.node ||
            amount_is(launch->shared_bytes, 0) || hazard->first.offset.number < 0)
            continue;
        // A switch over instantiations makes the same mistake in every case.
        if (launch->kernel->is_instantiation && is_reported(report, report->rule, place_range(hazard->place)))
            continue;
        Finding *finding = report_at(
            report, hazard->is_certain ? SEVERITY_ERROR : SEVERITY_WARNING, launch->place.node->range,
            "'%s' uses %s%s of dynamic shared memory, but this launch gives it %" PRId64 "%s",
            launch->kernel->name, hazard->needed_is_exact ? "" : "at least ",
            say_bytes(report, hazard->needed_bytes), given,
            say_assumptions(report, launch->assumptions, hazard->sizes));
        describe_dynamic_overrun(report, finding, hazard);
        const char *bytes = say_shared_size(report, written, finding, hazard);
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
        if (bytes && counts_elements) fix_size(report, written, finding, launch->place.node, bytes);
    }
}
