#include "driver/flags/kept_database.h"

#include "analyzer/disk/snapshot.h"
#include "driver/files.h"

static Database *kept;
static guint64 kept_stamp;
static const char *last_taken; // Interned.

static bool is_kept(const char *file) {
    return kept && g_str_equal(kept->path, file) && file_stamp(file) == kept_stamp;
}

Database *kept_database_take(const char *path, GError **error) {
    g_autofree char *file = database_file(path);
    files_note_use(file);
    Database *database = is_kept(file) ? g_steal_pointer(&kept) : database_load(file, error);
    if (database) last_taken = g_intern_string(file);
    return database;
}

const char *kept_database_last_taken(void) {
    return last_taken;
}

void kept_database_prepare(const char *path) {
    if (is_kept(path)) return;
    kept_database_forget();
    kept_stamp = file_settled_stamp(path);
    if (kept_stamp) kept = database_load(path, NULL);
}

void kept_database_forget(void) {
    g_clear_pointer(&kept, database_free);
}
