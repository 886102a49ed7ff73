// Leads from the places in a translation unit that was made from a Python file to that file's own.
#pragma once

#include "driver/sources.h"

#include <jansson.h>
#include <stdbool.h>

// How a piece of a unit relates to the Python file. script/literals.py has the same list.
typedef enum {
    ORIGIN_SCAFFOLD, // Ours, and nothing that the user can be at fault for.
    ORIGIN_STAND_IN, // It stands for other text as a whole, as an escape or a launch does.
    ORIGIN_COPY,     // It is written so, but an edit there might mean something else.
    ORIGIN_ONE_LINE, // It is written so, in a plain literal that can't hold a line break.
    ORIGIN_LINES,    // Likewise, between triple quotes.
} Origin;

// Columns are a worker's on both sides, so they count a byte order mark.
typedef struct UnitMap UnitMap;

// `unit` is the reader's. Each of its pieces is [offset in the unit, start in the file, end, Origin].
UnitMap *unit_map_new(const json_t *unit, const SourceText *python);
void unit_map_free(UnitMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UnitMap, unit_map_free)

const SourceText *unit_map_text(const UnitMap *map);

// A range with no columns is of whole lines, and stays so.
SourceRange unit_map_range(const UnitMap *map, SourceRange range);
uint32_t unit_map_line(const UnitMap *map, uint32_t line);
Origin unit_map_origin(const UnitMap *map, SourceRange range); // Of its start.

// The unit's first line that holds code from `python_line`, or 0.
uint32_t unit_map_find_line(const UnitMap *map, uint32_t python_line);

// Whether writing `text` over the Python file's range would do just that to the unit's, and nothing else.
bool unit_map_can_edit(const UnitMap *map, SourceRange range, const char *text);
