// A fork of the server that lints one document as the command line would, with the editor's texts in place of
// the files. All that a lint allocates or interns goes with it, and cancelling is a kill. It sends:
//
//     "findings"  with "diagnostics" by each file's key, "log", and "trouble" if the user should be told of
//     some "watch"     with a watch_describe
//
// Then it answers requests for hovers and code actions, whose params are the "uri" and "range" asked about.
#pragma once

#include "driver/server/document.h"

// `documents` is of Document *.
bool linter_start(Document *document, const GPtrArray *documents, const Options *options, Revision revision,
                  GError **error);

// Returns the status that it ended with; 0 if there was none.
int linter_stop(Linter *linter);
