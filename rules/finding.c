#include "rules/finding.h"

static const char *const severity_names[] = {
    [SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};

const char *severity_name(Severity severity) {
    return severity_names[severity];
}

bool severity_from_name(const char *name, Severity *severity) {
    for (Severity candidate = SEVERITY_NOTE; candidate <= SEVERITY_ERROR; candidate++) {
        if (g_strcmp0(severity_names[candidate], name) != 0) continue;
        *severity = candidate;
        return true;
    }
    return false;
}

static void clear_related(void *place) {
    g_free(((RelatedPlace *)place)->message);
}

static void clear_edit(void *edit) {
    g_free(((FixEdit *)edit)->text);
}

Finding *finding_new(RuleId rule, Severity severity, SourceRange range, char *message) {
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){
        .rule = rule,
        .severity = severity,
        .range = range,
        .related = g_array_new(false, false, sizeof(RelatedPlace)),
        .fix = g_array_new(false, false, sizeof(FixEdit)),
        .witness = json_object(),
    };
    finding->message = message;
    g_array_set_clear_func(finding->related, clear_related);
    g_array_set_clear_func(finding->fix, clear_edit);
    return finding;
}

void finding_free(Finding *finding) {
    if (!finding) return;
    g_free(finding->message);
    g_free(finding->help);
    g_array_unref(finding->related);
    g_array_unref(finding->fix);
    json_decref(finding->witness);
    g_free(finding);
}

void finding_relate(Finding *finding, SourceRange range, const char *format, ...) {
    va_list values;
    va_start(values, format);
    RelatedPlace place = {.range = range, .message = g_strdup_vprintf(format, values)};
    va_end(values);
    g_array_append_val(finding->related, place);
}

void finding_help(Finding *finding, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *help = g_strdup_vprintf(format, values);
    va_end(values);
    g_free(finding->help);
    finding->help = help;
}

void finding_fix(Finding *finding, SourceRange range, const char *format, ...) {
    va_list values;
    va_start(values, format);
    FixEdit edit = {range, g_strdup_vprintf(format, values)};
    va_end(values);
    g_array_append_val(finding->fix, edit);
}

json_t *json_from_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    return json_string(valid);
}

// A range, and one string under `key`.
static json_t *place_to_json(SourceRange range, const char *key, const char *text) {
    return json_pack("{so so sI sI sI sI}", key, json_from_text(text), "file", json_from_text(range.file),
                     "line", (json_int_t)range.line, "column", (json_int_t)range.column, "end_line",
                     (json_int_t)range.end_line, "end_column", (json_int_t)range.end_column);
}

// The string under `key`, or NULL if `json` is not what place_to_json writes.
static const char *place_from_json(const json_t *json, const char *key, SourceRange *range) {
    static const char *const keys[] = {"line", "column", "end_line", "end_column"};
    uint32_t numbers[G_N_ELEMENTS(keys)];
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const json_t *number = json_object_get(json, keys[i]);
        json_int_t value = json_integer_value(number);
        if (!json_is_integer(number) || value < 0 || value > INT32_MAX) return NULL;
        numbers[i] = (uint32_t)value;
    }
    const char *file = json_string_value(json_object_get(json, "file"));
    if (!file) return NULL;
    *range =
        (SourceRange){*file ? g_intern_string(file) : NULL, numbers[0], numbers[1], numbers[2], numbers[3]};
    return json_string_value(json_object_get(json, key));
}

json_t *finding_to_json(const Finding *finding) {
    json_t *json =
        json_pack("{ss ss}", "rule", rule_name(finding->rule), "severity", severity_name(finding->severity));
    json_object_update_new(json, place_to_json(finding->range, "message", finding->message));
    json_t *related = json_array();
    for (guint i = 0; i < finding->related->len; i++) {
        const RelatedPlace *place = &g_array_index(finding->related, RelatedPlace, i);
        json_t *entry = place_to_json(place->range, "message", place->message);
        if (place->is_launch) json_object_set_new(entry, "launch", json_true());
        json_array_append_new(related, entry);
    }
    json_object_set_new(json, "related", related);
    if (finding->help) json_object_set_new(json, "help", json_from_text(finding->help));
    json_t *fix = json_array();
    for (guint i = 0; i < finding->fix->len; i++) {
        const FixEdit *edit = &g_array_index(finding->fix, FixEdit, i);
        json_array_append_new(fix, place_to_json(edit->range, "text", edit->text));
    }
    json_object_set_new(json, "fix", fix);
    json_object_set(json, "witness", finding->witness);
    return json;
}

static bool read_places(const json_t *places, const char *key, Finding *finding,
                        void (*add)(Finding *, SourceRange, const char *, ...)) {
    for (size_t i = 0; i < json_array_size(places); i++) {
        SourceRange range;
        const char *text = place_from_json(json_array_get(places, i), key, &range);
        if (!text) return false;
        add(finding, range, "%s", text);
    }
    return true;
}

Finding *finding_from_json(const json_t *json) {
    RuleId rule;
    Severity severity;
    SourceRange range;
    const char *message = place_from_json(json, "message", &range);
    json_t *witness = json_object_get(json, "witness");
    if (!message || !json_is_object(witness) ||
        !rule_from_name(json_string_value(json_object_get(json, "rule")), &rule) ||
        !severity_from_name(json_string_value(json_object_get(json, "severity")), &severity))
        return NULL;

    Finding *finding = finding_new(rule, severity, range, g_strdup(message));
    finding->help = g_strdup(json_string_value(json_object_get(json, "help")));
    json_object_update(finding->witness, witness);
    const json_t *related = json_object_get(json, "related");
    if (!read_places(related, "message", finding, finding_relate) ||
        !read_places(json_object_get(json, "fix"), "text", finding, finding_fix)) {
        finding_free(finding);
        return NULL;
    }
    for (guint i = 0; i < finding->related->len; i++)
        g_array_index(finding->related, RelatedPlace, i).is_launch =
            json_is_true(json_object_get(json_array_get(related, i), "launch"));
    return finding;
}
