#include "rules/check.h"

#include "rules/coverage.h"
#include "rules/repeats.h"
#include "rules/rule.h"
#include "rules/support/report.h"
#include "rules/support/written.h"

static void (*const CHECKS[])(Report *report) = {
#define RULE(id, name, severity, on) check_##id,
#include "rules/rules.def"
#undef RULE
};

CheckResult check_program(IrProgram *program, AnalysisOptions options) {
    Facts *facts = analyse_program(program, options);
    g_autoptr(GPtrArray) findings = g_ptr_array_new();
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(Written) written = written_new(program);
    PlaceIndex index = {places, 0};
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        CHECKS[rule](&(Report){facts, findings, rule, texts, &index, written});

    CheckResult result = {.findings = findings_without_repeats(findings),
                          .coverage = coverage_json(facts),
                          .host_paths = facts->paths,
                          .host_steps = facts->steps,
                          .kernel_runs = facts->kernels.runs,
                          .kernel_steps = facts->kernels.steps};
    facts_free(facts);
    return result;
}
