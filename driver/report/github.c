// GitHub Actions' workflow commands, which put each finding beside its line in a pull request.
#include "driver/report/report.h"

#include "driver/error.h"
#include "driver/files.h"
#include "rules/rule.h"

#include <string.h>

static void append_escaped(GString *out, const char *text, const char *special) {
    for (const char *at = text;; at++) {
        size_t length = strcspn(at, special);
        append_printable(out, at, length);
        at += length;
        if (!*at) return;
        g_string_append_printf(out, "%%%02X", *at);
    }
}

// GitHub wants a path from the top of the repository, wherever the step runs.
static void open_command(GString *out, const char *command, const char *name) {
    const char *workspace = g_getenv("GITHUB_WORKSPACE");
    const char *below = path_below(path_identity(workspace ? workspace : "."), path_identity(name));
    g_string_append_printf(out, "::%s file=", command);
    append_escaped(out, below ? below : name, "%\r\n:,");
}

static void close_command(GString *out, const char *title, const char *message) {
    g_string_append_printf(out, ",title=%s::", title);
    append_escaped(out, message, "%\r\n");
    g_string_append_c(out, '\n');
}

static void append_finding(const RunReport *report, const Diagnostic *diagnostic, GString *out) {
    const Finding *finding = diagnostic->finding;
    SourceRange range = finding->range;
    const SourceText *text = sources_text(report->plan->sources, range.file, NULL);
    open_command(out, finding->severity == SEVERITY_NOTE ? "notice" : severity_name(finding->severity),
                 range.file);
    g_string_append_printf(out, ",line=%u,col=%u", range.line,
                           source_text_character_column(text, range.line, range.column));
    if (range.end_line == range.line)
        g_string_append_printf(out, ",endColumn=%u",
                               source_text_character_column(text, range.line, range.end_column));

    g_autoptr(GString) message = g_string_new(finding->message);
    for (guint i = 0; i < finding->related->len; i++) {
        const RelatedPlace *place = &g_array_index(finding->related, RelatedPlace, i);
        g_string_append_c(message, '\n');
        if (place->range.file)
            g_string_append_printf(message, "%s:%u: ", place->range.file, place->range.line);
        g_string_append(message, place->message);
    }
    if (finding->help) g_string_append_printf(message, "\nhelp: %s", finding->help);
    if (diagnostic->confirmation_text) g_string_append_printf(message, "\n%s", diagnostic->confirmation_text);
    close_command(out, rule_name(finding->rule), message->str);
}

void report_github(const RunReport *report, GString *out) {
    for (guint i = 0; i < report->diagnostics->len; i++)
        append_finding(report, report->diagnostics->pdata[i], out);
    for (guint i = 0; i < report->jobs->len; i++) {
        const Job *job = report->jobs->pdata[i];
        if (job_status(job) == STATUS_COMPLETE) continue;
        bool failed = job_status(job) == STATUS_FAILED;
        g_autofree char *reason = report_reason(report, job);
        open_command(out, job_fails_run(job) ? "error" : "warning", job->name);
        close_command(out, failed ? "not linted" : "only partly linted", reason);
    }
}
