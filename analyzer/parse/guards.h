// Looks for an undeclared name, or for the kernels, in the code that the preprocessor dropped.
#pragma once

#include "analyzer/parse/errors.h"

typedef struct {
    char *macro, *path; // The file at `path` tests the macro.
} Guard;

// Which macro would declare the name that `error` misses; all NULL if none is seen to. `folders`, of char *,
// is the include path.
Guard guard_find(const ParseError *error, const GPtrArray *folders);
void guard_clear(Guard *guard);

// The macro that is off, if it is such as USE_CUDA and hides a kernel or a launch of the linted file; else
// NULL.
char *guard_hiding_cuda(CXTranslationUnit translation);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Guard, guard_clear)
