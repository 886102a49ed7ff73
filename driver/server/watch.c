#include "driver/server/watch.h"

#include "analyzer/disk/installed.h"
#include "analyzer/disk/snapshot.h"
#include "driver/files.h"
#include "driver/server/rpc.h"
#include "driver/unsaved.h"

enum { SHORTEST_PAUSE_MICROSECONDS = 500000, PAUSE_MICROSECONDS_A_PATH = 1000 };

// A file's time comes from a clock that lags by up to a tick.
enum { CLOCK_TICK_MICROSECONDS = 10000 };

struct Watch {
    GHashTable *stamps; // From a path to its guint64.
    gint64 due_at;
};

static void add_dependencies(GHashTable *paths, const Job *job) {
    g_autoptr(GHashTable) installed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < job->dependencies->len; i++) {
        const char *path = job->dependencies->pdata[i];
        g_autofree char *parent = g_path_get_dirname(path);
        g_autofree char *folder = g_strconcat(parent, "/", NULL);
        if (g_hash_table_contains(installed, folder) || path_below(job->toolkit, path) ||
            g_str_has_prefix(path, "/usr/lib/"))
            continue;
        if (is_installed_library(folder, job->path)) {
            g_hash_table_add(installed, g_steal_pointer(&folder));
            continue;
        }
        g_hash_table_insert(paths, g_strdup(path), GINT_TO_POINTER(!unsaved_text(path)));
        files_note_use(path_identity(path));
    }
}

// Where a header that is missing may appear.
static void add_search(const Job *job) {
    if (job_status(job) != STATUS_PARTIAL) return;
    const char *missing = rpc_text(job->search, "missing");
    g_autofree char *own_folder = g_path_get_dirname(job->path);
    const GPtrArray *folders = job->command->include_folders;
    for (guint i = 0; i <= folders->len; i++) {
        const char *folder = i < folders->len ? folders->pdata[i] : own_folder;
        g_autofree char *path = missing ? path_absolute(folder, missing) : g_strdup(folder);
        files_note_use(path);
    }
}

// What changed during the lint gets a stamp that it can't match.
static guint64 stamp_of(const char *path, bool existed, gint64 started_at) {
    const guint64 stamp = file_stamp(path);
    const gint64 changed_at = file_changed_at(path);
    if (changed_at == 0) return existed ? ~stamp : stamp;
    return changed_at >= started_at - CLOCK_TICK_MICROSECONDS && changed_at <= g_get_real_time() ? ~stamp
                                                                                                 : stamp;
}

json_t *watch_describe(GHashTable *paths, const Lint *lint, gint64 started_at) {
    for (guint i = 0; lint && i < lint_jobs(lint)->len; i++) {
        const Job *job = lint_jobs(lint)->pdata[i];
        files_note_use(path_identity(job->path));
        add_dependencies(paths, job);
        add_search(job);
    }
    const char *current_folder = path_identity(".");
    json_t *description = json_object();
    g_autofree char **all = (char **)g_hash_table_get_keys_as_array(paths, NULL);
    for (char **path = all; *path; path++) {
        g_autofree char *absolute = path_absolute(current_folder, *path);
        g_autofree char *uri = g_filename_to_uri(absolute, NULL, NULL);
        json_object_set_new(
            description, uri,
            json_integer((json_int_t)stamp_of(absolute, g_hash_table_lookup(paths, *path), started_at)));
    }
    return description;
}

static void pause_watch(Watch *watch) {
    watch->due_at =
        g_get_monotonic_time() + MAX(SHORTEST_PAUSE_MICROSECONDS,
                                     (gint64)g_hash_table_size(watch->stamps) * PAUSE_MICROSECONDS_A_PATH);
}

Watch *watch_new(json_t *description) {
    Watch *watch = g_new(Watch, 1);
    watch->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const char *uri = NULL;
    const json_t *number = NULL;
    json_object_foreach(description, uri, number) {
        const guint64 stamp = (guint64)json_integer_value(number);
        char *path = g_filename_from_uri(uri, NULL, NULL);
        if (path) g_hash_table_insert(watch->stamps, path, g_memdup2(&stamp, sizeof stamp));
    }
    pause_watch(watch);
    return watch;
}

void watch_free(Watch *watch) {
    if (!watch) return;
    g_hash_table_unref(watch->stamps);
    g_free(watch);
}

bool watch_covers(const Watch *watch, const char *identity) {
    return g_hash_table_contains(watch->stamps, identity);
}

gint64 watch_due_at(const Watch *watch) {
    return watch->due_at;
}

static gboolean has_changed(void *path, void *stamp, G_GNUC_UNUSED void *unused) {
    return file_stamp(path) != *(const guint64 *)stamp;
}

bool watch_sees_change(Watch *watch) {
    pause_watch(watch);
    return g_hash_table_find(watch->stamps, has_changed, NULL) != NULL;
}
