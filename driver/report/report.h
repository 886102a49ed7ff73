// What a run has to tell, and the forms it can be told in. Each format appends to `out`.
#pragma once

#include "driver/coverage.h"
#include "driver/filter/diagnostic.h"
#include "driver/plan/outcome.h"
#include "driver/why.h"

typedef struct {
    const Plan *plan;
    const GPtrArray *jobs;        // Of Job *: those in use.
    const GPtrArray *diagnostics; // Of Diagnostic *, sorted.
    const Coverage *coverage;     // Of the whole run.
    const Why *why;               // NULL without --why.
    unsigned suppressed, in_baseline, fixed;
    gint64 microseconds;
    bool color, lists_coverage;
} RunReport;

void report_text(const RunReport *report, GString *out);
void report_concise(const RunReport *report, GString *out);
void report_json(const RunReport *report, GString *out);
void report_sarif(const RunReport *report, GString *out);
void report_github(const RunReport *report, GString *out);

// --coverage and --why.
void report_coverage(const RunReport *report, GString *out);
void report_why(const RunReport *report, GString *out);

// These four are for standard error.
void report_incomplete_files(const RunReport *report);
void report_summary(const RunReport *report, const Options *options);
void report_stats(const RunReport *report, GString *out);
bool report_unmet_requirement(const RunReport *report); // False if there was none to report.

// Why a job is not complete, with short paths.
char *report_reason(const RunReport *report, const Job *job);

// The same for job_loss.
char *report_loss(const RunReport *report, const Job *job);

// Whether every kernel is checked, and the host code has no gap.
bool coverage_is_whole(const Coverage *coverage);

// Such as "2 of 3 kernels checked, 1 partial".
char *coverage_count(const Coverage *coverage);

// An object with `kernels` and `gaps`.
json_t *coverage_to_json(const RunReport *report, const Coverage *coverage);

void append_kernel(const RunReport *report, const CoveredKernel *kernel, GString *out);
void append_gap(const RunReport *report, const CoverageGap *gap, GString *out);
void append_obstacle(const RunReport *report, const CoveredKernel *kernel, GString *out);

// Takes ownership of `json`.
void append_json(GString *out, json_t *json);
