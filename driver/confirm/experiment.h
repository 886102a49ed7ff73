// The programs that test one finding, and which of them has the last word.
#pragma once

#include "driver/confirm/trial.h"

typedef struct {
    const Finding *finding;
    Trial *kernel;         // The user's own kernel; NULL if the rule has no harness, or for `no_kernel`.
    const char *no_kernel; // Why the rule's harness can't launch this kernel, or NULL.
    Trial *pattern;
} Experiment;

// `units` is from units_of_kernel.
Experiment *experiment_new(const Finding *finding, unsigned number, const GPtrArray *units);
void experiment_free(Experiment *experiment);

// Runs the harnesses, then the mini-kernel of each experiment that has no harness or that its harness left
// open.
bool experiments_run(const GPtrArray *experiments, const Bench *bench, GError **error);

const Trial *experiment_deciding_trial(const Experiment *experiment);
