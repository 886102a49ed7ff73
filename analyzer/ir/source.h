// Places in the user's source.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Lines and columns count from 1, columns in bytes; the end is exclusive. Code that comes from a macro
// lies where the macro is used.
typedef struct {
    const char *file; // Interned with g_intern_string; NULL for no place.
    uint32_t line, column;
    uint32_t end_line, end_column;
} SourceRange;

bool source_same_start(SourceRange a, SourceRange b);

// Orders by file name, then line, then column.
int source_compare(SourceRange a, SourceRange b);
