// One parsed file, as the lowering sees it. Only files in analyzer/parse/ include this.
#pragma once

#include <clang-c/Index.h>
#include <glib.h>
#include <stdbool.h>

typedef struct ParsedUnit ParsedUnit;

CXTranslationUnit unit_translation(const ParsedUnit *unit);

// The CXCursor of each top-level declaration in the user's code, in source order, whether or not it
// came from the header cache. The unit owns the array.
const GArray *unit_user_declarations(const ParsedUnit *unit);

// False for the toolkit's, the C++ library's and cudalint's own headers. Cheap enough to ask of every call.
bool unit_is_user_code(const ParsedUnit *unit, CXCursor cursor);

// Whether an #include could not be found, so that an undeclared name proves nothing.
bool unit_misses_header(const ParsedUnit *unit);

// Tells the unit that a rule reports clang's error at `location`, so that it doesn't make the file partial.
void unit_excuse_error(ParsedUnit *unit, CXSourceLocation location);
