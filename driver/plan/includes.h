// Which files include which, as far as the text alone tells. Conditions are not evaluated, so an answer is
// a likely one; the worker's list of the files it read settles it.
#pragma once

#include <glib.h>

// The folders that the environment adds to the include path, separated by colons.
char *include_path_variables(void);

typedef struct IncludeGraph IncludeGraph;

IncludeGraph *include_graph_new(void);
void include_graph_free(IncludeGraph *graph);

// Maps the path_identity of each file that `path` reaches to its depth: 1 for one included directly.
// `folders`, of char *, is the include path.
GHashTable *include_graph_reach(IncludeGraph *graph, const char *path, const GPtrArray *folders);
