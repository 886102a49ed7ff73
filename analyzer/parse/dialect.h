// The command line that makes clang read a file as nvcc does.
#pragma once

#include "analyzer/parse/parse.h"

#include <clang-c/Index.h>

// Arrays of arguments, apart because a precompiled header depends on only some of them.
typedef struct {
    GPtrArray *language; // The language, macros and system folders.
    GPtrArray *project;  // The project's -I and -iquote, as pairs of a flag and a folder.
    GPtrArray *forced;   // The files that -include names.
} Dialect;

Dialect dialect_new(const ParseOptions *options);
void dialect_clear(Dialect *dialect);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dialect, dialect_clear)

typedef struct {
    const char *path;
    const char *text;
    size_t length;
    const char *precompiled; // Stands in for the prelude; NULL to read the prelude itself.
    bool with_project;       // Search the project's folders.
    bool for_cache;          // A header to save: skip function bodies and the forced includes.
} ParseRequest;

// NULL if clang refuses the command line or the precompiled header.
CXTranslationUnit dialect_parse(const Dialect *dialect, CXIndex index, const ParseRequest *request);

// Copies a string of libclang's and disposes of it.
char *take_clang_string(CXString string);
