#include "driver/filter/python_comments.h"

#include "driver/python/map.h"

#include <string.h>

static uint32_t number_in(const json_t *json, const char *key) {
    return (uint32_t)json_integer_value(json_object_get(json, key));
}

// Takes its glob. Several units may share one string.
static void add_once(GArray *all, Suppression *suppression) {
    for (guint i = 0; i < all->len; i++) {
        const Suppression *known = &g_array_index(all, Suppression, i);
        if (source_same_start(known->range, suppression->range) &&
            g_strcmp0(known->glob, suppression->glob) == 0)
            return;
    }
    g_array_append_val(all, *suppression);
    suppression->glob = NULL;
}

static void add_from_unit(GArray *all, const json_t *unit, const SourceText *python) {
    g_autoptr(UnitMap) map = unit_map_new(unit, python);
    g_autoptr(GArray) found = read_suppressions(unit_map_text(map));
    for (guint i = 0; i < found->len; i++) {
        Suppression *suppression = &g_array_index(found, Suppression, i);
        const SourceRange lines = unit_map_range(
            map, (SourceRange){.line = suppression->first_line, .end_line = suppression->last_line});
        suppression->range = unit_map_range(map, suppression->range);
        suppression->first_line = lines.line;
        suppression->last_line = lines.end_line;
        add_once(all, suppression);
    }
}

// It is read as a C comment that follows code, where a second one may open within it, as after "# noqa".
static void add_from_comment(GArray *all, const json_t *comment) {
    static const char code[] = ";";
    g_autoptr(GString) line = g_string_new(json_string_value(json_object_get(comment, "text")));
    const uint32_t added = (uint32_t)strlen(code) + (g_str_has_prefix(line->str, "# ") ? 0 : 1);
    g_string_replace(line, "# ", "//", 0);
    g_string_replace(line, "#", "//", 0);
    g_string_prepend(line, code);
    g_autoptr(SourceText) text = source_text_new(g_strdup(line->str), line->len);
    g_autoptr(GArray) found = read_suppressions(text);
    for (guint i = 0; i < found->len; i++) {
        Suppression *suppression = &g_array_index(found, Suppression, i);
        SourceRange *range = &suppression->range;
        range->line = range->end_line = number_in(comment, "line");
        range->column += number_in(comment, "column") - 1 - added;
        range->end_column += number_in(comment, "column") - 1 - added;
        suppression->first_line = number_in(comment, "first_line");
        suppression->last_line = number_in(comment, "last_line");
        add_once(all, suppression);
    }
}

GArray *read_python_suppressions(const Job *job) {
    GArray *all = read_suppressions(NULL);
    const json_t *programs = json_object_get(job->embedded, "programs");
    for (size_t i = 0; i < json_array_size(programs); i++)
        for (size_t j = 0; j < json_array_size(json_array_get(programs, i)); j++)
            add_from_unit(all, json_array_get(json_array_get(programs, i), j), job->text);
    const json_t *comments = json_object_get(job->embedded, "comments");
    for (size_t i = 0; i < json_array_size(comments); i++) add_from_comment(all, json_array_get(comments, i));
    return all;
}
