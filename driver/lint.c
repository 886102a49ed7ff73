#include "driver/lint.h"

#include "driver/filter/baseline.h"
#include "driver/filter/gather.h"
#include "driver/filter/suppress.h"
#include "driver/fix.h"
#include "driver/plan/headers.h"
#include "driver/report/report.h"
#include "driver/report/terminal.h"
#include "driver/run/pool.h"

#include <signal.h>
#include <unistd.h>

// One fix can uncover another, or have been put off for overlapping it.
enum { MOST_FIX_ROUNDS = 5 };

struct Lint {
    const Options *options;
    gint64 started_at;
    Plan *plan;
    GPtrArray *jobs;        // Of Job *: those in use.
    GPtrArray *diagnostics; // Of Diagnostic *.
    GPtrArray *findings;    // Of Finding *: those of `diagnostics`.
    unsigned suppressed, in_baseline, fixed;
    bool fix_failed;
};

static void forget_results(Lint *lint) {
    g_clear_pointer(&lint->findings, g_ptr_array_unref);
    g_clear_pointer(&lint->diagnostics, g_ptr_array_unref);
    g_clear_pointer(&lint->jobs, g_ptr_array_unref);
    g_clear_pointer(&lint->plan, plan_free);
}

void lint_free(Lint *lint) {
    if (!lint) return;
    forget_results(lint);
    g_free(lint);
}

static bool run_jobs_in_use(Lint *lint, GError **error) {
    g_clear_pointer(&lint->jobs, g_ptr_array_unref);
    lint->jobs = plan_jobs_in_use(lint->plan);
    return pool_run(lint->jobs, lint->options, error);
}

static bool apply_baseline(Lint *lint, GError **error) {
    if (lint->options->write_baseline && !baseline_write(lint->diagnostics, lint->plan, lint->jobs, error))
        return false;
    unsigned before = lint->diagnostics->len;
    bool applied = baseline_apply(lint->diagnostics, lint->jobs, error);
    lint->in_baseline = before - lint->diagnostics->len;
    return applied;
}

static bool find_all(Lint *lint, GError **error) {
    lint->plan = plan_new(lint->options, error);
    if (!lint->plan || !run_jobs_in_use(lint, error)) return false;
    headers_drop_false_includers(lint->plan);
    if (!run_jobs_in_use(lint, error)) return false;
    lint->diagnostics = gather_diagnostics(lint->plan, lint->jobs);
    lint->suppressed =
        apply_suppressions(lint->diagnostics, lint->plan, lint->options->report_unused_suppressions);
    return apply_baseline(lint, error);
}

// Lints again after each round of fixes, so that what is reported is true of the files as they end up.
static bool find_and_fix(Lint *lint, GError **error) {
    for (int round = 0;; round++) {
        gint64 analysed_at = g_get_real_time();
        if (!find_all(lint, error)) return false;
        if (!lint->options->fix || lint->fix_failed || round == MOST_FIX_ROUNDS) return true;
        unsigned before = lint->fixed;
        lint->fix_failed = !fixes_apply(lint->diagnostics, lint->plan->sources, analysed_at, &lint->fixed);
        if (lint->fixed == before) return true;
        forget_results(lint);
    }
}

Lint *lint_run(const Options *options, GError **error) {
    // A write past a quota, or to a reader that has left, is to fail rather than to kill.
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    g_autoptr(Lint) lint = g_new(Lint, 1);
    *lint = (Lint){.options = options, .started_at = g_get_monotonic_time()};
    if (!find_and_fix(lint, error)) return NULL;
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

const char *lint_origin_path(const Lint *lint, const Finding *finding) {
    return diagnostic_of(lint, finding)->origin->path;
}

const CompileCommand *lint_origin_command(const Lint *lint, const Finding *finding) {
    return diagnostic_of(lint, finding)->origin->command;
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

static Report report_of(const Lint *lint, int fd) {
    return (Report){
        .plan = lint->plan,
        .jobs = lint->jobs,
        .diagnostics = lint->diagnostics,
        .suppressed = lint->suppressed,
        .in_baseline = lint->in_baseline,
        .fixed = lint->fixed,
        .microseconds = g_get_monotonic_time() - lint->started_at,
        .color = terminal_wants_color(fd, lint->options->color),
    };
}

bool lint_print_findings(const Lint *lint) {
    static void (*const formats[])(const Report *, GString *) = {
        [FORMAT_TEXT] = report_text,   [FORMAT_CONCISE] = report_concise, [FORMAT_JSON] = report_json,
        [FORMAT_SARIF] = report_sarif, [FORMAT_GITHUB] = report_github,
    };
    int fd = lint->options->compiler ? STDERR_FILENO : STDOUT_FILENO;
    Report report = report_of(lint, fd);
    g_autoptr(GString) out = g_string_new(NULL);
    if (lint->options->diff)
        fixes_print_diff(lint->diagnostics, lint->plan->sources, out);
    else
        formats[lint->options->format](&report, out);
    return terminal_write(fd, out);
}

ExitStatus lint_finish(const Lint *lint) {
    const Options *options = lint->options;
    bool troubled = !lint_print_findings(lint) || lint->fix_failed;
    Report report = report_of(lint, STDERR_FILENO);
    report_incomplete_files(&report);
    if (options->stats) {
        g_autoptr(GString) stats = g_string_new(NULL);
        report_stats(&report, stats);
        terminal_write(STDERR_FILENO, stats);
    }
    bool for_people =
        options->format == FORMAT_TEXT || options->format == FORMAT_CONCISE || lint->jobs->len == 0;
    if (for_people && !options->quiet && !options->compiler) report_summary(&report, options);

    for (guint i = 0; i < lint->jobs->len; i++) troubled |= job_status(lint->jobs->pdata[i]) == STATUS_FAILED;
    if (troubled) return EXIT_TROUBLE;
    return lint_has_failing_findings(lint) ? EXIT_FINDINGS : EXIT_CLEAN;
}
