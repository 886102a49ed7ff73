// The libraries whose headers are often not installed, and what a file loses without them.
#pragma once

#include "analyzer/parse/errors.h"

typedef struct {
    const char *name, *headers[6];
    const char *declares[5]; // Globs for its names, in lower case. None if they have no common form.
    const char *macros[5];   // Likewise for its macros, where `declares` has none.
} Library;

// The library that a header belongs to, or NULL.
const Library *library_of(const char *header);

bool library_is_pytorch(const Library *library);
bool library_may_declare(const Library *library, const char *name);

// Adds a missing header for each stand-in among the `files` read, but for PyTorch's, so that the real one is
// sought.
void libraries_note_stand_ins(GArray *errors, const GPtrArray *files);

// Drops the missing headers that cost the parse nothing: those whose stand-in sufficed, and a library's that
// no code or condition uses. `hides_types` says that a repair took away the errors for some unknown types.
void libraries_drop_unmissed(GArray *errors, bool hides_types);
