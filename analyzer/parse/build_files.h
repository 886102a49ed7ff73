// What the Makefiles and CMakeLists.txt in and above a file's folder say in so many words. They are not
// evaluated, so they serve only to settle what the file has turned out to lack.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GPtrArray *paths;        // Of the files that were read, with those that they include.
    GHashTable *sought;      // The set of the names of those, and of those that were not there.
    GHashTable *definitions; // From a macro to its -D flag, or to NULL if its value is computed or not always
                             // the same.
    GHashTable *folders;     // The set of those on the include path, absolute.
} BuildFiles;

BuildFiles *build_files_read(const char *linted_path, const char *tree);
void build_files_free(BuildFiles *build);
