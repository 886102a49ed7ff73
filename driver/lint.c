#include "driver/lint.h"

#include "driver/answers.h"
#include "driver/error.h"
#include "driver/files.h"
#include "driver/filter/baseline.h"
#include "driver/filter/gather.h"
#include "driver/filter/suppress.h"
#include "driver/fix.h"
#include "driver/link/programs.h"
#include "driver/plan/headers.h"
#include "driver/plan/inputs.h"
#include "driver/plan/own_headers.h"
#include "driver/report/terminal.h"

#include <signal.h>
#include <unistd.h>

struct Lint {
    const Options *options;
    gint64 started_at;
    Plan *plan;
    GPtrArray *jobs;        // Of Job *: those in use.
    GPtrArray *linted;      // The same, and the other files of their programs.
    GPtrArray *diagnostics; // Of Diagnostic *.
    GPtrArray *findings;    // Of Finding *: those of `diagnostics`.
    GPtrArray *remarks;     // Of char *: on the baselines.
    Coverage *coverage;
    Why *why; // NULL without --why.
    unsigned suppressed, in_baseline, fixed;
    bool fix_failed;
};

static void forget_results(Lint *lint) {
    g_clear_pointer(&lint->remarks, g_ptr_array_unref);
    g_clear_pointer(&lint->coverage, coverage_free);
    g_clear_pointer(&lint->why, why_free);
    g_clear_pointer(&lint->findings, g_ptr_array_unref);
    g_clear_pointer(&lint->diagnostics, g_ptr_array_unref);
    g_clear_pointer(&lint->jobs, g_ptr_array_unref);
    g_clear_pointer(&lint->linted, g_ptr_array_unref);
    g_clear_pointer(&lint->plan, plan_free);
}

void lint_free(Lint *lint) {
    if (!lint) return;
    forget_results(lint);
    g_free(lint);
}

static bool run_jobs_in_use(Lint *lint, GError **error) {
    g_clear_pointer(&lint->jobs, g_ptr_array_unref);
    own_headers_assign(lint->plan);
    lint->jobs = plan_jobs_in_use(lint->plan);
    const IrWish wish = programs_are_possible(lint->plan, lint->jobs) ? IR_IF_USEFUL : IR_UNWANTED;
    for (guint i = 0; i < lint->jobs->len; i++) {
        Job *job = lint->jobs->pdata[i];
        job->is_thorough = job->settings->is_thorough;
        job->ir_wish = wish;
        why_ask(lint->why, lint->plan->sources, job);
    }
    return jobs_answer(lint->jobs, lint->options, error);
}

static bool join_programs(Lint *lint, GError **error) {
    lint->linted = g_ptr_array_new();
    // A Python file's sources are programs by themselves.
    g_autoptr(GPtrArray) compiled = g_ptr_array_new();
    for (guint i = 0; i < lint->jobs->len; i++)
        if (!is_python_source(((const Job *)lint->jobs->pdata[i])->path))
            g_ptr_array_add(compiled, lint->jobs->pdata[i]);
    // The second call lists the host files that the first has made inputs of.
    if (!programs_join(lint->plan, compiled, lint->options, lint->linted, error) ||
        !run_jobs_in_use(lint, error))
        return false;
    g_ptr_array_extend(lint->linted, lint->jobs, NULL, NULL);
    return true;
}

static bool hide_accepted(Lint *lint, GError **error) {
    lint->suppressed =
        apply_suppressions(lint->diagnostics, lint->plan, lint->options->report_unused_suppressions);
    why_note_hidden(lint->why, lint->diagnostics, "an ignore comment");

    unsigned before = lint->diagnostics->len;
    lint->remarks = g_ptr_array_new_with_free_func(g_free);
    if (!baseline_apply(lint->diagnostics, lint->plan, lint->jobs, lint->options, lint->remarks, error))
        return false;
    lint->in_baseline = before - lint->diagnostics->len;
    why_note_hidden(lint->why, lint->diagnostics, "the baseline");
    return true;
}

static bool find_all(Lint *lint, GError **error) {
    lint->plan = plan_from_options(lint->options, error);
    if (!lint->plan) return false;
    Sources *sources = lint->plan->sources;
    if (lint->options->why_file) {
        lint->why = why_new(lint->options, sources, error);
        if (!lint->why) return false;
    }
    if (!run_jobs_in_use(lint, error)) return false;
    headers_adopt_fragments(lint->plan);
    if (!run_jobs_in_use(lint, error)) return false;
    headers_drop_false_includers(lint->plan);
    if (!run_jobs_in_use(lint, error) || !join_programs(lint, error)) return false;
    lint->diagnostics = gather_diagnostics(lint->plan, lint->linted);
    lint->coverage = coverage_of_inputs(sources, lint->plan->inputs);
    why_collect(lint->why, sources, lint->jobs, lint->diagnostics);
    return hide_accepted(lint, error);
}

// Lints again after the fixes, so that what is reported is true of the files as they end up.
static bool find_and_fix(Lint *lint, GError **error) {
    const Options *options = lint->options;
    gint64 analysed_at = g_get_real_time();
    if (!find_all(lint, error)) return false;
    if (!options->fix && !options->diff) return true;
    g_autoptr(GError) problem = NULL;
    lint->fix_failed = !fixes_vet(lint->diagnostics, lint->plan, lint->linted, options, &problem);
    if (problem) tell("error", "%s", problem->message);
    if (lint->fix_failed || options->diff) return true;
    lint->fix_failed = !fixes_apply(lint->diagnostics, lint->plan->sources, analysed_at, &lint->fixed);
    if (lint->fixed == 0) return true;
    forget_results(lint);
    return find_all(lint, error);
}

Lint *lint_run(const Options *options, GError **error) {
    // A write past a quota, or to a reader that has left, is to fail rather than to kill.
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    g_autoptr(Lint) lint = g_new(Lint, 1);
    *lint = (Lint){.options = options, .started_at = g_get_monotonic_time()};
    if (!find_and_fix(lint, error)) return NULL;
    for (guint i = 0; i < lint->linted->len; i++) job_add_found_folders(lint->linted->pdata[i]);
    lint->findings = g_ptr_array_new();
    for (guint i = 0; i < lint->diagnostics->len; i++)
        g_ptr_array_add(lint->findings, ((Diagnostic *)lint->diagnostics->pdata[i])->finding);
    return g_steal_pointer(&lint);
}

const GPtrArray *lint_findings(const Lint *lint) {
    return lint->findings;
}

static Diagnostic *diagnostic_of(const Lint *lint, const Finding *finding) {
    guint index = 0;
    if (!g_ptr_array_find(lint->findings, finding, &index)) g_error("the finding is not one of this lint's");
    return lint->diagnostics->pdata[index];
}

const Job *lint_origin(const Lint *lint, const Finding *finding) {
    return diagnostic_of(lint, finding)->origin;
}

Sources *lint_sources(const Lint *lint) {
    return lint->plan->sources;
}

bool lint_verify_fix(const Lint *lint, const Finding *finding) {
    return fix_passes_trial(diagnostic_of(lint, finding), lint->linted, lint->plan->sources, lint->options);
}

bool lint_vet_fix(Lint *lint, const Finding *finding) {
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, diagnostic_of(lint, finding));
    g_autoptr(GError) problem = NULL;
    if (finding->fix->len > 0 && !fixes_vet(alone, lint->plan, lint->linted, lint->options, &problem))
        tell("error", "%s", problem->message);
    return finding->fix->len > 0;
}

const GPtrArray *lint_jobs(const Lint *lint) {
    return lint->linted;
}

void lint_attach_confirmation(Lint *lint, const Finding *finding, json_t *json, const char *text) {
    Diagnostic *diagnostic = diagnostic_of(lint, finding);
    diagnostic->confirmation = json;
    diagnostic->confirmation_text = g_strdup(text);
}

bool lint_has_failing_findings(const Lint *lint) {
    for (guint i = 0; i < lint->diagnostics->len; i++) {
        const Diagnostic *diagnostic = lint->diagnostics->pdata[i];
        FailOn fail_on = diagnostic->origin->settings->fail_on;
        Severity mildest = fail_on == FAIL_ON_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING;
        if (fail_on != FAIL_ON_NEVER && diagnostic->finding->severity >= mildest) return true;
    }
    return false;
}

static RunReport report_of(const Lint *lint, int fd) {
    return (RunReport){
        .plan = lint->plan,
        .jobs = lint->jobs,
        .diagnostics = lint->diagnostics,
        .coverage = lint->coverage,
        .why = lint->why,
        .suppressed = lint->suppressed,
        .in_baseline = lint->in_baseline,
        .fixed = lint->fixed,
        .microseconds = g_get_monotonic_time() - lint->started_at,
        .color = terminal_wants_color(fd, lint->options->color),
        .lists_coverage = lint->options->coverage,
    };
}

RunReport lint_report(const Lint *lint) {
    return report_of(lint, STDERR_FILENO);
}

bool lint_print_findings(const Lint *lint) {
    static void (*const formats[])(const RunReport *, GString *) = {
        [FORMAT_TEXT] = report_text,   [FORMAT_CONCISE] = report_concise, [FORMAT_JSON] = report_json,
        [FORMAT_SARIF] = report_sarif, [FORMAT_GITHUB] = report_github,
    };
    int fd = lint->options->compiler ? STDERR_FILENO : STDOUT_FILENO;
    RunReport report = report_of(lint, fd);
    g_autoptr(GString) out = g_string_new(NULL);
    if (lint->options->diff)
        fixes_print_diff(lint->diagnostics, lint->plan->sources, out);
    else
        formats[lint->options->format](&report, out);
    return terminal_write(fd, out);
}

static bool is_text(Format format) {
    return format == FORMAT_TEXT || format == FORMAT_CONCISE;
}

// They follow the findings, unless a program is to read those.
static bool print_coverage_and_why(const RunReport *report, const Options *options) {
    g_autoptr(GString) out = g_string_new(NULL);
    if (options->coverage) report_coverage(report, out);
    if (report->why) report_why(report, out);
    bool follows = is_text(options->format) && !options->diff && !options->compiler;
    return terminal_write(follows ? STDOUT_FILENO : STDERR_FILENO, out);
}

ExitStatus lint_finish(const Lint *lint) {
    const Options *options = lint->options;
    RunReport report = lint_report(lint);
    bool troubled =
        !lint_print_findings(lint) || !print_coverage_and_why(&report, options) || lint->fix_failed;
    bool is_talkative = !options->quiet && !options->compiler;
    report_incomplete_files(&report);
    for (guint i = 0; i < lint->remarks->len && is_talkative; i++)
        tell("note", "%s", (const char *)lint->remarks->pdata[i]);
    if (options->stats) {
        g_autoptr(GString) stats = g_string_new(NULL);
        report_stats(&report, stats);
        terminal_write(STDERR_FILENO, stats);
    }
    bool falls_short = !options->compiler && report_unmet_requirement(&report);
    if (is_talkative && (is_text(options->format) || lint->jobs->len == 0)) report_summary(&report, options);

    for (guint i = 0; i < lint->jobs->len; i++) troubled |= job_fails_run(lint->jobs->pdata[i]);
    if (troubled) return EXIT_TROUBLE;
    return falls_short || lint_has_failing_findings(lint) ? EXIT_FINDINGS : EXIT_CLEAN;
}
