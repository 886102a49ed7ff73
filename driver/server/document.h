// A file that is open in the editor, and what the server knows of it.
#pragma once

#include "driver/server/rpc.h"
#include "driver/server/watch.h"

// Counts the editor's changes, to any document.
typedef guint64 Revision;

// The process that lints a document, and then answers questions about it.
typedef struct {
    GPid pid; // 0 if there is none.
    Inbox inbox;
    Revision started_at;
    gint64 last_heard_at; // On the monotonic clock.
    bool is_linting, is_asked;
} Linter;

typedef struct {
    char *uri, *path;
    char *key;            // As key_of_path gives it.
    const char *identity; // As path_identity does.
    GString *text;
    json_int_t version;
    Revision changed_at;
    bool is_source; // Otherwise it only stands for its file.

    gint64 due_at; // When to lint it, on the monotonic clock; 0 if there is no need.
    Linter linter;
    Watch *watch;         // NULL until the linter has said what it read.
    const char *database; // Interned: the compile database that the last lint read, if any.
    json_t *questions;    // The requests that wait for the linter. It is asked one at a time.

    json_t *findings; // From a file's key to its diagnostics; NULL before the first lint.
    Revision linted_at;
    json_t *published;    // The last that was sent for its URI.
    char *shown, *logged; // Likewise the messages about it.
} Document;

// From the protocol's TextDocumentItem.
Document *document_new(const json_t *item, GError **error);
void document_free(Document *document);

// Makes all of the protocol's `changes`, or none.
bool document_change(Document *document, const json_t *changes, GError **error);

bool document_is_saved(const Document *document);

// `documents` is of Document *. NULL if `uri` is, or is not open.
Document *document_at(const GPtrArray *documents, const char *uri);
