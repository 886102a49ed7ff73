// Looks for an undeclared name in the code that the preprocessor dropped.
#pragma once

#include "analyzer/parse/errors.h"

// Which macro would declare the name that `error` misses; NULL if none is seen to. `folders`, of char *, is
// the include path.
char *guards_remedy(const ParseError *error, const GPtrArray *folders);
