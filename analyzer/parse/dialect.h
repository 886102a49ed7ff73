// The command line that makes clang read a file as nvcc does.
#pragma once

#include "analyzer/parse/parse.h"

#include <clang-c/Index.h>

// Ways to accept more code, each at some risk to the rest, so granted only to a file that needs it.
typedef enum {
    CONCEDE_CXX20 = 1,          // Rather than nvcc's default, C++17.
    CONCEDE_RETIRED_API = 2,    // Declare what this toolkit no longer has.
    CONCEDE_COMMON_HEADERS = 4, // Include what other compilers and flags bring in unasked.
    CONCEDE_LATE_TEMPLATES = 8, // Read a function template's body only once it is instantiated.
} Concession;

// Arrays of arguments, apart because a precompiled header depends on only some of them.
typedef struct {
    GPtrArray *language; // The language, macros and system folders.
    GPtrArray *project;  // The project's -I and -iquote, as pairs of a flag and a folder.
    GPtrArray *forced;   // The files that -include names.
    GPtrArray *last;     // Arguments that don't bear on system headers.
} Dialect;

Dialect dialect_new(const ParseOptions *options, unsigned concessions);
void dialect_clear(Dialect *dialect);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dialect, dialect_clear)

typedef struct {
    const char *path;
    const char *text;
    size_t length;
    const char *precompiled; // Stands in for the prelude; NULL to read the prelude itself.
    GHashTable *repaired;    // Path to the GString to read instead; may be NULL.
    bool with_project;       // Search the project's folders.
    bool for_cache;          // A header to save: skip function bodies and the forced includes.
} ParseRequest;

// NULL if clang refuses the command line or the precompiled header.
CXTranslationUnit dialect_parse(const Dialect *dialect, CXIndex index, const ParseRequest *request);

// Whether `path` lies in a folder that the command line names as a system one.
bool dialect_is_system_path(const Dialect *dialect, const char *path);

// The path of every file that clang read for it, the embedded ones too, but not those of a precompiled
// header.
GPtrArray *files_read(CXTranslationUnit translation);

// Copies a string of libclang's and disposes of it.
char *take_clang_string(CXString string);
