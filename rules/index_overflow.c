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
    const char *when = say_assumptions(report, hazard->inputs, UINT32_MAX);
    if (overflow->op == OP_CONVERT)
        return report_at(report, severity, range,
                         "%" PRId64 " doesn't fit in '%s', and is used as an index or a size%s",
                         overflow->left, type, when);
    return report_at(report, severity, range,
                     "%" PRId64 " %s %" PRId64 " overflows '%s', and is used as an index or a size%s",
                     overflow->left, ir_operator_text(overflow->op), overflow->right, type, when);
}

static void report_hazard(Report *report, const Hazard *hazard) {
    const Suspicion *overflow = &hazard->overflow;
    Finding *finding = report_overflow(report, hazard);
    if (hazard->use && hazard->use->range.file)
        finding_relate(finding, hazard->use->range, "the result is used here");
    relate_callers(finding, hazard->place);
    if (hazard->buffer.provenance.allocated.node) relate_origin(report, finding, &hazard->buffer);
    relate_launch(report, finding, hazard->launch);
    fix_overflow(report, finding, hazard);
    finding_help(finding,
                 overflow->op == OP_CONVERT
                     ? "keep it in a 64-bit type, such as size_t"
                     : "widen the first operand before the operation, as in (size_t)a %s b",
                 ir_operator_text(overflow->op));
    witness_set_hazard(report, finding, hazard);
    witness_set_assumptions(report, finding, hazard->inputs, UINT32_MAX);
    witness_set_text(finding, "operator",
                     overflow->op == OP_CONVERT ? "narrow" : ir_operator_text(overflow->op));
    witness_set(finding, "signed", json_boolean(overflow->type->is_signed));
    if (overflow->kind != SUSPECT_OVERFLOW) return;
    witness_set_number(finding, "left", overflow->left);
    if (overflow->op != OP_CONVERT) witness_set_number(finding, "right", overflow->right);
}

typedef enum { FOR_SIZES_IN_CODE, FOR_LARGE_SIZES, FOR_NO_KNOWN_SIZES, GROUNDS } Ground;

static Ground ground_of(const Hazard *hazard) {
    if (hazard->overflow.kind != SUSPECT_OVERFLOW) return FOR_NO_KNOWN_SIZES;
    return hazard->inputs.count ? FOR_LARGE_SIZES : FOR_SIZES_IN_CODE;
}

// A function that does its sizes in 32 bits does so throughout, and one finding says it. A narrowing is a
// slip of its own.
static bool is_news(const Report *report, const Hazard *hazard, GHashTable *told) {
    const Suspicion *overflow = &hazard->overflow;
    if (ground_of(hazard) == FOR_SIZES_IN_CODE) return true;
    if (is_reported(report, report->rule, place_range(hazard->place)) ||
        is_reported(report, report->rule, hazard->use->range))
        return false;
    return (ground_of(hazard) == FOR_LARGE_SIZES && overflow->op == OP_CONVERT) ||
           !g_hash_table_contains(told, overflow->function);
}

void check_index_overflow(Report *report) {
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (Ground ground = 0; ground < GROUNDS; ground++) {
        FOR_EACH_HAZARD(report, hazard, HAZARD_OVERFLOW) {
            if (ground_of(hazard) != ground || !is_news(report, hazard, told)) continue;
            g_hash_table_add(told, (void *)hazard->overflow.function);
            report_hazard(report, hazard);
        }
    }
}
