#include "driver/python/answer.h"

#include "analyzer/coverage/ledger.h"
#include "driver/plan/outcome.h"
#include "rules/finding.h"

#include <string.h>

static const char *const LISTS[] = {"findings", "kernels", "gaps", "why", "inactive", "notices"};
static const char *const COUNTS[] = {"kernels_seen", "kernels_analysed"};
static const char *const OF_THE_WORST[] = {"status", "reason", "cause", "lost"};

typedef struct {
    const Job *job;
    const GArray *units;
    const Unit *unit; // That which a line is of if no file is named. NULL within a header.
} Context;

static const char *text_in(const json_t *json, const char *key) {
    return json_string_value(json_object_get(json, key));
}

static uint32_t number_in(const json_t *json, const char *key) {
    return (uint32_t)json_integer_value(json_object_get(json, key));
}

static SourceRange range_in(const json_t *json) {
    return (SourceRange){NULL, number_in(json, "line"), number_in(json, "column"),
                         number_in(json, "end_line"), number_in(json, "end_column")};
}

// A worker repairs a name that is not UTF-8.
static char *reported_path(const Job *job) {
    return g_utf8_make_valid(job->path, -1);
}

static const Unit *unit_of(Context context, const json_t *place) {
    const char *file = text_in(place, "file");
    if (!file || !*file) return context.unit;
    for (guint i = 0; i < context.units->len; i++) {
        const Unit *unit = &g_array_index(context.units, Unit, i);
        g_autofree char *path = reported_path(unit->job);
        if (g_str_equal(path, file)) return unit;
    }
    return NULL;
}

// Maps the number after each `before`, and writes `instead` for that.
static void map_mentions(GString *text, const char *before, const char *instead, const UnitMap *map) {
    for (const char *at = text->str; (at = strstr(at, before));) {
        const char *digits = at + strlen(before);
        const size_t start = (size_t)(at - text->str), length = strspn(digits, "0123456789");
        const uint32_t line = unit_map_line(map, (uint32_t)g_ascii_strtoull(digits, NULL, 10));
        g_autofree char *mapped = length ? g_strdup_printf("%s%u", instead, line) : g_strdup(instead);
        g_string_erase(text, (gssize)start, (gssize)(strlen(before) + length));
        g_string_insert(text, (gssize)start, mapped);
        at = text->str + start + strlen(mapped);
    }
}

static void map_sentence(Context context, json_t *string) {
    g_autoptr(GString) text = g_string_new(json_string_value(string));
    g_autofree char *python = reported_path(context.job), *python_place = g_strconcat(python, ":", NULL);
    if (context.unit) map_mentions(text, " line ", " line ", context.unit->map);
    for (guint i = 0; i < context.units->len; i++) {
        const Unit *unit = &g_array_index(context.units, Unit, i);
        g_autofree char *path = reported_path(unit->job), *place = g_strconcat(path, ":", NULL);
        map_mentions(text, place, python_place, unit->map);
        g_string_replace(text, path, python, 0);
    }
    json_string_set(string, text->str);
}

static void map_place(const Unit *unit, json_t *place) {
    if (number_in(place, "line") == 0) return;
    const SourceRange range = unit_map_range(unit->map, range_in(place));
    json_auto_t *mapped =
        json_pack("{sI sI sI sI}", "line", (json_int_t)range.line, "column", (json_int_t)range.column,
                  "end_line", (json_int_t)range.end_line, "end_column", (json_int_t)range.end_column);
    json_object_update_existing(place, mapped);
}

// Every place in `json`, and every mention of one, becomes the Python file's.
static void map_all(Context context, json_t *json) {
    if (json_is_string(json)) map_sentence(context, json);
    for (size_t i = 0; i < json_array_size(json); i++) map_all(context, json_array_get(json, i));
    if (!json_is_object(json)) return;
    context.unit = unit_of(context, json);
    if (context.unit) map_place(context.unit, json);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json, key, value) {
        if (g_str_equal(key, "file"))
            map_all((Context){context.job, context.units, NULL}, value);
        else if (!g_str_equal(key, "text"))
            map_all(context, value);
    }
}

static bool is_about_scaffold(Context context, const json_t *item) {
    const Unit *unit = number_in(item, "line") ? unit_of(context, item) : NULL;
    return unit && unit_map_origin(unit->map, range_in(item)) == ORIGIN_SCAFFOLD;
}

static bool has_exact_fix(Context context, const json_t *finding) {
    // A source that is out of sight may share the string, and can't be tried.
    if (json_array_size(json_object_get(context.job->embedded, "gaps")) > 0) return false;
    const json_t *edits = json_object_get(finding, "fix");
    for (size_t i = 0; i < json_array_size(edits); i++) {
        const json_t *edit = json_array_get(edits, i);
        const Unit *unit = unit_of(context, edit);
        if (unit && !unit_map_can_edit(unit->map, range_in(edit), text_in(edit, "text"))) return false;
    }
    return true;
}

static void add_list(Context context, const char *key) {
    const json_t *items = json_object_get(context.unit->job->answer, key);
    for (size_t i = 0; i < json_array_size(items); i++) {
        if (is_about_scaffold(context, json_array_get(items, i))) continue;
        json_t *item = json_deep_copy(json_array_get(items, i));
        if (!has_exact_fix(context, item)) json_array_clear(json_object_get(item, "fix"));
        map_all(context, item);
        json_array_append_new(json_object_get(context.job->answer, key), item);
    }
}

static void add_number(json_t *sums, const char *key, const json_t *number) {
    json_object_set_new(
        sums, key, json_integer(json_integer_value(json_object_get(sums, key)) + json_integer_value(number)));
}

static void add_cost(Job *job, const Job *unit) {
    const char *key = NULL;
    const json_t *number = NULL;
    json_object_foreach(json_object_get(unit->answer, "stats"), key, number)
        add_number(json_object_get(job->answer, "stats"), key, number);
    job->from_cache &= unit->from_cache;
    job->microseconds += unit->microseconds;
    job->peak_kilobytes = MAX(job->peak_kilobytes, unit->peak_kilobytes);
}

static void add_unit(Job *job, Context context) {
    const Job *unit = context.unit->job;
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++)
        if (unit->why_file || !g_str_equal(LISTS[i], "why")) add_list(context, LISTS[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(COUNTS); i++)
        add_number(job->answer, COUNTS[i], json_object_get(unit->answer, COUNTS[i]));
    for (guint i = 0; i < unit->dependencies->len; i++)
        g_ptr_array_add(job->dependencies, g_strdup(unit->dependencies->pdata[i]));
    const bool is_worse = job_status(unit) > job_status(job) ||
                          (job_status(unit) == job_status(job) && text_in(unit->answer, "lost"));
    for (size_t i = 0; is_worse && i < G_N_ELEMENTS(OF_THE_WORST); i++) {
        json_t *value = json_copy(json_object_get(unit->answer, OF_THE_WORST[i]));
        map_all(context, value);
        json_object_del(job->answer, OF_THE_WORST[i]);
        if (value) json_object_set_new(job->answer, OF_THE_WORST[i], value);
    }
}

static void add_gap(const Job *job, const json_t *place, const char *detail) {
    const json_int_t line = number_in(place, "line");
    g_autofree char *message = gap_message(GAP_BUILT_AT_RUN_TIME, detail);
    g_autofree char *notice = g_strdup_printf("line %u: %s", (unsigned)line, message);
    json_array_append_new(json_object_get(job->answer, "notices"), json_from_text(notice));
    json_array_append_new(json_object_get(job->answer, "gaps"),
                          json_pack("{so sI sI sn ss so}", "file", json_from_text(job->path), "line", line,
                                    "end_line", MAX(line, (json_int_t)number_in(place, "end_line")), "kernel",
                                    "reason", gap_reason_name(GAP_BUILT_AT_RUN_TIME), "message",
                                    json_from_text(message)));
}

void python_conclude(Job *job, const GArray *units) {
    job->answer =
        json_pack("{ss ss s{}}", "status", file_status_name(STATUS_COMPLETE), "reason", "", "stats");
    job->from_cache = units->len > 0;
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++) json_object_set_new(job->answer, LISTS[i], json_array());
    for (guint i = 0; i < units->len; i++) {
        const Unit *unit = &g_array_index(units, Unit, i);
        add_cost(job, unit->job);
        if (json_is_true(json_object_get(unit->json, "has_unknown_flags")) && job_has_parse_errors(unit->job))
            add_gap(job, unit->json,
                    "this source doesn't parse without the flags that are built at run time");
        else
            add_unit(job, (Context){job, units, unit});
    }
    const json_t *gaps = json_object_get(job->embedded, "gaps");
    for (size_t i = 0; i < json_array_size(gaps); i++)
        add_gap(job, json_array_get(gaps, i), text_in(json_array_get(gaps, i), "message"));
}
