// The front end as the worker sees it: parses one file, and says how much of it parsed.
#pragma once

#include "analyzer/cuda/toolkit.h"

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct ParsedUnit ParsedUnit;

typedef struct {
    const char *path;
    GBytes *text;             // The file's contents, whatever is on disk.
    GHashTable *overlay;      // For other files; see overlay.h.
    const char *const *flags; // The user's, in clang's spelling, -xc and -xc++ too; ends with NULL.
    const Toolkit *toolkit;   // NULL for the built-in declarations.
    const char *cache_dir;    // NULL for no header cache.
    const char *header_tree;  // The folder below which missing headers are sought; NULL for none.
    int arch;                 // 90 for sm_90; 0 when the user gave none.
    bool per_thread_stream;
} ParseOptions;

typedef struct {
    unsigned headers_reused, headers_built; // Precompiled headers; both are 0 for a parse without them.
} ParseStats;

// NULL, with `error` set, only when clang gives no tree at all.
ParsedUnit *parse_file(const ParseOptions *options, GError **error);
void unit_free(ParsedUnit *unit);

// Why the file is partial and what would mend it, or NULL when it is complete. Ask after the rules have
// run, as they may excuse errors. The caller frees it.
char *unit_partial_reason(const ParsedUnit *unit);

// More on the parse, for the worker's answer. Ask after the rules have run. Each key may be absent:
//   "cause"        Equal for partial files that have one remedy.
//   "lost"         The first kernel or launch that did not parse, in words.
//   "header_tree"  The "names" that were looked up there, their tree_digest as "digest", and what was
//                  "found": each header that was read, with its "name" and "path". The "definitions" are
//                  the -D flags that were taken from its build files.
json_t *unit_describe(const ParsedUnit *unit);

// The path of every file read, sorted. The unit owns the array.
const GPtrArray *unit_dependencies(const ParsedUnit *unit);

// Where a new header would change the parse. The unit owns it all.
typedef struct {
    const GPtrArray *names; // Of char *: the headers looked for; may repeat. NULL if they can't all be told.
    const GPtrArray *folders; // Of char *: the search path.
    const char *missing;      // The header that the reason for being partial names, or NULL.
} HeaderSearch;

HeaderSearch unit_header_search(ParsedUnit *unit);

ParseStats unit_stats(const ParsedUnit *unit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ParsedUnit, unit_free)
