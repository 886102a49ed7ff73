// Files and positions as the protocol has them: URIs, and lines and UTF-16 units that count from 0.
#pragma once

#include "driver/sources.h"

#include <jansson.h>

typedef struct {
    json_int_t line, character;
} Position;

typedef struct {
    Position start, end;
} Range;

// False if `json` is not one.
bool position_read(const json_t *json, Position *position);
bool range_read(const json_t *json, Range *range);

// The byte at a position in UTF-8 text. One past the end of its line, or of the text, is taken back to that
// end.
size_t position_offset(const char *text, size_t length, Position position);

// `text` is NULL for a file that can't be read. Set `counts_mark` if the editor's text has a byte order mark.
json_t *range_to_json(const SourceText *text, SourceRange range, bool counts_mark);

SourceRange range_between(const char *name, const SourceText *text, size_t start, size_t end);

// A file's key is the one URI that it has however it is reached.
char *key_of_path(const char *path);
