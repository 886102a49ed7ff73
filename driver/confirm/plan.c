// Calls a finding's generator, and falls back from the user's kernel to a mini-kernel.
#include "driver/confirm/plan.h"

#include "driver/confirm/generator.h"
#include "driver/confirm/harness.h"

static const Generator *const generators[RULE_COUNT] = {
#define RULE(id, name, severity, on) &id##_generator,
#include "rules/rules.def"
#undef RULE
};

Plan *plan_new(const Finding *finding, unsigned number, const char *path, const GPtrArray *flags) {
    const Generator *generator = generators[finding->rule];
    Plan *plan = g_new0(Plan, 1);
    plan->finding = finding;
    plan->pattern = trial_new(program_new(finding, SUBJECT_PATTERN), number);
    generator->pattern(plan->pattern->program, finding->witness);
    if (generator->kernel) {
        plan->kernel = trial_new(program_new(finding, SUBJECT_KERNEL), number);
        generator->kernel(plan->kernel->program, finding->witness);
        plan->no_kernel = harness_complete(plan->kernel->program, path, flags);
        if (plan->no_kernel) g_clear_pointer(&plan->kernel, trial_free);
    }
    return plan;
}

void plan_free(Plan *plan) {
    trial_free(plan->kernel);
    trial_free(plan->pattern);
    g_free(plan);
}

// A kernel that runs clean has the last word only where its check would have seen the fault.
static bool kernel_decides(const Plan *plan) {
    if (!plan->kernel) return false;
    Verdict verdict = trial_verdict(plan->kernel);
    return verdict == VERDICT_CONFIRMED ||
           (verdict == VERDICT_NOT_REPRODUCED && plan->kernel->program->check_is_exact);
}

const Trial *plan_deciding_trial(const Plan *plan) {
    return kernel_decides(plan) ? plan->kernel : plan->pattern;
}

bool plans_run(const GPtrArray *plans, const Bench *bench, GError **error) {
    g_autoptr(GPtrArray) first_choices = g_ptr_array_new();
    for (unsigned i = 0; i < plans->len; i++) {
        const Plan *plan = plans->pdata[i];
        g_ptr_array_add(first_choices, plan->kernel ? plan->kernel : plan->pattern);
    }
    if (!trials_run(first_choices, bench, error)) return false;

    g_autoptr(GPtrArray) fallbacks = g_ptr_array_new();
    for (unsigned i = 0; i < plans->len; i++) {
        const Plan *plan = plans->pdata[i];
        if (plan->kernel && !kernel_decides(plan)) g_ptr_array_add(fallbacks, plan->pattern);
    }
    return trials_run(fallbacks, bench, error);
}
