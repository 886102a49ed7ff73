// Calls a finding's generator, and falls back from the user's kernel to a mini-kernel.
#include "driver/confirm/experiment.h"

#include "driver/confirm/generator.h"
#include "driver/confirm/harness.h"

static const Generator *const generators[RULE_COUNT] = {
#define RULE(id, name, severity, on) &id##_generator,
#include "rules/rules.def"
#undef RULE
};

Experiment *experiment_new(const Finding *finding, unsigned number, const GPtrArray *units) {
    const Generator *generator = generators[finding->rule];
    Experiment *experiment = g_new0(Experiment, 1);
    experiment->finding = finding;
    experiment->pattern = trial_new(program_new(finding, SUBJECT_PATTERN), number);
    generator->pattern(experiment->pattern->program, finding->witness);
    if (generator->kernel) {
        experiment->kernel = trial_new(program_new(finding, SUBJECT_KERNEL), number);
        generator->kernel(experiment->kernel->program, finding->witness);
        experiment->no_kernel = harness_complete(experiment->kernel->program, units);
        if (experiment->no_kernel) g_clear_pointer(&experiment->kernel, trial_free);
    }
    return experiment;
}

void experiment_free(Experiment *experiment) {
    trial_free(experiment->kernel);
    trial_free(experiment->pattern);
    g_free(experiment);
}

// A kernel that runs clean has the last word only where its check would have seen the fault.
static bool kernel_decides(const Experiment *experiment) {
    if (!experiment->kernel) return false;
    Verdict verdict = trial_verdict(experiment->kernel);
    return verdict == VERDICT_CONFIRMED ||
           (verdict == VERDICT_NOT_REPRODUCED && experiment->kernel->program->check_is_exact);
}

const Trial *experiment_deciding_trial(const Experiment *experiment) {
    return kernel_decides(experiment) ? experiment->kernel : experiment->pattern;
}

bool experiments_run(const GPtrArray *experiments, const Bench *bench, GError **error) {
    g_autoptr(GPtrArray) first_choices = g_ptr_array_new();
    for (unsigned i = 0; i < experiments->len; i++) {
        const Experiment *experiment = experiments->pdata[i];
        g_ptr_array_add(first_choices, experiment->kernel ? experiment->kernel : experiment->pattern);
    }
    if (!trials_run(first_choices, bench, error)) return false;

    g_autoptr(GPtrArray) fallbacks = g_ptr_array_new();
    for (unsigned i = 0; i < experiments->len; i++) {
        const Experiment *experiment = experiments->pdata[i];
        if (experiment->kernel && !kernel_decides(experiment))
            g_ptr_array_add(fallbacks, experiment->pattern);
    }
    return trials_run(fallbacks, bench, error);
}
