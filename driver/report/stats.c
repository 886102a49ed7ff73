// --stats: where the time went, and what was skipped.
#include "driver/report/report.h"

#include "driver/error.h"

#include <string.h>

static int compare_slowest_first(const void *left, const void *right) {
    const Job *a = *(const Job *const *)left, *b = *(const Job *const *)right;
    return (a->microseconds < b->microseconds) - (a->microseconds > b->microseconds);
}

static void append_job(const Job *job, GString *out) {
    if (job->from_cache)
        g_string_append_printf(out, "%9s %9s", "cached", "");
    else
        g_string_append_printf(out, "%6" G_GINT64_FORMAT " ms %6ld MB", job->microseconds / 1000,
                               job->peak_kilobytes / 1024);
    g_autofree char *kernels =
        g_strdup_printf("%lld/%lld", job_count(job, "kernels_analysed"), job_count(job, "kernels_seen"));
    g_string_append_printf(out, " %9s  %-9s ", kernels, file_status_name(job_status(job)));
    append_printable(out, job->name, strlen(job->name));
    g_string_append_c(out, '\n');
}

static void append_gaps(const RunReport *report, const Job *job, GString *out) {
    g_autoptr(Coverage) coverage = coverage_of_job(report->plan->sources, job);
    for (guint i = 0; i < coverage->gaps->len; i++) {
        g_string_append(out, "    ");
        append_gap(report, coverage->gaps->pdata[i], out);
    }
}

static void add_worker_stats(json_t *totals, const Job *job) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(job->answer, "stats"), name, value) {
        double total = json_number_value(json_object_get(totals, name)) + json_number_value(value);
        json_object_set_new(totals, name, json_real(total));
    }
}

static void append_found_headers(const RunReport *report, GString *out) {
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < report->jobs->len; i++) {
        const json_t *found = job_found_headers(report->jobs->pdata[i]);
        for (size_t j = 0; j < json_array_size(found); j++) {
            const char *name = NULL, *path = NULL;
            if (json_unpack(json_array_get(found, j), "{ss ss}", "name", &name, "path", &path) != 0) continue;
            if (g_hash_table_size(told) == 0)
                g_string_append(out, "Headers that no flag leads to, found in the project's tree:\n");
            if (g_hash_table_add(told, (char *)path))
                append_printable_line(out, "    '%s' is %s", name, sources_name(report->plan->sources, path));
        }
    }
}

static void append_found_definitions(const RunReport *report, GString *out) {
    bool has_told = false;
    for (guint i = 0; i < report->jobs->len; i++) {
        const Job *job = report->jobs->pdata[i];
        const json_t *flags = job_found_definitions(job);
        for (size_t j = 0; json_is_string(json_array_get(flags, j)); j++) {
            if (!has_told)
                g_string_append(
                    out, "Macros that no flag defines, taken from the build files or to turn CUDA on:\n");
            has_told = true;
            append_printable_line(out, "    %s for %s", json_string_value(json_array_get(flags, j)),
                                  job->name);
        }
    }
}

void report_stats(const RunReport *report, GString *out) {
    g_autoptr(GPtrArray) jobs = g_ptr_array_copy((GPtrArray *)report->jobs, NULL, NULL);
    g_ptr_array_sort(jobs, compare_slowest_first);
    json_auto_t *totals = json_object();
    json_int_t kernels_skipped = 0;
    unsigned cached = 0;
    g_string_append_printf(out, "%9s %9s %9s  %-9s %s\n", "time", "memory", "kernels", "status", "file");
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        append_job(job, out);
        append_gaps(report, job, out);
        kernels_skipped += job_count(job, "kernels_seen") - job_count(job, "kernels_analysed");
        cached += job->from_cache;
        if (!job->from_cache) add_worker_stats(totals, job);
    }

    append_found_headers(report, out);
    append_found_definitions(report, out);
    if (json_object_size(totals) > 0) g_string_append(out, "Summed over the files analysed:\n");
    const char *name = NULL;
    json_t *total = NULL;
    json_object_foreach(totals, name, total) {
        g_string_append_printf(out, "%12.0f  %s\n", json_number_value(total), name);
    }
    g_string_append_printf(out,
                           "Whole run: %" G_GINT64_FORMAT " ms; files analysed: %u; from the cache: %u\n"
                           "Kernels not analysed to their end: %lld; named files excluded: %u\n"
                           "Findings suppressed by comments: %u; in the baseline: %u\n",
                           report->microseconds / 1000, jobs->len - cached, cached, kernels_skipped,
                           report->plan->excluded, report->suppressed, report->in_baseline);
}
