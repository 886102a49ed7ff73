// The command line that makes clang read a file as nvcc does, or a host file as GCC does.
#pragma once

#include "analyzer/parse/parse.h"

// Ways to accept more code, each at some risk to the rest, so granted only to a file that needs it.
// They are tried in this order.
typedef enum {
    CONCEDE_CXX20 = 1 << 0,              // Rather than nvcc's default, C++17.
    CONCEDE_CXX14 = 1 << 1,              // Whose library has fewer names to clash with.
    CONCEDE_OLD_GPU = 1 << 2,            // For which the toolkit lacks what old code defines itself.
    CONCEDE_RETIRED_API = 1 << 3,        // Declare what this toolkit no longer has.
    CONCEDE_RETIRED_PROPERTIES = 1 << 4, // Likewise in a host file's cudaDeviceProp.
    CONCEDE_COMMON_HEADERS = 1 << 5,     // Include what other compilers and flags bring in unasked.
    CONCEDE_THRUST_HEADERS = 1 << 6,     // Likewise for earlier releases of Thrust.
    CONCEDE_TORCH_MACROS = 1 << 7,       // Turn off half's own operators, as PyTorch's build does.
    LAST_CONCESSION = CONCEDE_TORCH_MACROS,
} Concession;

typedef enum { SOURCE_CUDA, SOURCE_CXX, SOURCE_C } SourceKind;

// The headers that were taken from the project's tree; see finder.c.
typedef struct {
    GHashTable *paths;   // From the name in an #include to the path of the header, or of its template.
    GHashTable *texts;   // Path to GBytes: the forwarders to them, and what is read in place of a template.
    GPtrArray *optional; // The Library of each header that the project asks for with __has_include.
} FoundHeaders;

// Arrays of arguments, apart because a precompiled header depends on only some of them.
typedef struct {
    GPtrArray *language;    // The language, macros and system folders.
    GPtrArray *project;     // The project's -I and -iquote, as pairs of a flag and a folder.
    GPtrArray *forced;      // The files that -include names.
    GPtrArray *last;        // Arguments that don't bear on system headers.
    GHashTable *forwarders; // Path to GBytes: headers that exist only in memory; see search_path.c.
    char *toolkit_headers;  // Their folder; NULL for the built-in ones.
    GHashTable *overlay;    // Borrowed from the options.
    GHashTable *scanned;    // From the path of a project's header to its directives, once they were needed.
    const FoundHeaders *found; // Borrowed; may be NULL.
    SourceKind kind;
} Dialect;

SourceKind source_kind(const ParseOptions *options);

// The last -std that is of this kind of source, or NULL.
const char *named_standard(const ParseOptions *options);

bool is_settled_by_flag(const ParseOptions *options, const char *macro);

void dialect_clear(Dialect *dialect);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dialect, dialect_clear)

// Whether `path` lies in a folder that the command line names as a system one.
bool dialect_is_system_path(const Dialect *dialect, const char *path);
