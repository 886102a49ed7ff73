#include "driver/link/index.h"

#include "analyzer/disk/snapshot.h"
#include "driver/cache/entry.h"
#include "driver/files.h"
#include "driver/link/outline.h"
#include "driver/sources.h"
#include "driver/unsaved.h"

// A file's path, stamp, size and outline.
#define ROW_TYPE "(aytt" OUTLINE_TYPE ")"

// A file that is written twice within one tick of the file system's clock keeps its stamp.
enum { SETTLING_SECONDS = 2 };

struct Index {
    char *path;         // NULL without a cache.
    GHashTable *stored; // From a file's path to its row.
    GPtrArray *rows;
    bool has_changed;
};

Index *index_open(const CacheFolder *cache, const char *project) {
    Index *index = g_new(Index, 1);
    *index = (Index){
        .stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref),
        .rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref)};
    if (!cache) return index;
    g_autofree char *key =
        g_strdup_printf("outlines %" G_GUINT64_FORMAT " %s", file_stamp("/proc/self/exe"), project);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    index->path = g_strdup_printf("%s/%s.names", cache->results, name);
    g_autoptr(GBytes) body = cache_entry_read(index->path);
    if (!body) return index;
    g_autoptr(GVariant) rows =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE("a" ROW_TYPE), body, false));
    for (size_t i = 0; i < g_variant_n_children(rows); i++) {
        GVariant *row = g_variant_get_child_value(rows, i);
        char *path = NULL;
        g_variant_get_child(row, 0, "^ay", &path);
        g_hash_table_insert(index->stored, path, row);
    }
    return index;
}

void index_free(Index *index) {
    g_free(index->path);
    g_hash_table_unref(index->stored);
    g_ptr_array_unref(index->rows);
    g_free(index);
}

static GVariant *scan_row(Index *index, const char *path, guint64 stamp, bool is_unsaved) {
    const bool has_settled =
        !is_unsaved && g_get_real_time() - file_changed_at(path) > (gint64)SETTLING_SECONDS * G_USEC_PER_SEC;
    index->has_changed |= has_settled;
    g_autoptr(SourceText) text = source_text_read(path, NULL);
    g_autoptr(GVariant) outline = outline_scan(text ? skip_byte_order_mark(text->bytes) : "");
    return g_variant_ref_sink(g_variant_new("(^aytt@" OUTLINE_TYPE ")", path, has_settled ? stamp : 0,
                                            (guint64)(text ? text->length : 0), outline));
}

GVariant *index_outline(Index *index, const char *path, size_t *bytes) {
    files_note_use(path);
    const guint64 stamp = file_stamp(path);
    GVariant *row = g_hash_table_lookup(index->stored, path);
    guint64 stored_stamp = 0, size = 0;
    if (row) g_variant_get_child(row, 1, "t", &stored_stamp);
    const bool is_unsaved = unsaved_text(path) != NULL;
    row =
        stored_stamp == stamp && !is_unsaved ? g_variant_ref(row) : scan_row(index, path, stamp, is_unsaved);
    g_ptr_array_add(index->rows, row);
    g_variant_get_child(row, 2, "t", &size);
    *bytes = size;
    return g_variant_get_child_value(row, 3);
}

void index_store(Index *index) {
    if (!index->path || !index->has_changed) return;
    g_autoptr(GVariant) rows = g_variant_ref_sink(
        g_variant_new_array(G_VARIANT_TYPE(ROW_TYPE), (GVariant **)index->rows->pdata, index->rows->len));
    g_autoptr(GBytes) body = g_variant_get_data_as_bytes(rows);
    cache_entry_write(index->path, body);
}
