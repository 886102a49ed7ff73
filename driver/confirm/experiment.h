// The programs that test one finding, and which of them has the last word.
#pragma once

#include "driver/confirm/trial.h"
#include "driver/lint.h"

// Each is run only if those before it leave the question open.
typedef enum {
    STAGE_MENDED_KERNEL, // The user's own kernel, against the same with the finding's fix.
    STAGE_KERNEL,        // The same against a control from outside, since the kernel may have further faults.
    STAGE_PATTERN,
    STAGE_COUNT,
} Stage;

typedef struct {
    const Finding *finding;
    Trial *trials[STAGE_COUNT]; // All but the pattern may be NULL.
    const char *no_kernel;      // Why the rule's harness can't launch this kernel, or NULL.
} Experiment;

Experiment *experiment_new(const Lint *lint, const Finding *finding, unsigned number);
void experiment_free(Experiment *experiment);

bool experiments_run(const GPtrArray *experiments, const Bench *bench, GError **error);

const Trial *experiment_deciding_trial(const Experiment *experiment);

// The last harness that was tried, or NULL.
const Trial *experiment_last_harness(const Experiment *experiment);
