// Finds and scans the project's own headers ahead of clang.
#pragma once

#include "analyzer/disk/directives.h"
#include "analyzer/parse/dialect.h"

// The path of the project's header that `name` leads to, or NULL. `beside` is the including file's folder for
// a name in quotes, and NULL for one in angle brackets.
char *project_header_find(const Dialect *dialect, const char *name, const char *beside);

// Of Directive; NULL if the file can't be read. The dialect owns it.
const GArray *project_header_directives(const Dialect *dialect, const char *path);

bool has_stand_in(const char *name);

// Whether a folder that is not the project's has the header.
bool library_has_header(const Dialect *dialect, const char *name);

// False if neither the file's `text` nor a header that was scanned for it can declare a virtual method, or
// name a header by a macro. Ask after prefix_build, which scans them all.
bool project_may_have_virtuals(const Dialect *dialect, GBytes *text);
