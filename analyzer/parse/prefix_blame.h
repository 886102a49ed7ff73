// Which #include of a prefix is to blame for its errors, so that those before it can still be precompiled.
#pragma once

#include <clang-c/Index.h>
#include <glib.h>

// The offset of the first such #include in the prefix's text, or 0 if none can be named. `errors` is of
// ParseError.
size_t prefix_first_blamed(CXTranslationUnit translation, const GArray *errors);
