// Tells whether parse errors cost a file one of its kernels or launches.
#pragma once

#include <clang-c/Index.h>
#include <glib.h>

// The first such, as "the launch at FILE:LINE", or NULL. `declarations` is of CXCursor, the user's, and
// `errors` of ParseError.
char *losses_describe_first(CXTranslationUnit translation, const GArray *declarations, const GArray *errors);
