#include "rules/check.h"

#include "rules/cross_file.h"
#include "rules/rule.h"
#include "rules/support/report.h"

static void (*const CHECKS[])(Report *report) = {
#define RULE(id, name, severity, on) check_##id,
#include "rules/rules.def"
#undef RULE
};

// Two findings at one place have one cause, and the earlier rule is the nearer to it. A rule that is off by
// default, or a note, neither hides another nor is hidden.
static bool hides(const Finding *earlier, const Finding *later) {
    if (!source_same_start(earlier->range, later->range)) return false;
    return earlier->rule == later->rule ||
           (rule_is_on_by_default(later->rule) && earlier->severity != SEVERITY_NOTE &&
            later->severity != SEVERITY_NOTE);
}

static GPtrArray *without_repeats(GPtrArray *findings) {
    GPtrArray *kept = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    for (guint i = 0; i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        bool is_hidden = !finding->range.file;
        for (guint j = 0; j < kept->len && !is_hidden; j++) is_hidden = hides(kept->pdata[j], finding);
        if (is_hidden)
            finding_free(finding);
        else
            g_ptr_array_add(kept, finding);
    }
    return kept;
}

CheckResult check_program(IrProgram *program, AnalysisOptions options) {
    Facts *facts = analyse_program(program, options);
    g_autoptr(GPtrArray) findings = g_ptr_array_new();
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) CHECKS[rule](&(Report){facts, findings, rule, texts});

    CheckResult result = {.findings = without_repeats(findings),
                          .summary = cross_file_summary(facts),
                          .host_paths = facts->paths,
                          .host_steps = facts->steps,
                          .kernel_runs = facts->kernels.runs,
                          .kernel_steps = facts->kernels.steps};
    int seen = 0, analysed = 0;
    g_autoptr(GHashTable) patterns = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < program->kernels->len; i++) {
        IrFunction *pattern = ((const IrFunction *)program->kernels->pdata[i])->pattern;
        if (!g_hash_table_add(patterns, pattern)) continue;
        seen++;
        analysed += g_hash_table_contains(facts->kernels.finished, pattern);
    }
    result.coverage = json_pack("{s:i, s:i}", "kernels_seen", seen, "kernels_analysed", analysed);
    facts_free(facts);
    return result;
}
