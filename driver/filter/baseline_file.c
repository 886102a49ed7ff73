#include "driver/filter/baseline_file.h"

#include "driver/error.h"
#include "driver/files.h"
#include "rules/rule.h"

#include <string.h>

enum { BASELINE_VERSION = 1 };

static const char replacement_character[] = "\xEF\xBF\xBD";

const char *entry_field(const json_t *entry, const char *key) {
    return json_string_value(json_object_get(entry, key));
}

json_t *baseline_file_read(const char *path, bool may_be_new, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        if (may_be_new) return json_array();
        fail(error, "the baseline %s does not exist; add --write-baseline to create it", path);
        return NULL;
    }
    g_autoptr(SourceText) text = may_be_new ? source_text_read(path, NULL) : NULL;
    if (text && text->length == 0) return json_array();
    json_auto_t *baseline = read_json(path, error);
    if (!baseline) return NULL;
    json_t *entries = json_object_get(baseline, "baseline");
    bool valid = json_integer_value(json_object_get(baseline, "version")) == BASELINE_VERSION &&
                 json_is_array(entries);
    for (size_t i = 0; i < json_array_size(entries); i++)
        valid = valid && entry_field(json_array_get(entries, i), "file") &&
                entry_field(json_array_get(entries, i), "fingerprint");
    if (valid) return json_incref(entries);
    fail(error, "%s is not a cudalint baseline of version %d", path, BASELINE_VERSION);
    return NULL;
}

static int compare_entries(const void *left, const void *right) {
    static const char *const keys[] = {"file", "fingerprint", "via", "via_fingerprint"};
    const json_t *a = *(const json_t *const *)left, *b = *(const json_t *const *)right;
    int order = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(keys) && order == 0; i++)
        order = g_strcmp0(entry_field(a, keys[i]), entry_field(b, keys[i]));
    return order;
}

bool baseline_file_write(const char *path, GPtrArray *entries, GError **error) {
    g_ptr_array_sort(entries, compare_entries);
    json_t *list = json_array();
    for (guint i = 0; i < entries->len; i++) json_array_append(list, entries->pdata[i]);
    json_auto_t *whole = json_pack("{si so}", "version", BASELINE_VERSION, "baseline", list);
    g_autofree char *dumped = json_dumps(whole, JSON_INDENT(2));
    g_autofree char *content = g_strconcat(dumped, "\n", NULL);
    if (write_user_file(path, content, strlen(content), error)) return true;
    g_prefix_error(error, "cannot write the baseline %s: ", path);
    return false;
}

static json_t *stored_name(const char *folder, Sources *sources, const char *name) {
    g_autofree char *relative = path_relative(folder, sources_identity(sources, name));
    return json_from_text(relative);
}

json_t *entry_new(const Diagnostic *diagnostic, const char *folder, Sources *sources,
                  Fingerprints *fingerprints) {
    const Finding *finding = diagnostic->finding;
    json_t *entry = json_pack("{so ss ss so}", "file", stored_name(folder, sources, finding->range.file),
                              "rule", rule_name(finding->rule), "fingerprint",
                              fingerprint_at(fingerprints, finding->rule, finding->range), "message",
                              json_from_text(finding->message));
    if (diagnostic->origin->name != finding->range.file)
        json_object_set_new(entry, "linted", stored_name(folder, sources, diagnostic->origin->name));
    if (diagnostic->origin->programs) json_object_set_new(entry, "joined", json_true());
    SourceRange via = diagnostic_via(diagnostic);
    if (via.file)
        json_object_update_new(entry, json_pack("{so ss}", "via", stored_name(folder, sources, via.file),
                                                "via_fingerprint",
                                                fingerprint_at(fingerprints, finding->rule, via)));
    return entry;
}

// JSON holds a name that isn't UTF-8 with U+FFFD for each stray byte, so the folder must tell which is meant.
static char *step_into(const char *folder, const char *step) {
    g_autoptr(GPtrArray) names = strstr(step, replacement_character) ? list_folder(folder, NULL) : NULL;
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *stored = g_utf8_make_valid(names->pdata[i], -1);
        if (g_str_equal(stored, step)) return g_build_filename(folder, names->pdata[i], NULL);
    }
    return g_build_filename(folder, step, NULL);
}

char *entry_path(const char *folder, const char *name) {
    g_autofree char *path = g_strdup(g_path_is_absolute(name) ? "/" : folder);
    g_auto(GStrv) steps = g_strsplit(name, "/", -1);
    for (char **step = steps; *step; step++) {
        g_autofree char *parent = g_steal_pointer(&path);
        path = step_into(parent, *step);
    }
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}
