// Reads suppression comments:
//
//     // cudalint: ignore[rule, glob]        for its own statement; or, alone on a line, for the next
//     // cudalint: ignore-file[rule, glob]   for the whole file
//
// Without the brackets one silences every rule. Any text may follow, such as the reason, but none may come
// before: prose and code that is commented out silence nothing.
#pragma once

#include "driver/sources.h"

#include <stdbool.h>

typedef struct {
    SourceRange range; // Of the directive, with no file.
    char *glob;        // NULL if the directive is malformed.
    bool whole_file;
    bool follows_code; // On its own line.
    bool is_mention;   // Other text comes before it in the comment.
    uint32_t first_line, last_line;
    bool used;
} Suppression;

// Of Suppression, one for each glob.
GArray *read_suppressions(const SourceText *text);
