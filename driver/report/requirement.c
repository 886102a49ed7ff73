// --require: whether the run met it, and what is in the way.
#include "driver/report/report.h"

#include "driver/error.h"
#include "driver/report/terminal.h"

#include <unistd.h>

static GPtrArray *inputs_bound_to(const RunReport *report, Requirement requirement) {
    GPtrArray *bound = g_ptr_array_new();
    for (guint i = 0; i < report->plan->inputs->len; i++) {
        Input *input = report->plan->inputs->pdata[i];
        if (input->own->settings->requirement == requirement) g_ptr_array_add(bound, input);
    }
    return bound;
}

static bool report_unmet(const RunReport *report, Requirement requirement) {
    g_autoptr(GPtrArray) bound = inputs_bound_to(report, requirement);
    unsigned incomplete = 0, unproved = 0;
    for (guint i = 0; i < bound->len; i++)
        incomplete += job_status(input_job(bound->pdata[i])) != STATUS_COMPLETE;
    g_autoptr(Coverage) coverage = coverage_of_inputs(report->plan->sources, bound);
    g_autoptr(GString) obstacles = g_string_new(NULL);
    for (guint i = 0; i < coverage->gaps->len; i++)
        if (gap_counts(coverage->gaps->pdata[i])) append_gap(report, coverage->gaps->pdata[i], obstacles);
    for (guint i = 0; i < coverage->kernels->len && requirement == REQUIRE_PROVED; i++) {
        const CoveredKernel *kernel = coverage->kernels->pdata[i];
        unproved += kernel_unproved(kernel) < PROPERTY_COUNT;
        if (kernel->obstacle) append_obstacle(report, kernel, obstacles);
    }
    if (incomplete == 0 && unproved == 0 && coverage_is_whole(coverage)) return false;
    if (!report->lists_coverage) terminal_write(STDERR_FILENO, obstacles);

    g_autofree char *count = coverage_count(coverage);
    g_autoptr(GString) shortfall = g_string_new(count);
    append_count(shortfall, unproved, "not proved", "not proved");
    append_count(shortfall, incomplete, "file not linted in full", "files not linted in full");
    tell("error", "'require %s' is not met: %s", requirement == REQUIRE_PROVED ? "proved" : "checked",
         shortfall->str);
    return true;
}

bool report_unmet_requirement(const RunReport *report) {
    const bool is_unchecked = report_unmet(report, REQUIRE_CHECKED);
    return report_unmet(report, REQUIRE_PROVED) || is_unchecked;
}
