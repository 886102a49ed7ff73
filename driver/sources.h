// The user's files as one run sees them: the name each is shown under, and its text, read once.
#pragma once

#include "analyzer/ir/source.h"
#include "driver/source_text.h"

#include <glib.h>

enum { SOURCE_LIMIT_MB = 16 };

// Reads standard input if `path` is NULL. Fails, naming the cause, on what can't be a source file.
SourceText *source_text_read(const char *path, GError **error);

typedef struct Sources Sources;

Sources *sources_new(void);
void sources_free(Sources *sources);

// Resolved.
const char *sources_current_folder(const Sources *sources);

// The interned name to show for `path`: as the user spelled it, if they did; else from the current folder
// when it lies below that; else absolute.
const char *sources_name(Sources *sources, const char *path);

// As sources_name, for a path that may start from `directory`. Each is resolved only once in a run.
const char *sources_name_from(Sources *sources, const char *directory, const char *path);

// The path_identity of a name that is shown.
const char *sources_identity(const Sources *sources, const char *name);

// Records the user's own spelling of a file. The first one wins, and is returned.
const char *sources_adopt_name(Sources *sources, const char *spelling);

// `text` with the current folder taken off the paths in it.
char *sources_shorten_paths(const Sources *sources, const char *text);

// The text of a name given above, or NULL. `error` may be set only the first time.
const SourceText *sources_text(Sources *sources, const char *name, GError **error);

// Takes ownership of `text`, which stands in for what is on disk.
void sources_set_text(Sources *sources, const char *name, SourceText *text);
