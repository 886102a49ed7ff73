// Gets the best tree that clang can give for a file, in as many parses as that takes. Most files take one.
#pragma once

#include "analyzer/parse/finder.h"

#include <clang-c/Index.h>

typedef struct {
    CXTranslationUnit translation;
    GArray *errors;         // Of ParseError.
    GPtrArray *files;       // Every path read, those of precompiled and embedded headers too; may repeat.
    GPtrArray *sought;      // The names of the headers that -include and the precompiled ones look for.
    GPtrArray *folders;     // Where headers were sought.
    GPtrArray *definitions; // The -D flags that were taken from build files. The finder owns the strings.
    ParseStats stats;
} Attempt;

// NULL if clang gives no tree at all.
Attempt *attempt_best(CXIndex index, const ParseOptions *options, HeaderFinder *finder);
void attempt_free(Attempt *attempt);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Attempt, attempt_free)
