// Builds and runs the two variants of a generated program, and gives the verdict on what they showed.
#pragma once

#include "driver/confirm/program.h"
#include "driver/confirm/testbed.h"

typedef enum { VARIANT_FLAGGED, VARIANT_CONTROL, VARIANT_COUNT } Variant;

typedef enum { OUTCOME_NOT_RUN, OUTCOME_CLEAN, OUTCOME_SYMPTOM, OUTCOME_FAILED, OUTCOME_TIMED_OUT } Outcome;

typedef enum { VERDICT_CONFIRMED, VERDICT_NOT_REPRODUCED, VERDICT_INCONCLUSIVE, VERDICT_UNAVAILABLE } Verdict;

typedef struct {
    Outcome outcome;
    char *evidence;
    const char *tool; // "nvcc", a sanitizer's name, or NULL when the program spoke for itself.
} Observation;

typedef struct {
    Program *program;
    Observation observed[VARIANT_COUNT];
    char *missing; // What this machine lacks for it, or NULL.
} Trial;

typedef struct {
    const Testbed *testbed;
    const char *folder;
    int run_seconds, jobs;
} Bench;

// Takes ownership of `program`.
Trial *trial_new(Program *program);
void trial_free(Trial *trial);

// Writes <name>.cu, and the copies of the user's files that it includes.
bool trial_write_source(const Trial *trial, const char *folder, int run_seconds, GError **error);

// nvcc's flags for the program, apart from the architecture, the variant and the file names.
GStrv trial_compile_flags(const Trial *trial);

// Compiles in parallel, then runs one program at a time, since some of them depend on timing.
bool trials_run(const GPtrArray *trials, const Bench *bench, GError **error);

Verdict trial_verdict(const Trial *trial);
const char *variant_name(Variant variant);
