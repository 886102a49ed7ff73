#include "analyzer/parse/overlay.h"

#include <sys/stat.h>

static gboolean is_same_file(void *path, G_GNUC_UNUSED void *text, void *wanted) {
    const struct stat *other = wanted;
    struct stat status;
    return stat(path, &status) == 0 && status.st_dev == other->st_dev && status.st_ino == other->st_ino;
}

GBytes *overlay_text(GHashTable *overlay, const char *path) {
    if (!overlay || g_hash_table_size(overlay) == 0) return NULL;
    GBytes *text = g_hash_table_lookup(overlay, path);
    struct stat status;
    return text || stat(path, &status) != 0 ? text : g_hash_table_find(overlay, is_same_file, &status);
}

bool overlay_covers_any(GHashTable *overlay, const GPtrArray *paths) {
    for (guint i = 0; i < paths->len; i++)
        if (overlay_text(overlay, paths->pdata[i])) return true;
    return false;
}
