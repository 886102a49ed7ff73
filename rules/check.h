// Analyses one file, or one joined program, and runs every rule on it.
#pragma once

#include "analyzer/host/facts.h"

#include <jansson.h>

// The caller owns all of it.
typedef struct {
    GPtrArray *findings; // Of Finding.
    json_t *coverage;    // The fields that it adds to the worker's answer.
    int64_t host_paths, host_steps, kernel_runs, kernel_steps;
} CheckResult;

CheckResult check_program(IrProgram *program, AnalysisOptions options);
