#include "driver/filter/staleness.h"

#include "driver/coverage.h"
#include "driver/filter/baseline_file.h"
#include "rules/rule.h"

struct Staleness {
    const char *baseline, *folder;
    Sources *sources;
    bool reports_unused_suppressions;
    Fingerprints *fingerprints;
    GHashTable *inputs;   // From its name to each Input.
    GHashTable *coverage; // From a Job to its Coverage, once that is needed.
};

// An entry, with its files under the names that are shown.
typedef struct {
    RuleId rule;
    const char *file, *fingerprint;
    const char *via, *via_fingerprint; // NULL if it has none.
    bool was_joined;                   // It may show only with the other files of its program.
} Subject;

Staleness *staleness_new(const char *baseline, const char *folder, const Plan *plan, const Options *options,
                         Fingerprints *fingerprints) {
    Staleness *staleness = g_new(Staleness, 1);
    *staleness = (Staleness){
        .baseline = baseline,
        .folder = folder,
        .sources = plan->sources,
        .reports_unused_suppressions = options->report_unused_suppressions,
        .fingerprints = fingerprints,
        .inputs = g_hash_table_new(NULL, NULL),
        .coverage = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)coverage_free),
    };
    for (guint i = 0; i < plan->inputs->len; i++) {
        Input *input = plan->inputs->pdata[i];
        g_hash_table_insert(staleness->inputs, (char *)input->name, input);
    }
    return staleness;
}

void staleness_free(Staleness *staleness) {
    g_hash_table_unref(staleness->inputs);
    g_hash_table_unref(staleness->coverage);
    g_free(staleness);
}

static const Coverage *coverage_for(Staleness *staleness, const Job *job) {
    if (!g_hash_table_contains(staleness->coverage, job))
        g_hash_table_insert(staleness->coverage, (Job *)job, coverage_of_job(staleness->sources, job));
    return g_hash_table_lookup(staleness->coverage, job);
}

static bool was_passed_over(Staleness *staleness, const Job *job, SourceRange place) {
    const GPtrArray *gaps = coverage_for(staleness, job)->gaps;
    for (guint i = 0; i < gaps->len; i++) {
        const CoverageGap *gap = gaps->pdata[i];
        if (range_holds_line(gap->range, place)) return true;
    }
    return job_drops_line(staleness->sources, job, place);
}

// A finding outside a kernel, as at a launch or an allocation, may rest on any code that the file runs.
static bool may_rest_on_gap(const Coverage *coverage, SourceRange place) {
    for (guint i = 0; i < coverage->kernels->len; i++) {
        const CoveredKernel *kernel = coverage->kernels->pdata[i];
        if (range_holds_line(kernel->range, place)) return kernel->status != KERNEL_CHECKED;
    }
    for (guint i = 0; i < coverage->gaps->len; i++) {
        const CoverageGap *gap = coverage->gaps->pdata[i];
        if (gap_counts(gap) && !g_str_equal(gap->reason, "not-instantiated")) return true;
    }
    return false;
}

static const GSList *lines_of(Staleness *staleness, const Subject *subject) {
    return fingerprint_lines(staleness->fingerprints, subject->rule, subject->file, subject->fingerprint);
}

static bool would_find(Staleness *staleness, const Job *job, const Subject *subject) {
    const Settings *settings = job->settings;
    bool is_on = subject->rule == RULE_unused_suppression ? staleness->reports_unused_suppressions
                                                          : settings->rules[subject->rule].enabled;
    if (!is_on || job_status(job) != STATUS_COMPLETE ||
        g_strcmp0(settings->baseline, staleness->baseline) != 0 ||
        settings_exclude(settings, sources_identity(staleness->sources, subject->file)))
        return false;
    const GSList *lines = lines_of(staleness, subject);
    if (lines && subject->was_joined && !job->programs) return false;
    for (const GSList *line = lines; line; line = line->next) {
        SourceRange place = {.file = subject->file, .line = GPOINTER_TO_UINT(line->data)};
        if (was_passed_over(staleness, job, place) || may_rest_on_gap(coverage_for(staleness, job), place))
            return false;
    }
    if (!lines || !subject->via || !subject->via_fingerprint) return true;
    lines = fingerprint_lines(staleness->fingerprints, subject->rule, subject->via, subject->via_fingerprint);
    for (const GSList *line = lines; line; line = line->next)
        if (was_passed_over(staleness, job,
                            (SourceRange){.file = subject->via, .line = GPOINTER_TO_UINT(line->data)}))
            return false;
    return true;
}

// NULL if the file is gone.
static const char *shown_name(Staleness *staleness, const char *stored) {
    g_autofree char *path = entry_path(staleness->folder, stored);
    return path ? sources_name_from(staleness->sources, staleness->folder, path) : NULL;
}

static bool read_rule(const json_t *entry, RuleId *rule) {
    const char *name = entry_field(entry, "rule");
    *rule = RULE_unused_suppression;
    return g_strcmp0(name, rule_name(*rule)) == 0 || rule_from_name(name, rule);
}

bool staleness_can_judge(Staleness *staleness, const json_t *entry) {
    const char *via = entry_field(entry, "via"), *linted = entry_field(entry, "linted");
    Subject subject = {.file = shown_name(staleness, entry_field(entry, "file")),
                       .fingerprint = entry_field(entry, "fingerprint"),
                       .via = via ? shown_name(staleness, via) : NULL,
                       .via_fingerprint = entry_field(entry, "via_fingerprint"),
                       .was_joined = json_is_true(json_object_get(entry, "joined"))};
    if (!subject.file || (via && !subject.via)) return true;
    if (!read_rule(entry, &subject.rule)) return false; // A later cudalint may know the rule.

    // A header outlives the includer that first showed its finding.
    const char *source = linted ? shown_name(staleness, linted) : subject.file;
    if (!source && !lines_of(staleness, &subject)) return true;
    const Input *input = g_hash_table_lookup(staleness->inputs, source ? source : subject.file);
    if (!input) return false;
    for (guint i = 0; i < input->through->len; i++)
        if (!would_find(staleness, input->through->pdata[i], &subject)) return false;
    return input->through->len > 0 || would_find(staleness, input->own, &subject);
}
