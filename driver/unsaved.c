#include "driver/unsaved.h"

#include "driver/files.h"

#include <string.h>

static GHashTable *texts; // By path_identity; NULL while there are none.

void unsaved_set(const char *path, SourceText *text) {
    if (!texts) texts = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)source_text_free);
    g_hash_table_insert(texts, (char *)path_identity(path), text);
}

static gboolean ends_with(void *identity, G_GNUC_UNUSED void *text, void *name) {
    return g_str_has_suffix(identity, name);
}

const SourceText *unsaved_text(const char *path) {
    if (!texts) return NULL;
    // Resolving each of a project's files and headers would take longer than linting a small one.
    const char *name = strrchr(path, '/');
    if (name && !g_hash_table_find(texts, ends_with, (char *)name) &&
        !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return NULL;
    return g_hash_table_lookup(texts, path_identity(path));
}

bool unsaved_exists(void) {
    return texts != NULL;
}

void unsaved_foreach(GHFunc visit, void *data) {
    if (texts) g_hash_table_foreach(texts, visit, data);
}
