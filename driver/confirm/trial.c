// Observes each variant: what nvcc said, what the program said, and what compute-sanitizer said.
#include "driver/confirm/trial.h"

#include "driver/confirm/process.h"
#include "driver/confirm/sanitizer.h"

#include <string.h>

enum { WATCHDOG_MARGIN_SECONDS = 5 };

typedef struct {
    Trial *trial;
    Variant variant;
} Build;

Trial *trial_new(Program *program) {
    Trial *trial = g_new0(Trial, 1);
    trial->program = program;
    return trial;
}

void trial_free(Trial *trial) {
    if (!trial) return;
    for (int variant = 0; variant < VARIANT_COUNT; variant++) g_free(trial->observed[variant].evidence);
    program_free(trial->program);
    g_free(trial->missing);
    g_free(trial);
}

const char *variant_name(Variant variant) {
    return variant == VARIANT_CONTROL ? "control" : "flagged";
}

bool trial_write_source(const Trial *trial, const char *folder, int run_seconds, GError **error) {
    g_autofree char *source = program_source(trial->program, (unsigned)run_seconds + WATCHDOG_MARGIN_SECONDS);
    g_autofree char *path = g_strdup_printf("%s/%s.cu", folder, trial->program->name);
    for (guint i = 0; i < trial->program->copies->len; i++) {
        const Copy *copy = trial->program->copies->pdata[i];
        g_autofree char *copy_path = g_build_filename(folder, copy->name, NULL);
        if (!g_file_set_contents(copy_path, copy->text, -1, error)) return false;
    }
    return g_file_set_contents(path, source, -1, error);
}

GStrv trial_compile_flags(const Trial *trial) {
    const Program *program = trial->program;
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    g_strv_builder_add_many(flags, "-w", program->needs_cxx20 ? "-std=c++20" : "-std=c++17", NULL);
    if (program->rejected_name) g_strv_builder_add(flags, "-c");
    for (unsigned i = 0; i < program->flags->len; i++) g_strv_builder_add(flags, program->flags->pdata[i]);
    return g_strv_builder_end(flags);
}

// Takes ownership of `evidence`.
static void observe(Observation *observation, Outcome outcome, const char *tool, char *evidence) {
    g_free(observation->evidence);
    *observation = (Observation){outcome, g_utf8_make_valid(evidence, -1), tool};
    g_free(evidence);
}

static void observe_compiler(Observation *observation, const Program *program, const ProcessResult *result) {
    if (result->timed_out) {
        observe(observation, OUTCOME_TIMED_OUT, "nvcc", g_strdup("compiling took too long"));
    } else if (result->status != 0) {
        g_autofree char *error = first_match("((?:\\berror\\b|undefined reference).*)$", result->output);
        bool predicted = error && program->rejected_name && strstr(error, program->rejected_name);
        observe(observation, predicted ? OUTCOME_SYMPTOM : OUTCOME_FAILED, "nvcc",
                g_strdup_printf("%.300s", error ? error : g_strstrip(result->output)));
    } else if (program->rejected_name) {
        observe(observation, OUTCOME_CLEAN, "nvcc", g_strdup("it compiles"));
    }
}

static char *executable_name(const Trial *trial, Variant variant) {
    return g_strdup_printf("./%s.%s", trial->program->name, variant_name(variant));
}

static void compile(void *item, void *context) {
    g_autofree Build *build = item;
    const Bench *bench = context;
    g_auto(GStrv) flags = trial_compile_flags(build->trial);
    g_autofree char *source = g_strconcat(build->trial->program->name, ".cu", NULL);
    g_autofree char *executable = executable_name(build->trial, build->variant);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, bench->testbed->nvcc, source, "-o", executable, NULL);
    g_strv_builder_addv(builder, (const char **)flags);
    if (bench->testbed->arch_flag) g_strv_builder_add(builder, bench->testbed->arch_flag);
    if (build->variant == VARIANT_CONTROL) g_strv_builder_add(builder, CONTROL_FLAG);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_auto(ProcessResult) result =
        process_run((const char **)argv, bench->folder, COMPILE_SECONDS, NULL, NULL);
    observe_compiler(&build->trial->observed[build->variant], build->trial->program, &result);
}

// A program's last words must agree with its exit status, so that a crash is never taken for either.
static void observe_program(Observation *observation, const char *tool, const ProcessResult *result,
                            int seconds) {
    char *said = NULL;
    if (result->timed_out) {
        observe(observation, OUTCOME_TIMED_OUT, tool, g_strdup_printf("it did not end within %d s", seconds));
    } else if (result->status == 0 || result->status == 1) {
        said = first_match(result->status == 0 ? "^clean: (.*)$" : "^symptom: (.*)$", result->output);
        if (said) observe(observation, result->status == 0 ? OUTCOME_CLEAN : OUTCOME_SYMPTOM, tool, said);
    }
    if (said || result->timed_out) return;
    said = first_match("^failed: (.*)$", result->output);
    observe(observation, OUTCOME_FAILED, tool,
            said ? said : g_strdup_printf("it ended with status %d", result->status));
}

// Many hosts keep the counters from their users, and then the timing stands alone.
static void add_count(Observation *observation, const Counter *counter, const char *executable,
                      const Bench *bench) {
    const char *argv[] = {bench->testbed->profiler, "--clock-control", "none",  "--metrics",
                          counter->metric,          executable,        "count", NULL};
    g_auto(ProcessResult) result = process_run(argv, bench->folder, bench->run_seconds, NULL, NULL);
    g_autofree char *count = first_match("^\\s*l1tex__\\S+\\.sum\\s.*?(\\d+)\\s*$", result.output);
    if (count)
        observe(observation, observation->outcome, NULL,
                g_strdup_printf("%s; Nsight Compute's count of %s for one warp is %s", observation->evidence,
                                counter->unit, count));
}

static void run_plain(Trial *trial, Variant variant, const Bench *bench) {
    g_autofree char *executable = executable_name(trial, variant);
    g_auto(ProcessResult) result =
        process_run((const char *[]){executable, NULL}, bench->folder, bench->run_seconds, NULL, NULL);
    Observation *observation = &trial->observed[variant];
    observe_program(observation, NULL, &result, bench->run_seconds);
    if (trial->program->counter && bench->testbed->profiler && observation->outcome < OUTCOME_FAILED)
        add_count(observation, trial->program->counter, executable, bench);
}

// In the user's kernel, only a report about the flagged lines says anything of this finding.
static char *predicted_report(const Program *program, const char *output) {
    return sanitizer_report(program, output, program->subject == SUBJECT_KERNEL);
}

// A racy kernel can keep racecheck busy for minutes after its first report.
static bool has_predicted_report(const char *output, const void *program) {
    g_autofree char *report = predicted_report(program, output);
    return report != NULL;
}

static void run_sanitized(Trial *trial, Variant variant, const Bench *bench) {
    const Program *program = trial->program;
    g_autofree char *executable = executable_name(trial, variant);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, bench->testbed->sanitizer);
    g_strv_builder_addv(builder, (const char **)sanitizer_options(program->sanitizer));
    g_strv_builder_add(builder, executable);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_auto(ProcessResult) result =
        process_run((const char **)argv, bench->folder, bench->run_seconds, has_predicted_report, program);

    Observation *observation = &trial->observed[variant];
    const char *tool = sanitizer_name(program->sanitizer);
    char *report = predicted_report(program, result.output);
    g_autofree char *elsewhere = report ? NULL : sanitizer_report(program, result.output, false);
    g_autofree char *refusal =
        first_match("^=+ (?:Error: )?(.*(?:not supported|Failed to initialize).*)$", result.output);
    if (report) {
        observe(observation, OUTCOME_SYMPTOM, tool, report);
    } else if (elsewhere) {
        observe(observation, OUTCOME_FAILED, tool, g_strconcat("a fault on other lines: ", elsewhere, NULL));
    } else if (refusal) {
        g_free(trial->missing);
        trial->missing = g_strconcat("compute-sanitizer can't run it here: ", refusal, NULL);
    } else {
        observe_program(observation, tool, &result, bench->run_seconds);
    }
}

static void run(Trial *trial, const Bench *bench) {
    const Observation *flagged = &trial->observed[VARIANT_FLAGGED];
    if (flagged->outcome != OUTCOME_NOT_RUN || trial->observed[VARIANT_CONTROL].outcome != OUTCOME_NOT_RUN)
        return;

    // A mini-kernel needs the sanitizer only if a plain run shows nothing. A harness needs it for the line.
    bool sanitized = trial->program->sanitizer != SANITIZER_NONE;
    if (!sanitized || trial->program->subject == SUBJECT_PATTERN) {
        run_plain(trial, VARIANT_FLAGGED, bench);
        sanitized = sanitized && flagged->outcome == OUTCOME_CLEAN;
    }
    if (sanitized && !bench->testbed->sanitizer)
        trial->missing = g_strdup("compute-sanitizer was not found, and a plain run doesn't show this fault");
    else if (sanitized)
        run_sanitized(trial, VARIANT_FLAGGED, bench);
    if (trial->missing || flagged->outcome == OUTCOME_TIMED_OUT) return;
    (sanitized ? run_sanitized : run_plain)(trial, VARIANT_CONTROL, bench);
}

static bool can_start(const Trial *trial, const Testbed *testbed) {
    return !testbed->missing || (testbed->nvcc && trial->program->rejected_name);
}

bool trials_run(const GPtrArray *trials, const Bench *bench, GError **error) {
    for (unsigned i = 0; i < trials->len; i++)
        if (!trial_write_source(trials->pdata[i], bench->folder, bench->run_seconds, error)) return false;

    // An exclusive pool's threads start from this one, and so keep its deferred signals.
    GThreadPool *compilers = g_thread_pool_new(compile, (void *)bench, bench->jobs, true, error);
    if (!compilers) return false;
    for (unsigned i = 0; i < trials->len; i++) {
        Trial *trial = trials->pdata[i];
        if (!can_start(trial, bench->testbed)) trial->missing = g_strdup(bench->testbed->missing);
        for (Variant variant = 0; !trial->missing && variant < VARIANT_COUNT; variant++)
            g_thread_pool_push(compilers, g_memdup2(&(Build){trial, variant}, sizeof(Build)), NULL);
    }
    g_thread_pool_free(compilers, false, true);

    for (unsigned i = 0; i < trials->len; i++)
        if (can_start(trials->pdata[i], bench->testbed)) run(trials->pdata[i], bench);
    return true;
}

Verdict trial_verdict(const Trial *trial) {
    if (trial->missing) return VERDICT_UNAVAILABLE;
    if (trial->observed[VARIANT_CONTROL].outcome != OUTCOME_CLEAN) return VERDICT_INCONCLUSIVE;
    switch (trial->observed[VARIANT_FLAGGED].outcome) {
    case OUTCOME_SYMPTOM: return VERDICT_CONFIRMED;
    case OUTCOME_CLEAN: return VERDICT_NOT_REPRODUCED;
    default: return VERDICT_INCONCLUSIVE;
    }
}
