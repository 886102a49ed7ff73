// The programs that test one finding, and which of them has the last word.
#pragma once

#include "driver/confirm/trial.h"

typedef struct {
    const Finding *finding;
    Trial *kernel;         // The user's own kernel; NULL if the rule has no harness, or for `no_kernel`.
    const char *no_kernel; // Why the rule's harness can't launch this kernel, or NULL.
    Trial *pattern;
} Plan;

// `path` is the file whose analysis gave the finding, and `flags` are those of its CompileCommand.
Plan *plan_new(const Finding *finding, unsigned number, const char *path, const GPtrArray *flags);
void plan_free(Plan *plan);

// Runs the harnesses, then the mini-kernel of each plan that has no harness or that its harness left open.
bool plans_run(const GPtrArray *plans, const Bench *bench, GError **error);

const Trial *plan_deciding_trial(const Plan *plan);
