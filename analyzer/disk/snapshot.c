#include "analyzer/disk/snapshot.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NO_STAMP = 0, STAMP_OF_NOTHING = 1 };

// Some file systems keep times no finer than this.
static const gint64 TIME_GRAIN = (gint64)2 * G_USEC_PER_SEC;

// The tables are sets of char *.
typedef struct {
    const DiskUse *use;
    char *toolkit;          // Resolved.
    GHashTable *names;      // Every part of a header's path.
    GHashTable *subfolders; // Every folder on the way to a header's name: "a" and "a/b" for a/b/c.h.
    GHashTable *climbing;   // The folders in names that lead elsewhere, as "../x" does.
    GHashTable *seen;       // The folders that have been listed, resolved.
    GVariantBuilder files, folders;
} Survey;

typedef struct {
    guint64 stamp;
    gint64 changed_at; // On the clock of g_get_real_time; 0 if it doesn't exist.
} State;

static State state_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (State){STAMP_OF_NOTHING, 0};
    const guint64 fields[] = {status.st_ino,          status.st_size,        status.st_mtim.tv_sec,
                              status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    guint64 stamp = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        stamp = (stamp ^ (stamp >> 29) ^ fields[i]) * 0x9E3779B97F4A7C15;
    return (State){MAX(stamp, 1), (status.st_ctim.tv_sec * G_USEC_PER_SEC) + (status.st_ctim.tv_nsec / 1000)};
}

guint64 file_stamp(const char *path) {
    return state_of(path).stamp;
}

// A file that has only just changed could change again and keep its stamp, so it gets none.
static guint64 stamp_if_settled(State state, gint64 now) {
    return now - state.changed_at > TIME_GRAIN ? state.stamp : NO_STAMP;
}

guint64 file_settled_stamp(const char *path) {
    return stamp_if_settled(state_of(path), g_get_real_time());
}

static guint64 settled_stamp(const Survey *survey, State state) {
    return stamp_if_settled(state, survey->use->started_at);
}

static bool changed_meanwhile(const Survey *survey, const char *path) {
    return state_of(path).changed_at >= survey->use->started_at;
}

// NULL if it can't be read.
static char *digest_file(const char *path) {
    g_autofree char *text = NULL;
    size_t length = 0;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, &length, NULL))
        return NULL;
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)text, length);
}

typedef enum { KIND_NOTHING = '-', KIND_FILE = 'f', KIND_FOLDER = 'd' } Kind;

// To a compiler, a link that dangles or a file that it may not read is nothing.
static Kind kind_of(const char *path) {
    if (access(path, R_OK) != 0) return KIND_NOTHING;
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? KIND_FOLDER : KIND_FILE;
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// The folder's entries that are among `names`, sorted, each after its Kind.
static GPtrArray *entries_that_count(const char *folder, GHashTable *names) {
    GPtrArray *entries = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_hash_table_contains(names, name)) continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_ptr_array_add(entries, g_strdup_printf("%c%s", kind_of(path), name));
    }
    g_ptr_array_sort(entries, compare_texts);
    return entries;
}

static char *digest_folder(const char *folder, const GPtrArray *entries) {
    g_autoptr(GString) text = g_string_new(kind_of(folder) == KIND_FILE ? "file" : "");
    for (guint i = 0; i < entries->len; i++)
        g_string_append_printf(text, "/%s", (const char *)entries->pdata[i]);
    return g_compute_checksum_for_string(G_CHECKSUM_MD5, text->str, (gssize)text->len);
}

static void note_parts(Survey *survey, const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++) g_hash_table_add(survey->names, g_strdup(*part));
}

static void note_name(Survey *survey, const char *name) {
    note_parts(survey, name);
    if (strstr(name, "../") || g_path_is_absolute(name))
        g_hash_table_add(survey->climbing, g_path_get_dirname(name));
    else
        for (const char *slash = name; (slash = strchr(slash, '/')); slash++)
            g_hash_table_add(survey->subfolders, g_strndup(name, (size_t)(slash - name)));
}

// The system's headers are many and seldom change, so their stamps alone stand for them.
static bool is_installed(const Survey *survey, const char *folder) {
    g_autofree char *resolved = realpath(folder, NULL);
    const char *const roots[] = {"/usr/include", "/usr/lib", survey->toolkit};
    for (size_t i = 0; resolved && i < G_N_ELEMENTS(roots); i++)
        if (roots[i] && g_str_has_prefix(resolved, roots[i]) && strchr("/", resolved[strlen(roots[i])]))
            return true;
    return false;
}

static bool record_file(Survey *survey, const char *path, bool is_in_installed_folder) {
    const guint64 stamp = settled_stamp(survey, state_of(path));
    const bool needs_digest = stamp <= STAMP_OF_NOTHING || !is_in_installed_folder;
    g_autofree char *digest = needs_digest ? digest_file(path) : g_strdup("");
    // A settled stamp alone shows that the file is as it was read.
    if (!digest || (needs_digest && changed_meanwhile(survey, path))) return false;
    g_variant_builder_add(&survey->files, "(t^ay^ay)", stamp, path, digest);
    return true;
}

// Also records the subfolders that count.
static bool record_listing(Survey *survey, const char *folder) {
    char *resolved = realpath(folder, NULL);
    const bool is_repeat = resolved && !g_hash_table_add(survey->seen, resolved);
    const guint64 stamp = settled_stamp(survey, state_of(folder));
    g_autoptr(GPtrArray) entries = entries_that_count(folder, survey->names);
    g_autofree char *digest = digest_folder(folder, entries);
    // A second way to a folder is recorded too, as a link on it may be pointed elsewhere.
    g_variant_builder_add(&survey->folders, "(t^ay^ay)", stamp, folder, digest);
    for (guint i = 0; i < entries->len && !is_repeat; i++) {
        const char *entry = entries->pdata[i];
        g_autofree char *path = g_build_filename(folder, entry + 1, NULL);
        if (*entry == KIND_FILE ? changed_meanwhile(survey, path) : !record_listing(survey, path))
            return false;
    }
    return true;
}

static bool record_installed_folder(Survey *survey, const char *folder) {
    const guint64 stamp = settled_stamp(survey, state_of(folder));
    if (stamp == NO_STAMP) return record_listing(survey, folder);
    // One that is absent can't appear without changing its parent.
    if (stamp != STAMP_OF_NOTHING) g_variant_builder_add(&survey->folders, "(t^ay^ay)", stamp, folder, "");
    return true;
}

static bool record_each_way(Survey *survey, const char *folder, GHashTable *ways,
                            bool (*record)(Survey *, const char *)) {
    if (!record(survey, folder)) return false;
    g_autofree char **all = (char **)g_hash_table_get_keys_as_array(ways, NULL);
    for (char **way = all; *way; way++) {
        g_autofree char *reached =
            g_path_is_absolute(*way) ? g_strdup(*way) : g_build_filename(folder, *way, NULL);
        if (!record(survey, reached)) return false;
    }
    return true;
}

static GHashTable *new_set(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static bool record_all(Survey *survey) {
    const DiskUse *use = survey->use;
    g_autoptr(GHashTable) installed = new_set();
    g_autoptr(GHashTable) others = new_set();
    for (guint i = 0; i < use->files->len; i++) {
        const char *path = use->files->pdata[i];
        g_autofree char *folder = g_path_get_dirname(path);
        if (!g_hash_table_contains(installed, folder) && !g_hash_table_contains(others, folder)) {
            const bool is_system = is_installed(survey, folder);
            g_hash_table_add(is_system ? installed : others, g_strdup(folder));
            if (!(is_system ? record_installed_folder(survey, folder)
                            : record_each_way(survey, folder, survey->climbing, record_listing)))
                return false;
        }
        if (!record_file(survey, path, g_hash_table_contains(installed, folder))) return false;
    }
    for (guint i = 0; i < use->folders->len; i++) {
        const char *folder = use->folders->pdata[i];
        if (g_hash_table_contains(others, folder)) continue;
        if (!(is_installed(survey, folder)
                  ? record_each_way(survey, folder, survey->subfolders, record_installed_folder)
                  : record_each_way(survey, folder, survey->climbing, record_listing)))
            return false;
    }
    return true;
}

static void survey_clear(Survey *survey) {
    free(survey->toolkit);
    g_hash_table_unref(survey->names);
    g_hash_table_unref(survey->subfolders);
    g_hash_table_unref(survey->climbing);
    g_hash_table_unref(survey->seen);
    g_variant_builder_clear(&survey->files);
    g_variant_builder_clear(&survey->folders);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

GVariant *snapshot_take(const DiskUse *use) {
    // Debian's toolkit has /usr for its root, and a project may lie in /usr/src.
    const bool has_own_root = use->toolkit && !g_str_equal(use->toolkit, "/usr");
    g_auto(Survey) survey = {use,
                             has_own_root ? realpath(use->toolkit, NULL) : NULL,
                             new_set(),
                             new_set(),
                             new_set(),
                             new_set(),
                             G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(tayay)")),
                             G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(tayay)"))};
    for (guint i = 0; i < use->files->len; i++) note_parts(&survey, use->files->pdata[i]);
    for (guint i = 0; i < use->names->len; i++) note_name(&survey, use->names->pdata[i]);
    if (!record_all(&survey)) return NULL;
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(survey.names, NULL);
    return g_variant_ref_sink(g_variant_new("(@a(tayay)@a(tayay)^aay)", g_variant_builder_end(&survey.files),
                                            g_variant_builder_end(&survey.folders), names));
}

static bool files_hold(GVariant *records, GPtrArray *paths) {
    guint64 stamp = 0;
    const char *path = NULL, *digest = NULL;
    GVariantIter each;
    g_variant_iter_init(&each, records);
    while (g_variant_iter_next(&each, "(t^&ay^&ay)", &stamp, &path, &digest)) {
        g_ptr_array_add(paths, g_strdup(path));
        if (stamp == file_stamp(path)) continue;
        g_autofree char *now = digest_file(path);
        if (g_strcmp0(now, digest) != 0) return false;
    }
    return true;
}

static bool folders_hold(GVariant *records, GVariant *all_names) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree const char **list = g_variant_get_bytestring_array(all_names, NULL);
    for (const char **name = list; *name; name++) g_hash_table_add(names, (char *)*name);

    guint64 stamp = 0;
    const char *folder = NULL, *digest = NULL;
    GVariantIter each;
    g_variant_iter_init(&each, records);
    while (g_variant_iter_next(&each, "(t^&ay^&ay)", &stamp, &folder, &digest)) {
        if (stamp == file_stamp(folder)) continue;
        g_autoptr(GPtrArray) entries = entries_that_count(folder, names);
        g_autofree char *now = digest_folder(folder, entries);
        if (!g_str_equal(now, digest)) return false;
    }
    return true;
}

bool snapshot_holds(GVariant *snapshot, GPtrArray *files) {
    g_autoptr(GVariant) file_records = g_variant_get_child_value(snapshot, 0);
    g_autoptr(GVariant) folder_records = g_variant_get_child_value(snapshot, 1);
    g_autoptr(GVariant) names = g_variant_get_child_value(snapshot, 2);
    if (files_hold(file_records, files) && folders_hold(folder_records, names)) return true;
    g_ptr_array_set_size(files, 0);
    return false;
}
