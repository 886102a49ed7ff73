// Asks questions about Python files. The script in script/ answers them from the syntax tree, in the user's
// python3, which is isolated so that nothing of the user's is imported or run. Answers are cached by text.
//
// "setup" gives {"extensions": [{"sources": [], "include_dirs": [], "macros": [], "nvcc": [], "cxx": []}]}.
// Paths start from the file's folder, and what is not stated literally is left out.
//
// "kernels" gives {"programs": [[UNIT]], "gaps": [{"line", "end_line", "message"}], "comments": [{"text",
// "line", "column", "first_line", "last_line"}]}, where a UNIT is {"text", "pieces", "flags",
// "has_unknown_flags", "line"}. map.h explains the pieces.
#pragma once

#include "driver/options.h"
#include "driver/sources.h"

#include <jansson.h>

// An array with an answer, or else {"error": "..."}, for each SourceText. It starts at most one process.
json_t *python_read(const char *question, const GPtrArray *texts, const Options *options);

// NULL on an error.
json_t *python_read_one(const char *question, const SourceText *text, const Options *options, GError **error);
