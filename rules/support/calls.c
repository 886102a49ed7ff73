// Helpers for the rules on runtime calls.
#include "rules/support/families.h"

#include <string.h>

bool misuses_symbol(const BufferUse *use) {
    return use->is_no_symbol || (use->buffer.provenance.variable && space_is_device(use->buffer.space) &&
                                 (use->is_symbol_pointer || !use->is_symbol_operand));
}

void fix_call_name(Report *report, Finding *finding, const IrNode *call, const char *name) {
    if (call->kind != IR_CALL) return;
    g_autofree char *text = ir_text(report->facts->program, call->range);
    const size_t length = strlen(call->function->name);
    if (!text || strncmp(text, call->function->name, length) != 0 || text[length] != '(' || call->in_macro)
        return;
    SourceRange range = call->range;
    range.end_line = range.line;
    range.end_column = range.column + (uint32_t)length;
    finding_fix(finding, range, "%s", name);
}
