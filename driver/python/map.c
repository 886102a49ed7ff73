#include "driver/python/map.h"

#include <string.h>

typedef struct {
    size_t offset, start, end;
    Origin origin;
} Piece;

struct UnitMap {
    SourceText *text;
    const SourceText *python;
    GArray *pieces; // Of Piece, in the unit's order. Never empty.
};

static size_t number_at(const json_t *array, size_t index) {
    return (size_t)json_integer_value(json_array_get(array, index));
}

UnitMap *unit_map_new(const json_t *unit, const SourceText *python) {
    const char *text = json_string_value(json_object_get(unit, "text"));
    UnitMap *map = g_new(UnitMap, 1);
    *map = (UnitMap){source_text_new(g_strdup(text ? text : ""), text ? strlen(text) : 0), python,
                     g_array_new(false, false, sizeof(Piece))};
    const json_t *pieces = json_object_get(unit, "pieces");
    for (size_t i = 0; i < MAX(json_array_size(pieces), 1); i++) {
        const json_t *json = json_array_get(pieces, i);
        const Piece piece = {number_at(json, 0), number_at(json, 1), number_at(json, 2),
                             (Origin)number_at(json, 3)};
        g_array_append_val(map->pieces, piece);
    }
    return map;
}

void unit_map_free(UnitMap *map) {
    source_text_free(map->text);
    g_array_unref(map->pieces);
    g_free(map);
}

const SourceText *unit_map_text(const UnitMap *map) {
    return map->text;
}

static const Piece *piece_at(const UnitMap *map, size_t offset) {
    guint first = 0, last = map->pieces->len - 1;
    while (first < last) {
        const guint middle = last - ((last - first) / 2);
        if (g_array_index(map->pieces, Piece, middle).offset <= offset)
            first = middle;
        else
            last = middle - 1;
    }
    return &g_array_index(map->pieces, Piece, first);
}

// Column 0 is the line's first character that is not blank.
static size_t offset_of(const UnitMap *map, uint32_t line, uint32_t column) {
    const char *start = source_text_line(map->text, line).start;
    if (!start) return map->text->length;
    return (size_t)(start - map->text->bytes) + (column > 0 ? column - 1 : strspn(start, " \t"));
}

// Where in the file the unit's byte at `offset` starts, or ends.
static size_t python_offset(const UnitMap *map, size_t offset, bool is_end) {
    const Piece *piece = piece_at(map, offset);
    if (piece->origin < ORIGIN_COPY) return is_end ? piece->end : piece->start;
    return MIN(piece->start + (offset - piece->offset) + is_end, piece->end);
}

static uint32_t python_column(const UnitMap *map, uint32_t line, size_t offset) {
    return (uint32_t)(offset - (line > 1 ? g_array_index(map->python->line_starts, size_t, line - 1) : 0)) +
           1;
}

SourceRange unit_map_range(const UnitMap *map, SourceRange range) {
    const size_t first = offset_of(map, range.line, range.column);
    const uint32_t end_line = MAX(range.line, range.end_line);
    const uint32_t end_column =
        range.column ? range.end_column : (uint32_t)source_text_line(map->text, end_line).length + 1;
    const size_t after = offset_of(map, end_line, end_column);
    const size_t start = python_offset(map, first, false);
    size_t end = after > first ? python_offset(map, after - 1, true) : start;
    // Strings may be joined in another order than the file has them in.
    if (end < start) end = piece_at(map, first)->end;
    SourceRange mapped = {.line = source_text_line_at(map->python, start),
                          .end_line = source_text_line_at(map->python, end)};
    if (range.column == 0) return mapped;
    mapped.column = python_column(map, mapped.line, start);
    mapped.end_column = python_column(map, mapped.end_line, end);
    return mapped;
}

uint32_t unit_map_line(const UnitMap *map, uint32_t line) {
    return unit_map_range(map, (SourceRange){.line = line}).line;
}

Origin unit_map_origin(const UnitMap *map, SourceRange range) {
    return piece_at(map, offset_of(map, range.line, range.column))->origin;
}

uint32_t unit_map_find_line(const UnitMap *map, uint32_t python_line) {
    for (uint32_t line = 1; line <= map->text->line_starts->len; line++) {
        const SourceRange whole = {.line = line}, mapped = unit_map_range(map, whole);
        if (mapped.line <= python_line && python_line <= mapped.end_line &&
            unit_map_origin(map, whole) != ORIGIN_SCAFFOLD)
            return line;
    }
    return 0;
}

bool unit_map_can_edit(const UnitMap *map, SourceRange range, const char *text) {
    const size_t start = offset_of(map, range.line, range.column);
    const size_t after = offset_of(map, range.end_line, range.end_column);
    const Piece *piece = piece_at(map, start);
    // Before a CRLF, the piece ends where the line does.
    if (start == after && start == piece->offset && piece->origin == ORIGIN_STAND_IN && start > 0 &&
        map->text->bytes[start] == '\n' && map->python->bytes[piece->start] == '\r' &&
        piece_at(map, start - 1)->end == piece->start)
        piece = piece_at(map, start - 1);
    return piece->origin >= ORIGIN_ONE_LINE && after <= piece->offset + (piece->end - piece->start) &&
           g_str_is_ascii(text) && !strpbrk(text, piece->origin == ORIGIN_LINES ? "\\\"'" : "\\\"'\r\n");
}
