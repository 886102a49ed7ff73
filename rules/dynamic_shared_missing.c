// A kernel uses `extern __shared__` memory, and its launch gives none.
#include "rules/support/families.h"

static void fix_launch(Finding *finding, const IrNode *launch, const char *bytes) {
    const IrNode *given = launch->children[LAUNCH_SHARED];
    SourceRange after_block = launch->children[LAUNCH_BLOCK]->range;
    after_block.line = after_block.end_line;
    after_block.column = after_block.end_column;
    if (!given->is_implicit && given->range.file)
        finding_fix(finding, given->range, "%s", bytes);
    else if (!launch->packed)
        finding_fix(finding, after_block, ", %s", bytes);
}

void check_dynamic_shared_missing(Report *report) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_OVERRUN) {
        const LaunchFact *launch = hazard->launch;
        if (!buffer_is_dynamic_shared(&hazard->buffer) || !amount_is(launch->shared_bytes, 0)) continue;
        const IrNode *node = launch->place.node;
        Finding *finding = report_at(report, SEVERITY_ERROR, node->range,
                                     "'%s' uses dynamic shared memory, but this launch gives it 0 bytes",
                                     launch->kernel->name);
        describe_dynamic_overrun(report, finding, hazard);
        bool is_certain = false;
        const char *bytes = say_needed_bytes(report, hazard, &is_certain);
        const char *grid = say_source(report, node->children[LAUNCH_GRID]);
        const char *block = say_source(report, node->children[LAUNCH_BLOCK]);
        if (node->type->kind != TYPE_VOID)
            finding_help(finding, "pass the byte count as the launch's dynamic shared memory size%s",
                         hazard->needed_is_exact ? say(report, ": %s", bytes) : "");
        else if (hazard->needed_is_exact && grid && block && !node->in_macro)
            finding_help(finding, "pass the byte count as the third launch argument: <<<%s, %s, %s>>>", grid,
                         block, bytes);
        else
            finding_help(finding,
                         "pass the byte count as the third launch argument: <<<grid, block, bytes>>>");
        if (is_certain) fix_launch(finding, node, bytes);
    }
}
