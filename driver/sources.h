// The user's files as one run sees them: the name each is shown under, and its text, read once.
#pragma once

#include "analyzer/ir/source.h"

#include <glib.h>

enum { SOURCE_LIMIT_MB = 16 };

typedef struct {
    char *bytes; // Ends in a NUL that `length` doesn't count.
    size_t length;
    bool is_ascii;
    GArray *line_starts; // Of size_t. A line ends at LF, CRLF or CR; a byte order mark is part of none.
} SourceText;

typedef struct {
    const char *start;
    size_t length; // Without the line's end.
} SourceLine;

// Takes ownership of `bytes`, which ends in a NUL.
SourceText *source_text_new(char *bytes, size_t length);
void source_text_free(SourceText *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceText, source_text_free)

// Reads standard input if `path` is NULL. Fails, naming the cause, on what can't be a source file.
SourceText *source_text_read(const char *path, GError **error);

// What ends its first line; LF if nothing does.
const char *source_text_line_end(const SourceText *text);

// `start` is NULL if `text` is, or has no such line.
SourceLine source_text_line(const SourceText *text, uint32_t line);

// The number of the line that holds a byte.
uint32_t source_text_line_at(const SourceText *text, size_t offset);

// A byte column counted in characters instead, as editors and SARIF do.
uint32_t source_text_character_column(const SourceText *text, uint32_t line, uint32_t column);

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
