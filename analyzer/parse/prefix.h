// The system headers that a file reaches, as the source of a precompiled header.
#pragma once

#include "analyzer/parse/dialect.h"

// A header that includes the system headers which `text` and its project headers would, in their order and
// under their macros, and leaves none of the project's macros defined. NULL when there are none.
// It raises an #error if reading it first would change the outcome of one of their conditions.
// The headers whose #include would end beyond `limit` bytes of it are left out.
char *prefix_build(const Dialect *dialect, const char *path, const char *text, size_t length, size_t limit);
