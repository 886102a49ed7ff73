#include "driver/filter/suppress.h"

#include "driver/coverage.h"
#include "driver/error.h"
#include "driver/filter/python_comments.h"
#include "rules/rule.h"

#include <fnmatch.h>

// The suppressions of one file.
typedef struct {
    GArray *all;         // Of Suppression.
    GHashTable *by_line; // From a line, or WHOLE_FILE, to a GPtrArray of those that cover it.
} Comments;

enum { WHOLE_FILE = 0 };

typedef struct {
    const Plan *plan;
    Sources *sources;
    GHashTable *by_file; // From a file's name to its Comments.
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

static void index_line(Comments *comments, uint32_t line, Suppression *suppression) {
    if (!g_hash_table_contains(comments->by_line, GUINT_TO_POINTER(line)))
        g_hash_table_insert(comments->by_line, GUINT_TO_POINTER(line), g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(comments->by_line, GUINT_TO_POINTER(line)), suppression);
}

static void comments_free(void *data) {
    Comments *comments = data;
    g_array_unref(comments->all);
    g_hash_table_unref(comments->by_line);
    g_free(comments);
}

static const Comments *comments_in(Suppressor *suppressor, const char *file) {
    Comments *comments = g_hash_table_lookup(suppressor->by_file, file);
    if (comments) return comments;
    comments = g_new(Comments, 1);
    const Job *job = g_hash_table_lookup(suppressor->plan->jobs, sources_identity(suppressor->sources, file));
    *comments =
        (Comments){job && job->embedded ? read_python_suppressions(job)
                                        : read_suppressions(sources_text(suppressor->sources, file, NULL)),
                   g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref)};
    for (guint i = 0; i < comments->all->len; i++) {
        Suppression *suppression = &g_array_index(comments->all, Suppression, i);
        if (!suppression->is_mention) warn_if_wrong(file, suppression);
        suppression->range.file = file;
        if (suppression->whole_file) index_line(comments, WHOLE_FILE, suppression);
        for (uint32_t line = suppression->first_line;
             line <= suppression->last_line && !suppression->whole_file; line++)
            index_line(comments, line, suppression);
    }
    g_hash_table_insert(suppressor->by_file, (char *)file, comments);
    return comments;
}

// Adds the live suppressions that cover `line` and name the finding's rule.
static void add_fitting(Suppressor *suppressor, const Diagnostic *diagnostic, uint32_t line,
                        GPtrArray *fitting) {
    const Finding *finding = diagnostic->finding;
    const GPtrArray *covering =
        g_hash_table_lookup(comments_in(suppressor, finding->range.file)->by_line, GUINT_TO_POINTER(line));
    for (guint i = 0; covering && i < covering->len; i++) {
        Suppression *suppression = covering->pdata[i];
        bool is_in_reach = line == WHOLE_FILE || line == finding->range.line ||
                           (suppression->follows_code && suppression->range.line == line);
        if (is_in_reach && suppression->glob &&
            fnmatch(suppression->glob, rule_name(finding->rule), 0) == 0 &&
            !job_drops_line(suppressor->sources, diagnostic->origin, suppression->range))
            g_ptr_array_add(fitting, suppression);
    }
}

static bool is_not_silenced(Diagnostic *diagnostic, void *suppressor) {
    SourceRange range = diagnostic->finding->range;
    g_autoptr(GPtrArray) fitting = g_ptr_array_new();
    add_fitting(suppressor, diagnostic, WHOLE_FILE, fitting);
    add_fitting(suppressor, diagnostic, range.line, fitting);
    if (range.end_line > range.line) add_fitting(suppressor, diagnostic, range.end_line, fitting);
    bool silenced = false;
    for (guint i = 0; i < fitting->len; i++) {
        Suppression *suppression = fitting->pdata[i];
        if (!suppression->is_mention) silenced = suppression->used = true;
    }
    for (guint i = 0; i < fitting->len && !silenced; i++) {
        Suppression *mention = fitting->pdata[i];
        if (!mention->used)
            tell("note", "%s:%u: this comment silences nothing, as it doesn't open with 'cudalint:'",
                 range.file, mention->range.line);
        mention->used = true;
    }
    return !silenced;
}

// A comment for a rule that is switched off has had no chance to be used.
static bool is_unused(const Suppression *suppression, const Settings *settings) {
    bool matched[RULE_COUNT];
    if (suppression->used || suppression->is_mention) return false;
    if (!suppression->glob || !rules_matching(suppression->glob, matched, NULL)) return true;
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        if (matched[rule] && settings->rules[rule].enabled) return true;
    return false;
}

// Nor has one on code that was not analysed.
static bool was_passed_over(Sources *sources, const Job *job, const Coverage *coverage,
                            const Suppression *suppression) {
    SourceRange place = suppression->range;
    if (job_drops_line(sources, job, place)) return true;
    for (place.line = suppression->first_line; place.line <= suppression->last_line; place.line++)
        if (!suppression->whole_file && coverage_has_gap_at(coverage, place)) return true;
    return false;
}

static void add_unused(GPtrArray *diagnostics, Suppressor *suppressor, const Input *input) {
    const Job *job = input_job(input);
    const GArray *suppressions = comments_in(suppressor, input->name)->all;
    g_autoptr(Coverage) coverage = coverage_of_input(suppressor->sources, input);
    for (guint i = 0; i < suppressions->len && job_status(job) == STATUS_COMPLETE; i++) {
        const Suppression *suppression = &g_array_index(suppressions, Suppression, i);
        if (!is_unused(suppression, job->settings) ||
            was_passed_over(suppressor->sources, job, coverage, suppression))
            continue;
        char *message = g_strdup_printf("'%s' silences no finding here",
                                        suppression->glob ? suppression->glob : "ignore");
        Finding *finding =
            finding_new(RULE_unused_suppression, SEVERITY_WARNING, suppression->range, message);
        finding_help(finding, "remove it from the comment, or remove the comment");
        g_ptr_array_add(diagnostics, diagnostic_new(finding, job));
    }
}

unsigned apply_suppressions(GPtrArray *diagnostics, const Plan *plan, bool report_unused) {
    g_autoptr(GHashTable) by_file = g_hash_table_new_full(NULL, NULL, NULL, comments_free);
    Suppressor suppressor = {plan, plan->sources, by_file};
    for (guint i = 0; i < plan->inputs->len; i++)
        comments_in(&suppressor, ((Input *)plan->inputs->pdata[i])->name);

    unsigned before = diagnostics->len;
    diagnostics_filter(diagnostics, is_not_silenced, &suppressor);
    unsigned silenced = before - diagnostics->len;
    for (guint i = 0; i < plan->inputs->len && report_unused; i++)
        add_unused(diagnostics, &suppressor, plan->inputs->pdata[i]);
    diagnostics_sort(diagnostics);
    return silenced;
}
