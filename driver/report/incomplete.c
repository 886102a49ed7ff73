// Tells on standard error of the files that were not linted in full. Files that one remedy would mend share a
// line.
#include "driver/report/report.h"

#include "driver/error.h"

enum { MOST_FILES_NAMED = 3 };

char *report_reason(const RunReport *report, const Job *job) {
    return sources_shorten_paths(report->plan->sources, job_reason(job));
}

char *report_loss(const RunReport *report, const Job *job) {
    g_autofree char *loss = job_loss(job);
    return loss ? sources_shorten_paths(report->plan->sources, loss) : NULL;
}

// `jobs`, of Job *, have one cause.
static void tell_of_partial(const RunReport *report, const GPtrArray *jobs) {
    const Job *example = jobs->pdata[0];
    unsigned losers = 0;
    for (guint i = jobs->len; i-- > 0;) {
        g_autofree char *loss = job_loss(jobs->pdata[i]);
        if (loss && (losers++ == 0 || job_fails_run(jobs->pdata[i]) >= job_fails_run(example)))
            example = jobs->pdata[i];
    }
    g_autoptr(GString) line = g_string_new(example->name);
    for (guint i = 0, named = 1; i < jobs->len && named < MOST_FILES_NAMED; i++) {
        const Job *job = jobs->pdata[i];
        if (job != example)
            g_string_append_printf(line, "%s%s", ++named == jobs->len ? " and " : ", ", job->name);
    }
    if (jobs->len > MOST_FILES_NAMED)
        g_string_append_printf(line, " and %u more (see --stats)", jobs->len - MOST_FILES_NAMED);
    g_string_append_printf(line, " %s only partly linted", jobs->len == 1 ? "was" : "were");
    g_autofree char *loss = report_loss(report, example);
    if (losers == 1) g_string_append_printf(line, ", and lost %s", loss);
    if (losers > 1) g_string_append_printf(line, ", and %u of them lost a kernel or a launch", losers);
    g_autofree char *reason = report_reason(report, example);
    tell(job_fails_run(example) ? "error" : "warning", "%s: %s", line->str, reason);
}

static const char *cause_of(const Job *job) {
    const char *cause = json_string_value(json_object_get(job->answer, "cause"));
    return cause ? cause : job_reason(job);
}

// From a cause to the GPtrArray of the partial jobs that have it.
static GHashTable *group_by_cause(const GPtrArray *jobs) {
    GHashTable *groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < jobs->len; i++) {
        if (job_status(jobs->pdata[i]) != STATUS_PARTIAL) continue;
        const char *cause = cause_of(jobs->pdata[i]);
        if (!g_hash_table_contains(groups, cause))
            g_hash_table_insert(groups, (char *)cause, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(groups, cause), jobs->pdata[i]);
    }
    return groups;
}

static void tell_notices(const RunReport *report, const Job *job) {
    const json_t *notices = json_object_get(job->answer, "notices");
    for (size_t i = 0; i < json_array_size(notices); i++) {
        const char *notice = json_string_value(json_array_get(notices, i));
        g_autofree char *shorter = sources_shorten_paths(report->plan->sources, notice ? notice : "");
        tell("note", "%s: %s", job->name, shorter);
    }
}

void report_incomplete_files(const RunReport *report) {
    g_autoptr(GHashTable) groups = group_by_cause(report->jobs);
    bool fails_for_loss = false;
    for (guint i = 0; i < report->jobs->len; i++) {
        const Job *job = report->jobs->pdata[i];
        if (job_status(job) == STATUS_FAILED) {
            g_autofree char *reason = report_reason(report, job);
            tell(job_fails_run(job) ? "error" : "warning", "%s was not linted: %s", job->name, reason);
        } else if (job_status(job) == STATUS_PARTIAL) {
            const GPtrArray *group = g_hash_table_lookup(groups, cause_of(job));
            if (group->pdata[0] == job) tell_of_partial(report, group);
            fails_for_loss |= job_fails_run(job);
        }
        tell_notices(report, job);
    }
    if (fails_for_loss)
        tell("note", "a lost kernel or launch fails the run; --allow-partial, or 'allow-partial: true' in "
                     ".cudalint.yaml, accepts it");
}
