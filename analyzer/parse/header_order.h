// A prefix puts system headers ahead of the user's code, which may draw errors that the true order does not.
#pragma once

#include "analyzer/parse/dialect.h"

#include <clang-c/Index.h>

// Whether a parse on a prefix has such errors, for all that is known. `errors` is of ParseError.
bool errors_may_come_of_order(CXTranslationUnit translation, const GArray *errors, const Dialect *dialect);
