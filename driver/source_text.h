// A file's text, and where its lines start.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char *bytes; // Ends in a NUL that `length` doesn't count.
    size_t length;
    bool is_ascii;
    GArray *line_starts; // Of size_t. A line ends at LF, CRLF or CR; a byte order mark is part of none.
} SourceText;

typedef struct {
    const char *start;
    size_t length; // Without the line's end.
} SourceLine;

// Takes ownership of `bytes`, which ends in a NUL.
SourceText *source_text_new(char *bytes, size_t length);
void source_text_free(SourceText *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceText, source_text_free)

// What ends its first line; LF if nothing does.
const char *source_text_line_end(const SourceText *text);

// `start` is NULL if `text` is, or has no such line.
SourceLine source_text_line(const SourceText *text, uint32_t line);

// The number of the line that holds a byte.
uint32_t source_text_line_at(const SourceText *text, size_t offset);

// A byte column counted in characters instead, as editors and SARIF do.
uint32_t source_text_character_column(const SourceText *text, uint32_t line, uint32_t column);
