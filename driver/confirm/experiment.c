// Calls a finding's generator, and falls back from the user's kernel to a mini-kernel.
#include "driver/confirm/experiment.h"

#include "driver/confirm/generator.h"
#include "driver/confirm/harness.h"
#include "driver/confirm/units.h"
#include "driver/files.h"

static const Generator *const generators[RULE_COUNT] = {
#define RULE(id, name, severity, on) &id##_generator,
#include "rules/rules.def"
#undef RULE
};

// Returns why there can be none, or NULL.
static const char *add_harness(Experiment *experiment, Stage stage, const Lint *lint, unsigned number,
                               bool has_verified_fix) {
    const Finding *finding = experiment->finding;
    const bool is_mended = stage == STAGE_MENDED_KERNEL;
    Program *program = program_new(finding, SUBJECT_KERNEL, number, is_mended ? "-harness-fix" : "-harness");
    program->sources = lint_sources(lint);
    program->has_verified_fix = has_verified_fix;
    generators[finding->rule]->kernel(program, finding->witness);
    if (is_mended) harness_control_with_fix(program);
    g_autoptr(GPtrArray) units = units_of_kernel(finding, lint_origin(lint, finding));
    const char *refusal = harness_complete(program, units);
    if (refusal)
        program_free(program);
    else
        experiment->trials[stage] = trial_new(program);
    return refusal;
}

Experiment *experiment_new(const Lint *lint, const Finding *finding, unsigned number) {
    const Generator *generator = generators[finding->rule];
    Experiment *experiment = g_new0(Experiment, 1);
    experiment->finding = finding;
    experiment->trials[STAGE_PATTERN] = trial_new(program_new(finding, SUBJECT_PATTERN, number, ""));
    generator->pattern(experiment->trials[STAGE_PATTERN]->program, finding->witness);
    if (!generator->kernel) return experiment;

    if (is_python_source(lint_origin(lint, finding)->path)) {
        experiment->no_kernel = "the kernel is in a Python file";
        return experiment;
    }

    const bool has_fix = witness_launch(finding->witness) && lint_verify_fix(lint, finding);
    experiment->no_kernel = add_harness(experiment, STAGE_KERNEL, lint, number, has_fix);
    // A generator that knows what the fix does to the launch has made that its control.
    if (has_fix && !experiment->no_kernel && !experiment->trials[STAGE_KERNEL]->program->control_is_fix)
        add_harness(experiment, STAGE_MENDED_KERNEL, lint, number, has_fix);
    return experiment;
}

void experiment_free(Experiment *experiment) {
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) trial_free(experiment->trials[stage]);
    g_free(experiment);
}

static bool decides(const Trial *harness) {
    const Verdict verdict = harness ? trial_verdict(harness) : VERDICT_UNAVAILABLE;
    return verdict == VERDICT_CONFIRMED ||
           (verdict == VERDICT_NOT_REPRODUCED && !harness->program->clean_is_open);
}

// The two harnesses differ only in their controls.
static bool needs_another_control(const Trial *mended) {
    if (!mended) return true;
    const Outcome flagged = mended->observed[VARIANT_FLAGGED].outcome;
    return trial_verdict(mended) == VERDICT_INCONCLUSIVE && flagged < OUTCOME_FAILED;
}

const Trial *experiment_last_harness(const Experiment *experiment) {
    const Trial *mended = experiment->trials[STAGE_MENDED_KERNEL];
    return needs_another_control(mended) ? experiment->trials[STAGE_KERNEL] : mended;
}

const Trial *experiment_deciding_trial(const Experiment *experiment) {
    const Trial *harness = experiment_last_harness(experiment);
    return decides(harness) ? harness : experiment->trials[STAGE_PATTERN];
}

static bool is_due(const Experiment *experiment, Stage stage) {
    if (stage == STAGE_PATTERN) return !decides(experiment_last_harness(experiment));
    return experiment->trials[stage] &&
           (stage == STAGE_MENDED_KERNEL || needs_another_control(experiment->trials[STAGE_MENDED_KERNEL]));
}

bool experiments_run(const GPtrArray *experiments, const Bench *bench, GError **error) {
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        g_autoptr(GPtrArray) due = g_ptr_array_new();
        for (unsigned i = 0; i < experiments->len; i++) {
            const Experiment *experiment = experiments->pdata[i];
            if (is_due(experiment, stage)) g_ptr_array_add(due, experiment->trials[stage]);
        }
        if (!trials_run(due, bench, error)) return false;
    }
    return true;
}
