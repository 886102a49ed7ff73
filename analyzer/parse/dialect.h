// The command line that makes clang read a file as nvcc does.
#pragma once

#include "analyzer/parse/parse.h"

// Ways to accept more code, each at some risk to the rest, so granted only to a file that needs it.
typedef enum {
    CONCEDE_CXX20 = 1,          // Rather than nvcc's default, C++17.
    CONCEDE_RETIRED_API = 2,    // Declare what this toolkit no longer has.
    CONCEDE_COMMON_HEADERS = 4, // Include what other compilers and flags bring in unasked.
} Concession;

// Arrays of arguments, apart because a precompiled header depends on only some of them.
typedef struct {
    GPtrArray *language;    // The language, macros and system folders.
    GPtrArray *project;     // The project's -I and -iquote, as pairs of a flag and a folder.
    GPtrArray *forced;      // The files that -include names.
    GPtrArray *last;        // Arguments that don't bear on system headers.
    GHashTable *forwarders; // Path to GBytes: headers that exist only in memory; see search_path.c.
    char *toolkit_headers;  // Their folder; NULL for the built-in ones.
    GHashTable *overlay;    // Borrowed from the options.
} Dialect;

Dialect dialect_new(const ParseOptions *options, unsigned concessions);
void dialect_clear(Dialect *dialect);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dialect, dialect_clear)

// Whether `path` lies in a folder that the command line names as a system one.
bool dialect_is_system_path(const Dialect *dialect, const char *path);
