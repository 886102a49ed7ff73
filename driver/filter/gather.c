#include "driver/filter/gather.h"

#include "driver/files.h"
#include "rules/cross_file.h"

typedef struct {
    const Plan *plan;
    GHashTable *named_jobs; // Those that the user asked for, rather than includers of a header.
    GPtrArray *diagnostics;
} Gathering;

static void rename_place(Sources *sources, const Job *job, SourceRange *range) {
    if (!range->file) return;
    g_autofree char *path = path_absolute(job->directory, range->file);
    range->file = sources_name(sources, path);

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

static void add(Gathering *gathering, const Job *job, Finding *finding) {
    Sources *sources = gathering->plan->sources;
    rename_places(sources, job, finding);
    RuleChoice choice = job->settings->rules[finding->rule];
    if (choice.overrides_severity) finding->severity = choice.severity;
    if (choice.enabled && !settings_exclude(job->settings, path_identity(finding->range.file)) &&
        was_asked_for(gathering, job, finding))
        g_ptr_array_add(gathering->diagnostics, diagnostic_new(finding, job, sources));
    else
        finding_free(finding);
}

// A finding across files belongs to the job that has its launch.
static const Job *launching_job(const Finding *finding, const GPtrArray *jobs) {
    const char *path =
        json_string_value(json_object_get(json_object_get(finding->witness, "launch"), "file"));
    for (guint i = 0; i < jobs->len; i++)
        if (g_strcmp0(((const Job *)jobs->pdata[i])->path, path) == 0) return jobs->pdata[i];
    return jobs->pdata[0];
}

static void add_across_files(Gathering *gathering, const GPtrArray *jobs) {
    json_auto_t *summaries = json_array();
    for (guint i = 0; i < jobs->len; i++) {
        json_t *summary = json_object_get(((const Job *)jobs->pdata[i])->answer, "summary");
        if (json_is_object(summary)) json_array_append(summaries, summary);
    }
    g_autoptr(GPtrArray) findings = g_ptr_array_new();
    cross_file_check(summaries, findings);
    for (guint i = 0; i < findings->len; i++)
        add(gathering, launching_job(findings->pdata[i], jobs), findings->pdata[i]);
}

static bool same_fix(const Finding *a, const Finding *b) {
    if (a->fix->len != b->fix->len) return false;
    for (guint i = 0; i < a->fix->len; i++)
        if (!g_str_equal(g_array_index(a->fix, FixEdit, i).text, g_array_index(b->fix, FixEdit, i).text))
            return false;
    return true;
}

// One job may report two things at one place, as in a macro's expansion. From two jobs they are one thing.
static bool is_no_repeat(Diagnostic *diagnostic, void *last_kept) {
    Diagnostic **last = last_kept;
    Finding *earlier = *last ? (*last)->finding : NULL;
    const Finding *finding = diagnostic->finding;
    if (earlier && earlier->rule == finding->rule && source_same_start(earlier->range, finding->range) &&
        ((*last)->origin != diagnostic->origin || g_str_equal(earlier->message, finding->message))) {
        if (!same_fix(earlier, finding)) g_array_set_size(earlier->fix, 0);
        return false;
    }
    *last = diagnostic;
    return true;
}

GPtrArray *gather_diagnostics(const Plan *plan, const GPtrArray *jobs) {
    g_autoptr(GHashTable) named_jobs = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < plan->inputs->len; i++)
        g_hash_table_add(named_jobs, ((Input *)plan->inputs->pdata[i])->own);
    Gathering gathering = {plan, named_jobs, g_ptr_array_new_with_free_func((GDestroyNotify)diagnostic_free)};
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        const json_t *findings = json_object_get(job->answer, "findings");
        for (size_t j = 0; j < json_array_size(findings); j++)
            add(&gathering, job, finding_from_json(json_array_get(findings, j)));
    }
    add_across_files(&gathering, jobs);
    diagnostics_sort(gathering.diagnostics);
    Diagnostic *last_kept = NULL;
    diagnostics_filter(gathering.diagnostics, is_no_repeat, &last_kept);
    return gathering.diagnostics;
}
