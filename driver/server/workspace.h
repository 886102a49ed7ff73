// The open documents: when each is linted, and what waits for its linter.
#pragma once

#include "driver/server/document.h"
#include "driver/server/places.h"

typedef struct Workspace Workspace;

Workspace *workspace_new(const Options *options);
void workspace_free(Workspace *workspace);

// NULL if `uri` is, or is not open.
Document *workspace_document(const Workspace *workspace, const char *uri);

// Takes ownership of `document`, in place of any with its URI.
void workspace_open(Workspace *workspace, Document *document);
void workspace_changed(Workspace *workspace, Document *document);
void workspace_close(Workspace *workspace, Document *document);

// Has every document linted again.
void workspace_refresh(Workspace *workspace);

// The request is answered once the document's text is linted.
void workspace_ask(Workspace *workspace, Document *document, const json_t *request, Range range);
void workspace_cancel(Workspace *workspace, const json_t *id);

// Lints, publishes and answers until there is something to read on `input`.
void workspace_run_until(Workspace *workspace, int input);
