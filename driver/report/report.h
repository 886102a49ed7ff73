// What a run has to tell, and the forms it can be told in. Each format appends to `out`.
#pragma once

#include "driver/filter/diagnostic.h"
#include "driver/plan/plan.h"

typedef struct {
    const Plan *plan;
    const GPtrArray *jobs;        // Of Job *: those in use.
    const GPtrArray *diagnostics; // Of Diagnostic *, sorted.
    unsigned suppressed, in_baseline, fixed;
    gint64 microseconds;
    bool color;
} Report;

void report_text(const Report *report, GString *out);
void report_concise(const Report *report, GString *out);
void report_json(const Report *report, GString *out);
void report_sarif(const Report *report, GString *out);
void report_github(const Report *report, GString *out);

// These three are for standard error.
void report_incomplete_files(const Report *report);
void report_summary(const Report *report, const Options *options);
void report_stats(const Report *report, GString *out);

// Why a job is not complete, with short paths.
char *report_reason(const Report *report, const Job *job);

// Takes ownership of `json`.
void append_json(GString *out, json_t *json);
