#include "driver/server/places.h"

#include "driver/files.h"

bool position_read(const json_t *json, Position *position) {
    return json_unpack((json_t *)json, "{sI sI}", "line", &position->line, "character",
                       &position->character) == 0 &&
           position->line >= 0 && position->character >= 0;
}

bool range_read(const json_t *json, Range *range) {
    return position_read(json_object_get(json, "start"), &range->start) &&
           position_read(json_object_get(json, "end"), &range->end);
}

static int units_of(const char *character) {
    return g_utf8_get_char(character) > 0xFFFF ? 2 : 1;
}

static bool ends_line(char byte) {
    return byte == '\r' || byte == '\n';
}

size_t position_offset(const char *text, size_t length, Position position) {
    const char *at = text, *end = text + length;
    for (json_int_t line = 0; line < position.line && at < end; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    for (json_int_t units = 0; units < position.character && at < end && !ends_line(*at);
         at = g_utf8_next_char(at))
        units += units_of(at);
    return (size_t)(MIN(at, end) - text);
}

static json_t *position_to_json(const SourceText *text, uint32_t line, uint32_t column, bool counts_mark) {
    const SourceLine whole = source_text_line(text, line);
    json_int_t units = MAX(column, 1) - 1;
    if (whole.start) {
        // A byte that is not UTF-8 counts as one character, as it does in Latin-1.
        g_autofree char *before = g_utf8_make_valid(whole.start, (gssize)MIN((size_t)units, whole.length));
        units = 0;
        for (const char *at = before; *at; at = g_utf8_next_char(at)) units += units_of(at);
    }
    return json_pack("{sI sI}", "line", (json_int_t)MAX(line, 1) - 1, "character",
                     units + (counts_mark && line == 1));
}

json_t *range_to_json(const SourceText *text, SourceRange range, bool counts_mark) {
    const bool has_end =
        range.end_line > range.line || (range.end_line == range.line && range.end_column > range.column);
    json_t *start = position_to_json(text, range.line, range.column, counts_mark);
    return json_pack("{so so}", "start", start, "end",
                     has_end ? position_to_json(text, range.end_line, range.end_column, counts_mark)
                             : json_incref(start));
}

static uint32_t column_at(const SourceText *text, uint32_t line, size_t offset) {
    return (uint32_t)(text->bytes + offset - source_text_line(text, line).start) + 1;
}

SourceRange range_between(const char *name, const SourceText *text, size_t start, size_t end) {
    const uint32_t first = source_text_line_at(text, start), last = source_text_line_at(text, end);
    return (SourceRange){name, first, column_at(text, first, start), last, column_at(text, last, end)};
}

char *key_of_path(const char *path) {
    return g_filename_to_uri(path_identity(path), NULL, NULL);
}
