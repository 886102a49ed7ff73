// The files of headers/, compiled into the executable. Clang sees them in a folder that exists only for it.
#pragma once

#include <clang-c/Index.h>

#define EMBEDDED_ROOT "/cudalint-built-in"
// Not embedded: repairs write it, and it is read ahead of the file when they have.
#define REPAIR_MACROS EMBEDDED_ROOT "/repair_macros.h"
// Not embedded either: the forwarders to headers that were found in the project's tree.
#define FOUND_HEADERS EMBEDDED_ROOT "/found"

extern const struct CXUnsavedFile embedded_headers[];
extern const unsigned embedded_header_count;
extern const char embedded_headers_digest[];
