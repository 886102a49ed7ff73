// A kernel uses `extern __shared__` memory, and its launch gives none.
#include "rules/support/families.h"
#include "rules/support/shared_size.h"

// A size that is given by name is the user's to set, though it is 0 here.
static void fix_launch(Written *written, Finding *finding, const IrNode *launch, const char *bytes) {
    const IrNode *given = launch->children[LAUNCH_SHARED];
    SourceRange after_block = launch->children[LAUNCH_BLOCK]->range;
    after_block.line = after_block.end_line;
    after_block.column = after_block.end_column;
    if (written_token(written, given->range, "0") && !given->is_implicit)
        finding_fix(finding, given->range, "%s", bytes);
    else if (given->is_implicit && !launch->packed)
        finding_fix(finding, after_block, ", %s", bytes);
}

static void advise(Report *report, Finding *finding, const Hazard *hazard, const char *bytes) {
    const IrNode *launch = hazard->launch->place.node;
    const char *grid = say_source(report, launch->children[LAUNCH_GRID]);
    const char *block = say_source(report, launch->children[LAUNCH_BLOCK]);
    const char *amount = bytes ? say(report, ": %s", bytes) : "";
    if (!bytes && hazard->needed_is_exact)
        amount = say(report, "; with the sizes and types seen here it is %" PRId64, hazard->needed_bytes);
    if (launch->type->kind != TYPE_VOID)
        finding_help(finding, "pass the byte count as the launch's dynamic shared memory size%s", amount);
    else if (bytes && grid && block)
        finding_help(finding, "pass the byte count as the third launch argument: <<<%s, %s, %s>>>", grid,
                     block, bytes);
    else
        finding_help(finding, "pass the byte count as the third launch argument%s", amount);
}

void check_dynamic_shared_missing(Report *report) {
    Written *written = report->written;
    FOR_EACH_HAZARD(report, hazard, HAZARD_OVERRUN) {
        const LaunchFact *launch = hazard->launch;
        if (!buffer_is_dynamic_shared(&hazard->buffer) || !amount_is(launch->shared_bytes, 0)) continue;
        const IrNode *node = launch->place.node;
        Finding *finding = report_at(report, SEVERITY_ERROR, node->range,
                                     "'%s' uses dynamic shared memory, but this launch gives it 0 bytes",
                                     launch->kernel->name);
        describe_dynamic_overrun(report, finding, hazard);
        const char *bytes = say_shared_size(report, written, finding, hazard);
        advise(report, finding, hazard, bytes);
        if (bytes) fix_launch(written, finding, node, bytes);
    }
}
