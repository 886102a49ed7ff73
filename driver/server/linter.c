#include "driver/server/linter.h"

#include "driver/error.h"
#include "driver/files.h"
#include "driver/flags/kept_database.h"
#include "driver/run/process.h"
#include "driver/server/view.h"
#include "driver/unsaved.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

static void assume_if_unsaved(const Document *document) {
    const GString *text = document->text;
    if (!document_is_saved(document))
        unsaved_set(document->path, source_text_new(g_memdup2(text->str, text->len + 1), text->len));
}

// Code that is being typed seldom parses, which is for the log alone.
static char *trouble_with(const RunReport *report) {
    for (guint i = 0; i < report->jobs->len; i++) {
        const Job *job = report->jobs->pdata[i];
        const bool is_failed = job_status(job) == STATUS_FAILED;
        const bool may_be_half_typed =
            job_rests_on_unsaved(job) && (!is_failed || is_python_source(job->path));
        if (!job_fails_run(job) || may_be_half_typed) continue;
        g_autofree char *reason = report_reason(report, job);
        return g_strdup_printf("cudalint: %s was %s: %s", job->name,
                               is_failed ? "not linted" : "only partly linted", reason);
    }
    return NULL;
}

static char *text_of(int fd) {
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, false, NULL);
    const char *bytes = file ? g_mapped_file_get_contents(file) : NULL;
    return bytes ? g_strchomp(g_strndup(bytes, g_mapped_file_get_length(file))) : g_strdup("");
}

// Sets the view's lint, unless the call or the settings are wrong.
static json_t *find(View *view) {
    const int log = memfd_create("log", MFD_CLOEXEC), usual = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(log, STDERR_FILENO);
    g_autoptr(GError) error = NULL;
    g_autofree char *trouble = NULL;
    view->lint = lint_run(view->options, &error);
    if (view->lint) {
        const RunReport report = lint_report(view->lint);
        report_incomplete_files(&report);
        trouble = trouble_with(&report);
    } else {
        trouble = g_strdup_printf("cudalint: %s", error->message);
    }
    dup2(usual, STDERR_FILENO);
    g_autofree char *logged = text_of(log);
    return json_pack("{so so so* so*}", "diagnostics", view->lint ? view_diagnostics(view) : json_object(),
                     "log", json_from_text(logged), "trouble", trouble ? json_from_text(trouble) : NULL,
                     "database", json_string(kept_database_last_taken()));
}

static json_t *answer(const View *view, const json_t *request) {
    const json_t *params = json_object_get(request, "params");
    g_autofree char *path = g_filename_from_uri(rpc_text(params, "uri"), NULL, NULL);
    Range range;
    if (!view->lint || !range_read(json_object_get(params, "range"), &range)) return NULL;
    const char *name = sources_name(lint_sources(view->lint), path);
    return g_str_equal(rpc_text(request, "method"), "textDocument/hover")
               ? view_hover(view, name, range.start)
               : view_actions(view, name, range);
}

static void lint_and_answer(const Document *document, const GPtrArray *documents, Options options,
                            int server) {
    const gint64 started_at = g_get_real_time();
    for (guint i = 0; i < documents->len; i++)
        if (documents->pdata[i] != document) assume_if_unsaved(documents->pdata[i]);
    assume_if_unsaved(document);

    g_autofree char *path = path_in_real_folder(document->path);
    char *below = (char *)path_below(path_identity("."), path);
    options.paths = (char *[]){below ? below : path, NULL};
    options.quiet = true;
    GHashTable *used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    files_record_uses(used);
    View view = {.options = &options, .documents = documents};
    rpc_notify(server, "findings", find(&view));
    rpc_notify(server, "watch", watch_describe(used, view.lint, started_at));

    for (Inbox inbox = inbox_open(server); inbox_fill(&inbox);) {
        json_auto_t *request = inbox_take(&inbox, NULL);
        if (request) rpc_reply(server, json_object_get(request, "id"), answer(&view, request));
    }
}

bool linter_start(Document *document, const GPtrArray *documents, const Options *options, Revision revision,
                  GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail(error, "%s", g_strerror(errno));
    pid_t server = getpid();
    const pid_t pid = fork();
    if (pid == 0) {
        process_prepare_child(&server);
        const int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
        if (nowhere < 0 || dup2(nowhere, STDIN_FILENO) < 0 || dup2(nowhere, STDOUT_FILENO) < 0) _exit(1);
        lint_and_answer(document, documents, *options, ends[1]);
        _exit(0);
    }
    if (pid > 0)
        document->linter =
            (Linter){.pid = pid, .inbox = inbox_open(ends[0]), .started_at = revision, .is_linting = true};
    else
        fail(error, "%s", g_strerror(errno));
    close(ends[1]);
    if (pid < 0) close(ends[0]);
    return pid > 0;
}

int linter_stop(Linter *linter) {
    if (!linter->pid) return 0;
    const int status = process_end(linter->pid);
    close(linter->inbox.fd);
    inbox_clear(&linter->inbox);
    *linter = (Linter){.started_at = linter->started_at};
    return status;
}
