#include "analyzer/parse/overlay.h"

#include <sys/stat.h>

GHashTable *overlay_deserialize(GBytes *serialized) {
    GHashTable *overlay =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autoptr(GVariant) files =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(OVERLAY_TYPE), serialized, false));
    for (size_t i = 0; i < g_variant_n_children(files); i++) {
        char *path = NULL;
        g_autoptr(GVariant) text = NULL;
        g_variant_get_child(files, i, "(^ay@ay)", &path, &text);
        g_hash_table_insert(overlay, path, g_variant_get_data_as_bytes(text));
    }
    return overlay;
}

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
