#include "driver/server/workspace.h"

#include "driver/flags/kept_database.h"
#include "driver/run/worker.h"
#include "driver/server/linter.h"
#include "driver/server/publish.h"

#include <sys/wait.h>
#include <unistd.h>

// The documents that read an edited one wait for a pause in the typing.
enum { PAUSE_MICROSECONDS = 300000, RETRY_MICROSECONDS = 20000 };

// A linter may hold a whole compile database. One that is idle for this long is stopped, until it is asked
// again.
enum { IDLE_MICROSECONDS = 60 * G_USEC_PER_SEC };

struct Workspace {
    Options options;
    Resident *resident; // NULL until it is needed, or if it can't be started.
    GPtrArray *documents;
    Publisher publisher;
    Revision revision;
    const Document *last_edited;
};

Workspace *workspace_new(const Options *options) {
    Workspace *workspace = g_new(Workspace, 1);
    GPtrArray *documents = g_ptr_array_new();
    *workspace =
        (Workspace){.options = *options, .documents = documents, .publisher = {documents, json_object()}};
    return workspace;
}

static json_t *id_of(const json_t *message) {
    return json_object_get(message, "id");
}

static void refuse_questions(const Document *document, RpcError code, const char *reason) {
    for (size_t i = 0; i < json_array_size(document->questions); i++)
        rpc_refuse(STDOUT_FILENO, id_of(json_array_get(document->questions, i)), code, reason);
    json_array_clear(document->questions);
}

static void discard(Document *document) {
    linter_stop(&document->linter);
    refuse_questions(document, RPC_CANCELLED, "the document was closed");
    document_free(document);
}

void workspace_free(Workspace *workspace) {
    if (!workspace) return;
    for (guint i = 0; i < workspace->documents->len; i++) discard(workspace->documents->pdata[i]);
    g_ptr_array_unref(workspace->documents);
    json_decref(workspace->publisher.unopened);
    resident_stop(workspace->resident);
    kept_database_forget();
    g_free(workspace);
}

Document *workspace_document(const Workspace *workspace, const char *uri) {
    return document_at(workspace->documents, uri);
}

static void schedule(Document *document, gint64 delay) {
    if (document->is_source) document->due_at = g_get_monotonic_time() + delay;
}

static void schedule_readers(const Workspace *workspace, const Document *changed) {
    for (guint i = 0; i < workspace->documents->len; i++) {
        Document *reader = workspace->documents->pdata[i];
        const bool may_read =
            reader->watch ? watch_covers(reader->watch, changed->identity) : reader->linter.pid != 0;
        if (reader != changed && may_read) schedule(reader, PAUSE_MICROSECONDS);
    }
}

void workspace_open(Workspace *workspace, Document *document) {
    Document *old = workspace_document(workspace, document->uri);
    if (old) workspace_close(workspace, old);
    g_ptr_array_add(workspace->documents, document);
    publish_opened(&workspace->publisher, document);
    // What the others found in the file still holds if the editor has only read it.
    const bool is_news = !document_is_saved(document);
    if (is_news) schedule_readers(workspace, document);
    document->changed_at = is_news ? ++workspace->revision : 0;
    schedule(document, 0);
}

void workspace_changed(Workspace *workspace, Document *document) {
    document->changed_at = ++workspace->revision;
    workspace->last_edited = document;
    refuse_questions(document, RPC_CONTENT_MODIFIED, "the document has changed");
    schedule(document, 0);
    schedule_readers(workspace, document);
}

void workspace_close(Workspace *workspace, Document *document) {
    g_ptr_array_remove(workspace->documents, document);
    if (workspace->last_edited == document) workspace->last_edited = NULL;
    if (!document_is_saved(document)) schedule_readers(workspace, document);
    publish_closed(&workspace->publisher, document);
    discard(document);
}

void workspace_refresh(Workspace *workspace) {
    kept_database_forget();
    for (guint i = 0; i < workspace->documents->len; i++) schedule(workspace->documents->pdata[i], 0);
}

void workspace_ask(Workspace *workspace, Document *document, const json_t *request, Range range) {
    Document *source = publish_source(&workspace->publisher, document, range);
    if (!source->is_source) {
        rpc_reply(STDOUT_FILENO, id_of(request), NULL);
        return;
    }
    json_array_append_new(source->questions,
                          json_pack("{sO sO s{ss s{s{sI sI} s{sI sI}}}}", "id", id_of(request), "method",
                                    json_object_get(request, "method"), "params", "uri", document->key,
                                    "range", "start", "line", range.start.line, "character",
                                    range.start.character, "end", "line", range.end.line, "character",
                                    range.end.character));
    if (!source->linter.pid || source->due_at) schedule(source, 0);
}

void workspace_cancel(Workspace *workspace, const json_t *id) {
    for (guint i = 0; i < workspace->documents->len; i++) {
        json_t *questions = ((Document *)workspace->documents->pdata[i])->questions;
        for (size_t j = json_array_size(questions); j-- > 0;) {
            if (!json_equal(id_of(json_array_get(questions, j)), id)) continue;
            rpc_refuse(STDOUT_FILENO, id_of(json_array_get(questions, j)), RPC_CANCELLED,
                       "the request was cancelled");
            json_array_remove(questions, j);
        }
    }
}

// Whether `text` is one to send, rather than nothing or the same as `last` again.
static bool is_new_message(char **last, const char *text) {
    if (g_strcmp0(*last, text) == 0) return false;
    g_free(*last);
    *last = g_strdup(text);
    return text && *text;
}

static void answer_first(const Document *document, json_t *result) {
    rpc_reply(STDOUT_FILENO, id_of(json_array_get(document->questions, 0)), result);
    json_array_remove(document->questions, 0);
}

static void give_up(const Workspace *workspace, Document *document, const char *cause) {
    g_autofree char *trouble = g_strdup_printf("cudalint: %s was not linted: %s", document->path, cause);
    if (is_new_message(&document->shown, trouble)) rpc_show(MESSAGE_ERROR, trouble);
    publish_findings(&workspace->publisher, document, json_object());
    while (json_array_size(document->questions) > 0) answer_first(document, NULL);
}

static void take_findings(const Workspace *workspace, Document *document, const json_t *params) {
    document->linter.is_linting = false;
    document->database = g_intern_string(rpc_text(params, "database"));
    if (document->linter.started_at < document->changed_at) return;
    const char *log = rpc_text(params, "log"), *trouble = rpc_text(params, "trouble");
    if (is_new_message(&document->logged, log)) rpc_log(log);
    // Trouble is shown again only after a lint with nothing to say.
    if ((trouble || !*log) && is_new_message(&document->shown, trouble)) rpc_show(MESSAGE_WARNING, trouble);
    publish_findings(&workspace->publisher, document, json_incref(json_object_get(params, "diagnostics")));
}

static void take_message(const Workspace *workspace, Document *document, const json_t *message) {
    const char *method = rpc_text(message, "method");
    json_t *params = json_object_get(message, "params");
    if (g_strcmp0(method, "findings") == 0) {
        take_findings(workspace, document, params);
    } else if (method) {
        document->watch = watch_new(params);
    } else {
        document->linter.is_asked = false;
        if (!document->due_at && json_equal(id_of(message), id_of(json_array_get(document->questions, 0))))
            answer_first(document, json_incref(json_object_get(message, "result")));
    }
}

static void hear_linter(const Workspace *workspace, Document *document) {
    Linter *linter = &document->linter;
    linter->last_heard_at = g_get_monotonic_time();
    if (inbox_fill(&linter->inbox)) {
        for (json_t *message; (message = inbox_take(&linter->inbox, NULL)); json_decref(message))
            take_message(workspace, document, message);
        return;
    }
    const bool was_linting = linter->is_linting;
    const int status = linter_stop(linter);
    if (document->due_at) return;
    if (was_linting)
        give_up(workspace, document,
                WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status)) : "its linter stopped");
    while (json_array_size(document->questions) > 0) answer_first(document, NULL);
}

static void keep_resident(Workspace *workspace) {
    if (workspace->resident && resident_is_usable(workspace->resident)) return;
    resident_stop(workspace->resident);
    g_autofree char *program = worker_find_program(NULL);
    workspace->options.resident = workspace->resident = program ? resident_start(program) : NULL;
}

static bool may_start(const Workspace *workspace, const Document *document) {
    // If each key cut the precompiling of headers short, they would never be ready while the user types.
    if (document->linter.is_linting)
        return !workspace->resident || !resident_is_precompiling(workspace->resident);
    int running = 0;
    for (guint i = 0; i < workspace->documents->len; i++)
        running += ((const Document *)workspace->documents->pdata[i])->linter.is_linting;
    return running < workspace->options.jobs || document == workspace->last_edited;
}

static void start(Workspace *workspace, Document *document) {
    linter_stop(&document->linter);
    g_clear_pointer(&document->watch, watch_free);
    document->due_at = 0;
    keep_resident(workspace);
    if (document->database) kept_database_prepare(document->database);
    g_autoptr(GError) error = NULL;
    if (!linter_start(document, workspace->documents, &workspace->options, workspace->revision, &error))
        give_up(workspace, document, error->message);
}

// Does what is due, and returns when to look again.
static gint64 tend(Workspace *workspace, Document *document) {
    const gint64 now = g_get_monotonic_time();
    if (!document->due_at && document->watch && watch_due_at(document->watch) <= now &&
        watch_sees_change(document->watch)) {
        kept_database_forget();
        document->due_at = now;
    }
    if (document->due_at > now) return document->due_at;
    if (document->due_at && !may_start(workspace, document)) return now + RETRY_MICROSECONDS;
    if (document->due_at) start(workspace, document);
    if (!document->watch) return G_MAXINT64;
    Linter *linter = &document->linter;
    if (linter->pid && !linter->is_asked && json_array_size(document->questions) > 0) {
        rpc_send(linter->inbox.fd, json_incref(json_array_get(document->questions, 0)));
        linter->is_asked = true;
    }
    if (!linter->is_asked && now - linter->last_heard_at > IDLE_MICROSECONDS) linter_stop(linter);
    return watch_due_at(document->watch);
}

static int milliseconds_until(gint64 time) {
    return time == G_MAXINT64 ? -1 : (int)CLAMP((time - g_get_monotonic_time() + 999) / 1000, 0, G_MAXINT);
}

void workspace_run_until(Workspace *workspace, int input) {
    const guint count = workspace->documents->len;
    g_autofree struct pollfd *sources = g_new(struct pollfd, count + 1);
    sources[count] = (struct pollfd){.fd = input, .events = POLLIN};
    do {
        gint64 next = G_MAXINT64;
        for (guint i = 0; i < count; i++) {
            Document *document = workspace->documents->pdata[i];
            const gint64 own_next = tend(workspace, document);
            next = MIN(next, own_next);
            sources[i] = (struct pollfd){.fd = document->linter.pid ? document->linter.inbox.fd : -1,
                                         .events = POLLIN};
        }
        if (poll(sources, count + 1, milliseconds_until(next)) <= 0) continue;
        for (guint i = 0; i < count; i++)
            if (sources[i].revents) hear_linter(workspace, workspace->documents->pdata[i]);
    } while (!sources[count].revents);
}
