#include "driver/filter/baseline.h"

#include "driver/error.h"
#include "driver/files.h"
#include "rules/rule.h"

#include <string.h>

enum { BASELINE_VERSION = 1 };

typedef struct {
    const char *path;
    const char *folder; // Where the entries' files start from.
    GHashTable *counts; // From "FINGERPRINT FILE" to how many more such findings are hidden.
} Baseline;

static const char *field(const json_t *entry, const char *key) {
    return json_string_value(json_object_get(entry, key));
}

static const char *folder_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    return path_identity(folder);
}

static json_t *read_entries(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        fail(error, "the baseline %s does not exist; add --write-baseline to create it", path);
        return NULL;
    }
    json_auto_t *baseline = read_json(path, error);
    if (!baseline) return NULL;
    json_t *entries = json_object_get(baseline, "baseline");
    bool valid = json_integer_value(json_object_get(baseline, "version")) == BASELINE_VERSION &&
                 json_is_array(entries);
    for (size_t i = 0; i < json_array_size(entries); i++)
        valid = valid && field(json_array_get(entries, i), "file") &&
                field(json_array_get(entries, i), "fingerprint");
    if (valid) return json_incref(entries);
    fail(error, "%s is not a cudalint baseline of version %d", path, BASELINE_VERSION);
    return NULL;
}

static json_t *entry_for(const Diagnostic *diagnostic, const char *folder) {
    const Finding *finding = diagnostic->finding;
    g_autofree char *file = path_relative(folder, path_identity(finding->range.file));
    return json_pack("{so ss ss so}", "file", json_from_text(file), "rule", rule_name(finding->rule),
                     "fingerprint", diagnostic->fingerprint, "message", json_from_text(finding->message));
}

// Returns the count before the change, which stops at 0.
static guint change_count(Baseline *baseline, const json_t *entry, int change) {
    char *key = g_strconcat(field(entry, "fingerprint"), " ", field(entry, "file"), NULL);
    int count = GPOINTER_TO_INT(g_hash_table_lookup(baseline->counts, key));
    g_hash_table_insert(baseline->counts, key, GINT_TO_POINTER(MAX(count + change, 0)));
    return (guint)count;
}

static bool is_new(Diagnostic *diagnostic, void *data) {
    Baseline *baseline = data;
    if (g_strcmp0(diagnostic->origin->settings->baseline, baseline->path) != 0) return true;
    json_auto_t *entry = entry_for(diagnostic, baseline->folder);
    return change_count(baseline, entry, -1) == 0;
}

// Of const char *: the baselines that the jobs' settings name, each once.
static GPtrArray *baselines_of(const GPtrArray *jobs) {
    GPtrArray *paths = g_ptr_array_new();
    for (guint i = 0; i < jobs->len; i++) {
        char *path = ((const Job *)jobs->pdata[i])->settings->baseline;
        if (path && !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
            g_ptr_array_add(paths, path);
    }
    return paths;
}

bool baseline_apply(GPtrArray *diagnostics, const GPtrArray *jobs, GError **error) {
    g_autoptr(GPtrArray) paths = baselines_of(jobs);
    for (guint i = 0; i < paths->len; i++) {
        json_auto_t *entries = read_entries(paths->pdata[i], error);
        if (!entries) return false;
        g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        Baseline baseline = {paths->pdata[i], folder_of(paths->pdata[i]), counts};
        for (size_t j = 0; j < json_array_size(entries); j++)
            change_count(&baseline, json_array_get(entries, j), 1);
        diagnostics_filter(diagnostics, is_new, &baseline);
    }
    return true;
}

// An entry goes when its file does, or when this run would have given its finding again had it been there.
// `redone` maps the identity of each input that was linted to its job.
static bool is_outdated(const json_t *entry, const char *folder, GHashTable *redone) {
    g_autofree char *file = path_absolute(folder, field(entry, "file"));
    g_autofree char *linted = path_absolute(folder, field(entry, field(entry, "linted") ? "linted" : "file"));
    if (!g_file_test(file, G_FILE_TEST_EXISTS) || !g_file_test(linted, G_FILE_TEST_EXISTS)) return true;
    const Job *job = g_hash_table_lookup(redone, path_identity(linted));
    RuleId rule;
    return job && (!rule_from_name(field(entry, "rule"), &rule) || job->settings->rules[rule].enabled);
}

static int compare_entries(const void *left, const void *right) {
    const json_t *a = *(const json_t *const *)left, *b = *(const json_t *const *)right;
    int order = strcmp(field(a, "file"), field(b, "file"));
    return order != 0 ? order : strcmp(field(a, "fingerprint"), field(b, "fingerprint"));
}

static void add_current_entries(Baseline *baseline, const GPtrArray *diagnostics, GPtrArray *entries) {
    for (guint i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        if (g_strcmp0(diagnostic->origin->settings->baseline, baseline->path) != 0) continue;
        json_t *entry = entry_for(diagnostic, baseline->folder);
        g_autofree char *linted = path_relative(baseline->folder, path_identity(diagnostic->origin->path));
        if (diagnostic->origin->name != diagnostic->finding->range.file)
            json_object_set_new(entry, "linted", json_from_text(linted));
        change_count(baseline, entry, 1);
        g_ptr_array_add(entries, entry);
    }
}

static bool write_one(const char *path, const GPtrArray *diagnostics, GHashTable *redone, GError **error) {
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    g_autoptr(SourceText) text = exists ? source_text_read(path, NULL) : NULL;
    json_auto_t *old = !exists || (text && text->length == 0) ? json_array() : read_entries(path, error);
    if (!old) return false;

    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Baseline baseline = {path, folder_of(path), counts};
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    add_current_entries(&baseline, diagnostics, entries);
    for (size_t i = 0; i < json_array_size(old); i++) {
        json_t *entry = json_array_get(old, i);
        if (!is_outdated(entry, baseline.folder, redone) && change_count(&baseline, entry, -1) == 0)
            g_ptr_array_add(entries, json_incref(entry));
    }
    g_ptr_array_sort(entries, compare_entries);

    json_t *list = json_array();
    for (guint i = 0; i < entries->len; i++) json_array_append_new(list, entries->pdata[i]);
    json_auto_t *whole = json_pack("{si so}", "version", BASELINE_VERSION, "baseline", list);
    g_autofree char *dumped = json_dumps(whole, JSON_INDENT(2));
    g_autofree char *content = g_strconcat(dumped, "\n", NULL);
    if (write_atomically(path, content, strlen(content), true, error)) return true;
    g_prefix_error(error, "cannot write the baseline %s: ", path);
    return false;
}

bool baseline_write(const GPtrArray *diagnostics, const Plan *plan, const GPtrArray *jobs, GError **error) {
    g_autoptr(GPtrArray) paths = baselines_of(jobs);
    if (paths->len == 0)
        return fail(error,
                    "--write-baseline needs files to lint, and --baseline FILE or the 'baseline' setting");
    g_autoptr(GHashTable) redone = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < plan->inputs->len; i++) {
        const Input *input = plan->inputs->pdata[i];
        if (job_status(input_job(input)) != STATUS_FAILED)
            g_hash_table_insert(redone, (char *)path_identity(input->own->path), input->own);
    }
    for (guint i = 0; i < paths->len; i++)
        if (!write_one(paths->pdata[i], diagnostics, redone, error)) return false;
    return true;
}
