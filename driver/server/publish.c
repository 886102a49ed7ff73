#include "driver/server/publish.h"

#include <unistd.h>

// What `source` found in a file, unless that was before the file's last change. May be NULL.
static const json_t *found_by(const Document *source, const char *key, Revision changed_at) {
    return source->linted_at >= changed_at ? json_object_get(source->findings, key) : NULL;
}

static const json_t *start_of(const json_t *diagnostic) {
    return json_object_get(json_object_get(diagnostic, "range"), "start");
}

static bool is_repeat(const json_t *diagnostics, size_t count, const json_t *diagnostic) {
    for (size_t i = 0; i < count; i++) {
        const json_t *earlier = json_array_get(diagnostics, i);
        if (json_equal(start_of(earlier), start_of(diagnostic)) &&
            json_equal(json_object_get(earlier, "code"), json_object_get(diagnostic, "code")))
            return true;
    }
    return false;
}

static void add_new(json_t *diagnostics, const json_t *more) {
    const size_t known = json_array_size(diagnostics);
    for (size_t i = 0; i < json_array_size(more); i++)
        if (!is_repeat(diagnostics, known, json_array_get(more, i)))
            json_array_append(diagnostics, json_array_get(more, i));
}

// `open` is the file's document, or NULL.
static json_t *gather(const Publisher *publisher, const char *key, const Document *open) {
    json_t *diagnostics = json_array();
    if (open) add_new(diagnostics, json_object_get(open->findings, key));
    for (guint i = 0; i < publisher->documents->len; i++) {
        const Document *source = publisher->documents->pdata[i];
        if (source != open) add_new(diagnostics, found_by(source, key, open ? open->changed_at : 0));
    }
    return diagnostics;
}

static void send_diagnostics(json_t *params) {
    rpc_notify(STDOUT_FILENO, "textDocument/publishDiagnostics", params);
}

static void withdraw(const char *uri) {
    send_diagnostics(json_pack("{ss s[]}", "uri", uri, "diagnostics"));
}

// It waits for the document's own lint, so that what comes with a version is all that holds for it.
static void update_open(const Publisher *publisher, Document *document) {
    if (document->is_source && (!document->findings || document->linted_at < document->changed_at)) return;
    json_auto_t *params = json_pack("{ss sI so}", "uri", document->uri, "version", document->version,
                                    "diagnostics", gather(publisher, document->key, document));
    if (json_equal(params, document->published)) return;
    json_decref(document->published);
    document->published = json_incref(params);
    send_diagnostics(json_incref(params));
}

static void update_unopened(const Publisher *publisher, const char *key) {
    json_auto_t *diagnostics = gather(publisher, key, NULL);
    const json_t *sent = json_object_get(publisher->unopened, key);
    const bool is_empty = json_array_size(diagnostics) == 0;
    if (sent ? json_equal(sent, diagnostics) : is_empty) return;
    send_diagnostics(json_pack("{ss sO}", "uri", key, "diagnostics", diagnostics));
    if (is_empty)
        json_object_del(publisher->unopened, key);
    else
        json_object_set(publisher->unopened, key, diagnostics);
}

static void update(const Publisher *publisher, const char *key) {
    bool is_open = false;
    for (guint i = 0; i < publisher->documents->len; i++) {
        Document *document = publisher->documents->pdata[i];
        if (!g_str_equal(document->key, key)) continue;
        is_open = true;
        update_open(publisher, document);
    }
    if (!is_open) update_unopened(publisher, key);
}

static void update_others(const Publisher *publisher, const Document *document, json_t *findings) {
    const char *key = NULL;
    const json_t *diagnostics = NULL;
    json_object_foreach(findings, key, diagnostics) {
        if (!g_str_equal(key, document->key)) update(publisher, key);
    }
}

void publish_findings(const Publisher *publisher, Document *document, json_t *findings) {
    json_auto_t *before = document->findings;
    document->findings = findings;
    document->linted_at = document->linter.started_at;
    update_others(publisher, document, before);
    update_others(publisher, document, findings);
    update(publisher, document->key);
}

void publish_opened(const Publisher *publisher, const Document *document) {
    if (json_object_del(publisher->unopened, document->key) == 0 &&
        !g_str_equal(document->key, document->uri))
        withdraw(document->key);
}

void publish_closed(const Publisher *publisher, const Document *document) {
    if (document->published) withdraw(document->uri);
    update_others(publisher, document, document->findings);
    update(publisher, document->key);
}

static bool has_diagnostic_on(const Document *source, const Document *file, Range range) {
    const json_t *diagnostics = found_by(source, file->key, file->changed_at);
    for (size_t i = 0; i < json_array_size(diagnostics); i++) {
        Range own;
        if (range_read(json_object_get(json_array_get(diagnostics, i), "range"), &own) &&
            own.start.line <= range.end.line && range.start.line <= own.end.line)
            return true;
    }
    return false;
}

Document *publish_source(const Publisher *publisher, Document *file, Range range) {
    if (has_diagnostic_on(file, file, range)) return file;
    for (guint i = 0; i < publisher->documents->len; i++)
        if (has_diagnostic_on(publisher->documents->pdata[i], file, range))
            return publisher->documents->pdata[i];
    return file;
}
