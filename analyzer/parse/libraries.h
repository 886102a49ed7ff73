// The libraries whose headers are often not installed.
#pragma once

#include <stdbool.h>

typedef struct {
    const char *name, *headers[6];
    const char *declares[5]; // Globs for its names, in lower case. None if they have no common form.
    const char *macros[5];   // Likewise for its macros, where `declares` has none.
} Library;

// The library that a header belongs to, or NULL.
const Library *library_of(const char *header);

bool library_is_pytorch(const Library *library);
bool library_may_declare(const Library *library, const char *name);
