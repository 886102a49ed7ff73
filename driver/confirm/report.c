// Words the verdict on a finding, with its evidence and what it does and doesn't show.
#include "driver/confirm/report.h"

#include "driver/error.h"

#include <string.h>

static const char *const verdict_names[] = {"confirmed", "not-reproduced", "inconclusive", "unavailable"};
static const char *const outcome_names[] = {"not-run", "clean", "symptom", "failed", "timed-out"};

static char *describe(const Observation *observation) {
    if (!observation->evidence) return g_strdup("not run");
    GString *text = g_string_new(NULL);
    append_printable(text, observation->evidence, strlen(observation->evidence));
    if (observation->tool) g_string_append_printf(text, " (%s)", observation->tool);
    return g_string_free(text, false);
}

// The one fact that the verdict rests on.
static char *evidence(const Trial *trial) {
    if (trial->missing) return g_strdup(trial->missing);
    const Observation *flagged = &trial->observed[VARIANT_FLAGGED];
    const Observation *control = &trial->observed[VARIANT_CONTROL];
    if (control->outcome <= OUTCOME_CLEAN || flagged->outcome >= OUTCOME_FAILED) return describe(flagged);
    g_autofree char *failure = describe(control);
    return g_strconcat("the control was not clean: ", failure, NULL);
}

// Why a mini-kernel stood in for the user's kernel; NULL if it didn't.
static char *fallback_reason(const Experiment *experiment) {
    const Trial *deciding = experiment_deciding_trial(experiment);
    const Trial *kernel = experiment_last_harness(experiment);
    if (deciding->missing || deciding->program->subject == SUBJECT_KERNEL) return NULL;
    if (!kernel)
        return experiment->no_kernel ? g_strconcat("not launched: ", experiment->no_kernel, NULL) : NULL;
    g_autofree char *why = evidence(kernel);
    return g_strconcat(verdict_names[trial_verdict(kernel)], ": ", why, NULL);
}

static json_t *observation_json(const Observation *observation) {
    return json_pack("{ss ss* ss*}", "outcome", outcome_names[observation->outcome], "evidence",
                     observation->evidence, "tool", observation->tool);
}

json_t *confirmation_json(const Experiment *experiment, const Testbed *testbed) {
    const Trial *trial = experiment_deciding_trial(experiment);
    g_autofree char *fact = evidence(trial);
    g_autofree char *valid_fact = g_utf8_make_valid(fact, -1);
    g_autofree char *fallback = fallback_reason(experiment);
    json_t *json = json_pack("{ss ss ss? ss? ss}", "verdict", verdict_names[trial_verdict(trial)], "ran",
                             subject_name(trial->program->subject), "gpu", testbed->gpu, "cuda",
                             testbed->cuda_version, "evidence", valid_fact);
    json_object_update_new(json, json_pack("{ss ss ss ss*}", "program", trial->program->name, "predicted",
                                           trial->program->symptom, "control_change", trial->program->control,
                                           "fallback", fallback));
    if (trial->program->is_cut_down) json_object_set_new(json, "cut_down", json_true());
    if (trial->program->control_is_fix) json_object_set_new(json, "control_is_fix", json_true());
    for (Variant variant = 0; variant < VARIANT_COUNT; variant++)
        json_object_set_new(json, variant_name(variant), observation_json(&trial->observed[variant]));
    return json;
}

static const char *what_ran(const Program *program) {
    if (program->subject == SUBJECT_PATTERN)
        return "the pattern with the witness's numbers; this doesn't show that your program reaches it";
    return program->is_cut_down
               ? "your kernel, with the first blocks of the witness's launch; data that it lacks is made up"
               : "your kernel, with the witness's launch; data that it lacks is made up";
}

char *confirmation_text(const Experiment *experiment, const Testbed *testbed) {
    const Trial *trial = experiment_deciding_trial(experiment);
    const Program *program = trial->program;
    if (trial->missing) return g_strdup_printf("confirmation: unavailable: %s\n", trial->missing);

    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "confirmation: %s, ", verdict_names[trial_verdict(trial)]);
    if (program->rejected_name)
        g_string_append_printf(text, "by nvcc %s\n", testbed->cuda_version);
    else
        g_string_append_printf(text, "on %s with CUDA %s\n", testbed->gpu, testbed->cuda_version);

    g_autofree char *flagged = describe(&trial->observed[VARIANT_FLAGGED]);
    g_autofree char *control = describe(&trial->observed[VARIANT_CONTROL]);
    g_string_append_printf(text, "  flagged: %s\n  control: %s; here %s\n  ran: %s\n", flagged, control,
                           program->control, what_ran(program));
    g_autofree char *fallback = fallback_reason(experiment);
    if (fallback) g_string_append_printf(text, "  your kernel: %s\n", fallback);
    return g_string_free(text, false);
}
