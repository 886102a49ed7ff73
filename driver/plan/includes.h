// Which files include which, as far as the text alone tells. Conditions are not evaluated, so an answer is
// a likely one; the worker's list of the files it read settles it.
#pragma once

#include "driver/flags/command.h"

// The folders that the environment adds to the include path, separated by colons.
char *include_path_variables(void);

typedef struct IncludeGraph IncludeGraph;

IncludeGraph *include_graph_new(void);
void include_graph_free(IncludeGraph *graph);

// Has `text` stand for what is on disk for a file.
void include_graph_assume(IncludeGraph *graph, const char *identity, const char *text, size_t length);

// Of char *: the headers that a file names, each after its opening quote or angle bracket.
const GPtrArray *include_graph_names(IncludeGraph *graph, const char *identity);

typedef struct {
    const GPtrArray *folders; // Of char *.
    const char *tree;         // As a command's header_tree.
    bool skips_libraries;     // Those that are installed.
} IncludePath;

// The path to the project's own headers.
IncludePath project_include_path(const CompileCommand *command);

// Maps the path_identity of each file that `path` reaches to its depth: 1 for one included directly.
GHashTable *include_graph_reach(IncludeGraph *graph, const char *path, IncludePath search);
