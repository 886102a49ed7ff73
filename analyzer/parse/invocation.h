// One run of clang over one text.
#pragma once

#include "analyzer/parse/dialect.h"

#include <clang-c/Index.h>

typedef struct {
    const char *path;
    const char *text;
    size_t length;
    const char *precompiled; // Stands in for the prelude; NULL to read the prelude itself.
    GHashTable *repaired;    // Path to the GString to read instead; may be NULL.
    bool with_project;       // Search the project's folders.
    bool for_cache;          // A header to save: skip function bodies and the forced includes.
    bool skips_ending;       // See skip_ending in invocation.c.
} ParseRequest;

// NULL if clang refuses the command line or the precompiled header.
CXTranslationUnit invoke_clang(const Dialect *dialect, CXIndex index, const ParseRequest *request);

// The path of every file that clang read for it, the embedded ones too, but not those of a precompiled
// header.
GPtrArray *files_read(CXTranslationUnit translation);

// Copies a string of libclang's and disposes of it.
char *take_clang_string(CXString string);
