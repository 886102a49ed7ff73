// The kernels and gaps: as a count for the summary, as a list, and as JSON.
#include "driver/report/report.h"

#include "driver/error.h"

typedef struct {
    unsigned kernels[KERNEL_STATUS_COUNT];
    unsigned in_partial_files; // Checked as far as their file parsed; not counted above.
    unsigned host_gaps;
} Tally;

static Tally tally_of(const Coverage *coverage) {
    Tally tally = {0};
    for (guint i = 0; i < coverage->kernels->len; i++) {
        const CoveredKernel *kernel = coverage->kernels->pdata[i];
        if (kernel->status == KERNEL_CHECKED && !kernel->is_from_complete_file)
            tally.in_partial_files++;
        else
            tally.kernels[kernel->status]++;
    }
    for (guint i = 0; i < coverage->gaps->len; i++) {
        const CoverageGap *gap = coverage->gaps->pdata[i];
        tally.host_gaps += !gap->kernel && gap_counts(gap);
    }
    return tally;
}

bool coverage_is_whole(const Coverage *coverage) {
    Tally tally = tally_of(coverage);
    return tally.kernels[KERNEL_CHECKED] == coverage->kernels->len && tally.host_gaps == 0;
}

char *coverage_count(const Coverage *coverage) {
    Tally tally = tally_of(coverage);
    unsigned total = coverage->kernels->len;
    GString *line = g_string_new(total == 0 ? "no kernels seen" : NULL);
    if (total > 0)
        g_string_printf(line, "%u of %u kernel%s checked", tally.kernels[KERNEL_CHECKED], total,
                        total == 1 ? "" : "s");
    append_count(line, tally.kernels[KERNEL_PARTIAL], "partial", "partial");
    append_count(line, tally.kernels[KERNEL_SKIPPED], "skipped", "skipped");
    append_count(line, tally.in_partial_files, "in a partly linted file", "in partly linted files");
    append_count(line, tally.host_gaps, "gap in host code", "gaps in host code");
    return g_string_free(line, false);
}

void append_gap(const RunReport *report, const CoverageGap *gap, GString *out) {
    SourceRange range = gap->range;
    g_autofree char *owner = gap->kernel ? g_strdup_printf("'%s'", gap->kernel) : g_strdup("host code");
    g_autofree char *end =
        range.end_line > range.line ? g_strdup_printf(", to line %u", range.end_line) : NULL;
    g_autofree char *message = sources_shorten_paths(report->plan->sources, gap->message);
    append_printable_line(out, "%s:%u: gap in %s%s: %s [%s]", range.file, range.line, owner, end ? end : "",
                          message, gap->reason);
}

void append_obstacle(const RunReport *report, const CoveredKernel *kernel, GString *out) {
    g_autofree char *message = sources_shorten_paths(report->plan->sources, kernel->obstacle);
    append_printable_line(out, "%s:%u: %s not proved for '%s': %s", kernel->obstacle_range.file,
                          kernel->obstacle_range.line, property_name(kernel_unproved(kernel)), kernel->name,
                          message);
}

static void append_list(const char *label, const json_t *texts, const char *before_last, GString *out) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(texts); i++) {
        if (i) g_string_append(list, i + 1 == json_array_size(texts) ? before_last : ", ");
        g_string_append(list, json_string_value(json_array_get(texts, i)));
    }
    if (list->len) append_printable_line(out, "  %s %s", label, list->str);
}

void append_kernel(const RunReport *report, const CoveredKernel *kernel, GString *out) {
    bool is_in_doubt = kernel->status == KERNEL_CHECKED && !kernel->is_from_complete_file;
    append_printable_line(out, "%s:%u: kernel '%s': %s%s", kernel->range.file, kernel->range.line,
                          kernel->name, kernel_status_name(kernel->status),
                          is_in_doubt ? ", as far as its file was linted" : "");
    append_list("proved:", kernel->proved, ", ", out);
    append_list("needs", kernel->contract, ", and ", out);
    for (size_t i = 0; i < json_array_size(kernel->assumes); i++) {
        const json_t *text = json_array_get(kernel->assumes, i);
        if (!array_holds(kernel->contract, text))
            append_printable_line(out, "  assumes: %s", json_string_value(text));
    }
    for (size_t i = 0; i < json_array_size(kernel->occupancy); i++)
        append_printable_line(out, "  occupancy: %s; registers are not counted",
                              json_string_value(json_array_get(kernel->occupancy, i)));
    if (kernel->obstacle) append_obstacle(report, kernel, out);
}

void report_coverage(const RunReport *report, GString *out) {
    const GPtrArray *kernels = report->coverage->kernels, *gaps = report->coverage->gaps;
    guint next_gap = 0;
    for (guint i = 0; i < kernels->len; i++) {
        const CoveredKernel *kernel = kernels->pdata[i];
        while (next_gap < gaps->len &&
               source_compare(((const CoverageGap *)gaps->pdata[next_gap])->range, kernel->range) < 0)
            append_gap(report, gaps->pdata[next_gap++], out);
        append_kernel(report, kernel, out);
    }
    while (next_gap < gaps->len) append_gap(report, gaps->pdata[next_gap++], out);
}

static json_t *lines_to_json(SourceRange range) {
    return json_pack("{so sI sI}", "file", json_from_text(range.file), "line", (json_int_t)range.line,
                     "end_line", (json_int_t)range.end_line);
}

static json_t *obstacle_to_json(const RunReport *report, const CoveredKernel *kernel) {
    g_autofree char *message = sources_shorten_paths(report->plan->sources, kernel->obstacle);
    json_t *json = lines_to_json(kernel->obstacle_range);
    json_object_update_new(
        json, json_pack("{ss ss}", "property", property_name(kernel_unproved(kernel)), "message", message));
    return json;
}

json_t *coverage_to_json(const RunReport *report, const Coverage *coverage) {
    json_t *kernels = json_array(), *gaps = json_array();
    for (guint i = 0; i < coverage->kernels->len; i++) {
        const CoveredKernel *kernel = coverage->kernels->pdata[i];
        json_t *json = json_pack("{ss}", "name", kernel->name);
        json_object_update_new(json, lines_to_json(kernel->range));
        json_object_update_new(json, json_pack("{ss sO sO}", "status", kernel_status_name(kernel->status),
                                               "proved", kernel->proved, "assumes", kernel->assumes));
        if (kernel->obstacle) json_object_set_new(json, "unproved", obstacle_to_json(report, kernel));
        json_array_append_new(kernels, json);
    }
    for (guint i = 0; i < coverage->gaps->len; i++) {
        const CoverageGap *gap = coverage->gaps->pdata[i];
        g_autofree char *message = sources_shorten_paths(report->plan->sources, gap->message);
        json_t *json = lines_to_json(gap->range);
        json_object_update_new(
            json, json_pack("{ss? ss ss}", "kernel", gap->kernel, "reason", gap->reason, "message", message));
        json_array_append_new(gaps, json);
    }
    return json_pack("{so so}", "kernels", kernels, "gaps", gaps);
}
