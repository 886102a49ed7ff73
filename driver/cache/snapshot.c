#include "driver/cache/snapshot.h"

#include "driver/files.h"
#include "driver/plan/includes.h"

#include <string.h>
#include <sys/stat.h>

enum { NO_STAMP = 0 };

typedef struct {
    const Job *job;
    GHashTable *names;    // Of char *: every part of a header's path.
    GHashTable *folders;  // From each folder that was searched to its identity.
    GHashTable *climbing; // Of char *: the folders in included names that lead elsewhere, as "../x" does.
} Survey;

guint64 file_stamp(const char *path) {
    struct stat status = {0};
    if (stat(path, &status) != 0) return 1;
    const guint64 fields[] = {status.st_ino,          status.st_size,        status.st_mtim.tv_sec,
                              status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    guint64 stamp = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        stamp = (stamp ^ (stamp >> 29) ^ fields[i]) * 0x9E3779B97F4A7C15;
    return MAX(stamp, 1);
}

// A file that has only just changed could change again and keep its stamp, so it gets none.
static guint64 settled_stamp(const char *path) {
    guint64 stamp = file_stamp(path);
    return g_get_real_time() - file_changed_at(path) > FILE_TIME_GRAIN_MICROSECONDS ? stamp : NO_STAMP;
}

static char *digest_text(const char *text, size_t length) {
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)text, length);
}

// The folder's entries that are among `names`, sorted.
static GStrv entries_that_count(const char *folder, GHashTable *names) {
    GPtrArray *entries = g_ptr_array_new();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (g_hash_table_contains(names, name)) g_ptr_array_add(entries, g_strdup(name));
    g_ptr_array_sort(entries, compare_names);
    g_ptr_array_add(entries, NULL);
    return (GStrv)g_ptr_array_free(entries, false);
}

static char *digest_entries(GStrv entries) {
    g_autofree char *joined = g_strjoinv("/", entries);
    return digest_text(joined, strlen(joined));
}

static void note_path(Survey *survey, const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++) g_hash_table_add(survey->names, g_strdup(*part));
}

// A header that was sought and not found is among no job's dependencies; only its includer names it.
static void note_includes(Survey *survey, const char *text) {
    g_autoptr(GPtrArray) included = included_names(text);
    for (guint i = 0; i < included->len; i++) {
        const char *name = included->pdata[i];
        note_path(survey, name);
        if (strstr(name, "../") || g_path_is_absolute(name))
            g_hash_table_add(survey->climbing, g_path_get_dirname(name));
    }
}

// The system's headers are many and seldom change, so their stamps alone stand for them.
static bool is_system_folder(const Job *job, const char *identity) {
    // Debian's toolkit has /usr for its root, and a project may lie in /usr/src.
    const char *toolkit = g_str_equal(job->toolkit, "/usr") ? "/usr/include" : job->toolkit;
    const char *const roots[] = {"/usr/include", "/usr/lib", toolkit};
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++)
        if (g_str_equal(roots[i], identity) || path_below(roots[i], identity)) return true;
    return false;
}

// Takes ownership of `folder`, and returns its identity.
static const char *note_folder(Survey *survey, char *folder) {
    const char *identity = g_hash_table_lookup(survey->folders, folder);
    if (!identity) identity = path_identity(folder);
    g_hash_table_insert(survey->folders, folder, (char *)identity);
    return identity;
}

static bool record_file(Survey *survey, const char *path, GVariantBuilder *records) {
    bool is_system = is_system_folder(survey->job, note_folder(survey, g_path_get_dirname(path)));
    guint64 stamp = settled_stamp(path);
    g_autofree char *digest = NULL;
    if (stamp == NO_STAMP || !is_system) {
        g_autoptr(SourceText) text = source_text_read(path, NULL);
        if (!text) return false;
        digest = digest_text(text->bytes, text->length);
        note_includes(survey, text->bytes);
    }
    if (file_changed_at(path) >= survey->job->started_at) return false;
    note_path(survey, path);
    g_variant_builder_add(records, "(t^ay^ay)", stamp, path, digest ? digest : "");
    return true;
}

// Also records the subfolders that count, except those in `seen`.
static bool record_folder(Survey *survey, const char *folder, GHashTable *seen, GVariantBuilder *records) {
    const char *identity = path_identity(folder);
    // "absent/../x" must not stand for "x", though their identities are equal.
    if (g_file_test(folder, G_FILE_TEST_IS_DIR) && !g_hash_table_add(seen, (char *)identity)) return true;
    guint64 stamp = settled_stamp(folder);
    // A missing header may yet be installed in a subfolder from which nothing was read.
    if (is_system_folder(survey->job, identity) && job_status(survey->job) == STATUS_COMPLETE &&
        file_changed_at(folder) < survey->job->started_at && stamp != NO_STAMP) {
        g_variant_builder_add(records, "(t^ay^ay)", stamp, folder, "");
        return true;
    }
    g_auto(GStrv) entries = entries_that_count(folder, survey->names);
    g_autofree char *digest = digest_entries(entries);
    g_variant_builder_add(records, "(t^ay^ay)", stamp, folder, digest);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *path = g_build_filename(folder, *entry, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR) ? !record_folder(survey, path, seen, records)
                                                  : file_changed_at(path) >= survey->job->started_at)
            return false;
    }
    return true;
}

static void note_search_path(Survey *survey) {
    const Job *job = survey->job;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < job->command->include_folders->len; i++)
        g_strv_builder_add(builder, job->command->include_folders->pdata[i]);
    g_autofree char *own_folder = g_path_get_dirname(job->path);
    g_strv_builder_add_many(builder, own_folder, job->directory, "/usr/local/include", NULL);
    g_autofree char *variables = include_path_variables();
    g_auto(GStrv) from_variables = g_strsplit(variables, ":", -1);
    g_strv_builder_addv(builder, (const char **)from_variables);

    g_auto(GStrv) folders = g_strv_builder_end(builder);
    for (char **folder = folders; *folder; folder++)
        note_folder(survey, path_absolute(job->directory, *folder));
    for (guint i = 0; i < job->command->flags->len; i++) {
        const char *flag = job->command->flags->pdata[i];
        if (g_str_has_prefix(flag, "-include") || g_str_has_prefix(flag, "-imacros"))
            note_path(survey, flag + strlen("-include"));
    }
}

static bool record_folders(Survey *survey, GVariantBuilder *records) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autofree char **folders = (char **)g_hash_table_get_keys_as_array(survey->folders, NULL);
    g_autofree char **ways = (char **)g_hash_table_get_keys_as_array(survey->climbing, NULL);
    for (char **folder = folders; *folder; folder++) {
        if (!record_folder(survey, *folder, seen, records)) return false;
        if (is_system_folder(survey->job, g_hash_table_lookup(survey->folders, *folder))) continue;
        for (char **way = ways; *way; way++) {
            g_autofree char *reached = path_absolute(*folder, *way);
            if (!record_folder(survey, reached, seen, records)) return false;
        }
    }
    return true;
}

GVariant *snapshot_take(const Job *job) {
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) climbing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Survey survey = {job, names, folders, climbing};
    note_includes(&survey, job->text->bytes);
    note_search_path(&survey);

    g_auto(GVariantBuilder) file_records = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(tayay)"));
    g_auto(GVariantBuilder) folder_records = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(tayay)"));
    for (guint i = 0; i < job->dependencies->len; i++)
        if (!record_file(&survey, job->dependencies->pdata[i], &file_records)) return NULL;
    if (!record_folders(&survey, &folder_records)) return NULL;
    g_autofree char **all_names = (char **)g_hash_table_get_keys_as_array(names, NULL);
    return g_variant_ref_sink(g_variant_new("(@a(tayay)@a(tayay)^aay)", g_variant_builder_end(&file_records),
                                            g_variant_builder_end(&folder_records), all_names));
}

static bool files_hold(GVariant *records, GPtrArray *paths) {
    guint64 stamp = 0;
    const char *path = NULL, *digest = NULL;
    GVariantIter each;
    g_variant_iter_init(&each, records);
    while (g_variant_iter_next(&each, "(t^&ay^&ay)", &stamp, &path, &digest)) {
        g_ptr_array_add(paths, g_strdup(path));
        if (stamp == file_stamp(path)) continue;
        g_autoptr(SourceText) text = source_text_read(path, NULL);
        g_autofree char *now = text ? digest_text(text->bytes, text->length) : NULL;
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
        g_auto(GStrv) entries = entries_that_count(folder, names);
        g_autofree char *now = digest_entries(entries);
        if (!g_str_equal(now, digest)) return false;
    }
    return true;
}

bool snapshot_holds(GVariant *snapshot, GPtrArray *dependencies) {
    g_autoptr(GVariant) files = g_variant_get_child_value(snapshot, 0);
    g_autoptr(GVariant) folders = g_variant_get_child_value(snapshot, 1);
    g_autoptr(GVariant) names = g_variant_get_child_value(snapshot, 2);
    if (files_hold(files, dependencies) && folders_hold(folders, names)) return true;
    g_ptr_array_set_size(dependencies, 0);
    return false;
}
