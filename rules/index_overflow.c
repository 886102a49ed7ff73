// An index, an offset or a size that doesn't fit the 32 bits in which it is computed.
#include "rules/support/fixes.h"
#include "rules/support/report.h"

static Finding *report_overflow(Report *report, const Hazard *hazard) {
    const Suspicion *overflow = &hazard->overflow;
    const SourceRange range = place_range(hazard->place);
    const char *type = overflow->type->name;
    if (overflow->kind == SUSPECT_NARROWED)
        return report_at(report, SEVERITY_NOTE, range,
                         "a 64-bit size is narrowed to '%s' on its way to an index", type);
    if (overflow->kind == SUSPECT_WIDENED)
        return report_at(report, SEVERITY_NOTE, range,
                         "a product of run-time sizes is computed in '%s', and widened only afterwards",
                         type);
    const Severity severity = hazard->is_certain ? SEVERITY_ERROR : SEVERITY_WARNING;
    if (overflow->op == OP_CONVERT)
        return report_at(report, severity, range,
                         "%" PRId64 " doesn't fit in '%s', and is used as an index or a size", overflow->left,
                         type);
    return report_at(report, severity, range,
                     "%" PRId64 " %s %" PRId64 " overflows '%s', and is used as an index or a size",
                     overflow->left, ir_operator_text(overflow->op), overflow->right, type);
}

void check_index_overflow(Report *report) {
    g_autoptr(GHashTable) noted = g_hash_table_new(NULL, NULL);
    FOR_EACH_HAZARD(report, hazard, HAZARD_OVERFLOW) {
        const Suspicion *overflow = &hazard->overflow;
        // A function that does its sizes in 32 bits does so throughout, and one note says it.
        if (overflow->kind != SUSPECT_OVERFLOW && (!g_hash_table_add(noted, (void *)overflow->function) ||
                                                   is_reported(report, report->rule, hazard->use->range)))
            continue;
        Finding *finding = report_overflow(report, hazard);
        if (hazard->use && hazard->use->range.file)
            finding_relate(finding, hazard->use->range, "the result is used here");
        relate_callers(finding, hazard->place);
        relate_launch(report, finding, hazard->launch);
        fix_overflow(report, finding, hazard);
        finding_help(finding,
                     overflow->op == OP_CONVERT
                         ? "keep it in a 64-bit type, such as size_t"
                         : "widen the first operand before the operation, as in (size_t)a %s b",
                     ir_operator_text(overflow->op));
        witness_set_hazard(report, finding, hazard);
        witness_set_text(finding, "operator",
                         overflow->op == OP_CONVERT ? "narrow" : ir_operator_text(overflow->op));
        witness_set(finding, "signed", json_boolean(overflow->type->is_signed));
        if (overflow->kind != SUSPECT_OVERFLOW) continue;
        witness_set_number(finding, "left", overflow->left);
        if (overflow->op != OP_CONVERT) witness_set_number(finding, "right", overflow->right);
    }
}
