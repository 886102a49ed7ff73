// --require checked: whether the run met it, and what is in the way.
#include "driver/report/report.h"

#include "driver/error.h"
#include "driver/report/terminal.h"

#include <unistd.h>

bool report_unmet_requirement(const RunReport *report) {
    g_autoptr(GPtrArray) bound = g_ptr_array_new();
    unsigned incomplete = 0;
    for (guint i = 0; i < report->plan->inputs->len; i++) {
        Input *input = report->plan->inputs->pdata[i];
        if (input->own->settings->requirement != REQUIRE_CHECKED) continue;
        g_ptr_array_add(bound, input);
        incomplete += job_status(input_job(input)) != STATUS_COMPLETE;
    }
    g_autoptr(Coverage) coverage = coverage_of_inputs(report->plan->sources, bound);
    if (incomplete == 0 && coverage_is_whole(coverage)) return false;

    g_autoptr(GString) gaps = g_string_new(NULL);
    for (guint i = 0; i < coverage->gaps->len && !report->lists_coverage; i++)
        if (gap_counts(coverage->gaps->pdata[i])) append_gap(report, coverage->gaps->pdata[i], gaps);
    terminal_write(STDERR_FILENO, gaps);

    g_autofree char *count = coverage_count(coverage);
    g_autoptr(GString) shortfall = g_string_new(count);
    append_count(shortfall, incomplete, "file not linted in full", "files not linted in full");
    tell("error", "'require checked' is not met: %s", shortfall->str);
    return true;
}
