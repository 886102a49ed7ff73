#include "driver/filter/suppress.h"

#include "driver/error.h"
#include "driver/filter/comments.h"
#include "rules/rule.h"

#include <fnmatch.h>

typedef struct {
    Sources *sources;
    GHashTable *by_file; // From a file's name to its read_suppressions.
} Suppressor;

static void warn_if_wrong(const char *file, const Suppression *suppression) {
    bool matched[RULE_COUNT];
    g_autoptr(GError) error = NULL;
    if (!suppression->glob)
        fail(&error, "this comment silences nothing; write 'cudalint: ignore[RULE]'");
    else
        rules_matching(suppression->glob, matched, &error);
    if (error) tell("warning", "%s:%u: %s", file, suppression->range.line, error->message);
}

static GArray *suppressions_in(Suppressor *suppressor, const char *file) {
    GArray *suppressions = g_hash_table_lookup(suppressor->by_file, file);
    if (suppressions) return suppressions;
    suppressions = read_suppressions(sources_text(suppressor->sources, file, NULL));
    for (guint i = 0; i < suppressions->len; i++)
        warn_if_wrong(file, &g_array_index(suppressions, Suppression, i));
    g_hash_table_insert(suppressor->by_file, (char *)file, suppressions);
    return suppressions;
}

static bool is_not_silenced(Diagnostic *diagnostic, void *suppressor) {
    const Finding *finding = diagnostic->finding;
    GArray *suppressions = suppressions_in(suppressor, finding->range.file);
    bool silenced = false;
    for (guint i = 0; i < suppressions->len; i++) {
        Suppression *suppression = &g_array_index(suppressions, Suppression, i);
        bool covers = suppression->whole_file || (suppression->first_line <= finding->range.line &&
                                                  finding->range.line <= suppression->last_line);
        if (covers && suppression->glob && fnmatch(suppression->glob, rule_name(finding->rule), 0) == 0)
            silenced = suppression->used = true;
    }
    return !silenced;
}

// A comment for a rule that is switched off has had no chance to be used.
static bool is_unused(const Suppression *suppression, const Settings *settings) {
    bool matched[RULE_COUNT];
    if (suppression->used) return false;
    if (!suppression->glob || !rules_matching(suppression->glob, matched, NULL)) return true;
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        if (matched[rule] && settings->rules[rule].enabled) return true;
    return false;
}

static void add_unused(GPtrArray *diagnostics, Suppressor *suppressor, const Input *input) {
    const Job *job = input_job(input);
    const GArray *suppressions = suppressions_in(suppressor, input->name);
    for (guint i = 0; i < suppressions->len && job_status(job) == STATUS_COMPLETE; i++) {
        const Suppression *suppression = &g_array_index(suppressions, Suppression, i);
        if (!is_unused(suppression, job->settings)) continue;
        SourceRange range = suppression->range;
        range.file = input->name;
        char *message = g_strdup_printf("'%s' silences no finding here",
                                        suppression->glob ? suppression->glob : "ignore");
        Finding *finding = finding_new(RULE_unused_suppression, SEVERITY_WARNING, range, message);
        finding_help(finding, "remove it from the comment, or remove the comment");
        g_ptr_array_add(diagnostics, diagnostic_new(finding, job, suppressor->sources));
    }
}

unsigned apply_suppressions(GPtrArray *diagnostics, const Plan *plan, bool report_unused) {
    g_autoptr(GHashTable) by_file = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    Suppressor suppressor = {plan->sources, by_file};
    for (guint i = 0; i < plan->inputs->len; i++)
        suppressions_in(&suppressor, ((Input *)plan->inputs->pdata[i])->name);

    unsigned before = diagnostics->len;
    diagnostics_filter(diagnostics, is_not_silenced, &suppressor);
    unsigned silenced = before - diagnostics->len;
    for (guint i = 0; i < plan->inputs->len && report_unused; i++)
        add_unused(diagnostics, &suppressor, plan->inputs->pdata[i]);
    diagnostics_sort(diagnostics);
    return silenced;
}
