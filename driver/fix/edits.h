// Fixes as edits to the bytes of files. A finding's edits are taken together or, if one overlaps a different
// one, not at all.
#pragma once

#include "driver/filter/diagnostic.h"

typedef struct {
    size_t start, end;
    const char *text; // Interned, with the file's own line ends.
    size_t length;
} Splice;

typedef struct {
    const char *name;
    const SourceText *text;
    GArray *splices; // Of Splice, in order, none overlapping.
    unsigned findings;
} FileFix;

// False if `text` has no such place.
bool edits_locate(const SourceText *text, uint32_t line, uint32_t column, size_t *offset);

// Of FileFix *, from an array of Diagnostic *.
GPtrArray *edits_collect(const GPtrArray *diagnostics, Sources *sources);

// The bytes from `start` to `end`, with the splices from `first` up to `last` made in them.
GString *edits_spliced(const FileFix *file, size_t start, size_t end, guint first, guint last);

GString *edits_mended_text(const FileFix *file);

// Where a byte of the file lies once it is mended. One that is replaced goes to its replacement's start.
size_t edits_moved(const FileFix *file, size_t offset);
