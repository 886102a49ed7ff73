// The summary, which goes to standard error.
#include "driver/report/report.h"

#include "driver/error.h"

#include <stdio.h>

void report_summary(const RunReport *report, const Options *options) {
    unsigned files = report->plan->inputs->len;
    if (files == 0) {
        tell("warning",
             report->plan->excluded > 0 ? "every file named is excluded" : "found no CUDA files to lint");
        return;
    }
    unsigned severities[SEVERITY_ERROR + 1] = {0}, statuses[STATUS_FAILED + 1] = {0}, fixable = 0;
    for (guint i = 0; i < report->diagnostics->len; i++) {
        const Finding *finding = ((const Diagnostic *)report->diagnostics->pdata[i])->finding;
        severities[finding->severity]++;
        fixable += finding->fix->len > 0 && !options->fix && !options->stdin_filename;
    }
    for (guint i = 0; i < files; i++) statuses[job_status(input_job(report->plan->inputs->pdata[i]))]++;

    g_autoptr(GString) found = g_string_new(NULL);
    append_count(found, severities[SEVERITY_ERROR], "error", "errors");
    append_count(found, severities[SEVERITY_WARNING], "warning", "warnings");
    append_count(found, severities[SEVERITY_NOTE], "note", "notes");
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s in %u file%s", found->len > 0 ? found->str : "No findings", files,
                    files == 1 ? "" : "s");

    g_autoptr(GString) reach = g_string_new(NULL);
    append_count(reach, statuses[STATUS_PARTIAL], "file only partly linted", "files only partly linted");
    append_count(reach, statuses[STATUS_FAILED], "file not linted", "files not linted");
    if (reach->len > 0) g_string_append_printf(line, "; %s", reach->str);
    g_autofree char *kernels = coverage_count(report->coverage);
    bool has_more = report->coverage->gaps->len > 0 && !report->lists_coverage &&
                    (!coverage_is_whole(report->coverage) || report->coverage->kernels->len == 0);
    g_string_append_printf(line, "; %s%s", kernels, has_more ? " (see --coverage)" : "");

    g_autoptr(GString) rest = g_string_new(NULL);
    append_count(rest, report->plan->excluded, "named file excluded", "named files excluded");
    append_count(rest, report->in_baseline, "finding in the baseline", "findings in the baseline");
    append_count(rest, report->fixed, "fixed", "fixed");
    append_count(rest, fixable, "fixable with --fix", "fixable with --fix");
    fprintf(stderr, "%s%s%s.\n", line->str, rest->len > 0 ? "; " : "", rest->str);
}
