#include "driver/filter/gather.h"

#include "rules/repeats.h"

typedef struct {
    const Plan *plan;
    GHashTable *named_jobs; // Those that the user asked for, rather than includers of a header.
    GPtrArray *diagnostics;
} Gathering;

static void rename_place(Sources *sources, const Job *job, SourceRange *range) {
    if (!range->file) return;
    range->file = sources_name_from(sources, job->directory, range->file);

    // Clang counts a byte order mark in the first line's columns; an editor doesn't.
    const SourceText *text = range->line == 1 ? sources_text(sources, range->file, NULL) : NULL;
    uint32_t mark = text ? (uint32_t)(source_text_line(text, 1).start - text->bytes) : 0;
    if (range->column > mark) range->column -= mark;
    if (range->end_line == 1 && range->end_column > mark) range->end_column -= mark;
}

static void rename_places(Sources *sources, const Job *job, Finding *finding) {
    rename_place(sources, job, &finding->range);
    if (!finding->range.file) finding->range.file = job->name;
    for (guint i = 0; i < finding->related->len; i++)
        rename_place(sources, job, &g_array_index(finding->related, RelatedPlace, i).range);
    for (guint i = 0; i < finding->fix->len; i++)
        rename_place(sources, job, &g_array_index(finding->fix, FixEdit, i).range);
}

static bool touches(const Finding *finding, GHashTable *scope) {
    for (guint i = 0; i < finding->related->len; i++)
        if (g_hash_table_contains(scope, g_array_index(finding->related, RelatedPlace, i).range.file))
            return true;
    return g_hash_table_contains(scope, finding->range.file);
}

// A file that only stands in for a header has its other findings left out.
static bool was_asked_for(const Gathering *gathering, const Job *job, const Finding *finding) {
    if (g_hash_table_contains(gathering->named_jobs, job)) return true;
    for (guint i = 0; i < gathering->plan->inputs->len; i++) {
        const Input *input = gathering->plan->inputs->pdata[i];
        if (g_ptr_array_find(input->through, job, NULL) && touches(finding, input->scope)) return true;
    }
    return false;
}

static void add(Gathering *gathering, const Job *job, const json_t *json) {
    Finding *finding = finding_from_json(json);
    Sources *sources = gathering->plan->sources;
    rename_places(sources, job, finding);
    RuleChoice choice = job->settings->rules[finding->rule];
    if (choice.overrides_severity) finding->severity = choice.severity;
    if (choice.enabled && !settings_exclude(job->settings, sources_identity(sources, finding->range.file)) &&
        (was_asked_for(gathering, job, finding) ||
         (job->is_companion && json_is_true(json_object_get(json, "concerns_the_run")))))
        g_ptr_array_add(gathering->diagnostics, diagnostic_new(finding, job));
    else
        finding_free(finding);
}

static bool same_fix(const Finding *a, const Finding *b) {
    if (a->fix->len != b->fix->len) return false;
    for (guint i = 0; i < a->fix->len; i++)
        if (!g_str_equal(g_array_index(a->fix, FixEdit, i).text, g_array_index(b->fix, FixEdit, i).text))
            return false;
    return true;
}

// One job may report two things at one place, as in a macro's expansion. From two jobs or under two launches
// they are one thing.
static bool is_repeat(const Diagnostic *earlier, const Diagnostic *later) {
    const Finding *a = earlier->finding, *b = later->finding;
    return a->rule == b->rule && source_same_start(a->range, b->range) &&
           (earlier->origin != later->origin || finding_launch(a) || finding_launch(b) ||
            g_str_equal(a->message, b->message));
}

static bool add_via(GHashTable *vias, const Diagnostic *diagnostic) {
    SourceRange via = diagnostic_via(diagnostic);
    return g_hash_table_add(vias,
                            g_strdup_printf("%u %u %s", via.line, via.column, via.file ? via.file : ""));
}

// Takes the diagnostics out of `sorted`.
static GPtrArray *fold_repeats(GPtrArray *sorted) {
    GPtrArray *folded = g_ptr_array_new_with_free_func((GDestroyNotify)diagnostic_free);
    g_autoptr(GHashTable) vias = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Diagnostic *shown = NULL;
    for (guint i = 0; i < sorted->len; i++) {
        Diagnostic *diagnostic = sorted->pdata[i];
        if (!shown || !is_repeat(shown, diagnostic)) {
            shown = diagnostic;
            g_ptr_array_add(folded, shown);
            g_hash_table_remove_all(vias);
            add_via(vias, shown);
            continue;
        }
        if (!same_fix(shown->finding, diagnostic->finding)) g_array_set_size(shown->finding->fix, 0);
        if (add_via(vias, diagnostic))
            g_ptr_array_add(shown->repeats, diagnostic);
        else
            diagnostic_free(diagnostic);
    }
    return folded;
}

GPtrArray *gather_diagnostics(const Plan *plan, const GPtrArray *jobs) {
    g_autoptr(GHashTable) named_jobs = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < plan->inputs->len; i++)
        g_hash_table_add(named_jobs, ((Input *)plan->inputs->pdata[i])->own);
    g_autoptr(GPtrArray) diagnostics = g_ptr_array_new();
    Gathering gathering = {plan, named_jobs, diagnostics};
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        const json_t *findings = json_object_get(job->answer, "findings");
        for (size_t j = 0; j < json_array_size(findings); j++)
            add(&gathering, job, json_array_get(findings, j));
    }
    diagnostics_sort(diagnostics);
    return fold_repeats(diagnostics);
}
