// The cache folder: where it is, and keeping it under its size limit. It may hold other things, as when
// CUDALINT_CACHE_DIR is a home folder, so only cudalint's own two subfolders are ever emptied.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *root;
    char *results; // The driver's answers.
    char *headers; // The worker's precompiled headers.
    guint64 limit_bytes;
} CacheFolder;

// Touches nothing on disk. Fails if CUDALINT_CACHE_SIZE is not a size.
CacheFolder *cache_folder_new(GError **error);
void cache_folder_free(CacheFolder *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CacheFolder, cache_folder_free)

// These two say nothing when they fail: a cache that can't be written only costs time.
void cache_folder_create(const CacheFolder *cache);
void cache_folder_trim(const CacheFolder *cache);

bool cache_folder_clean(const CacheFolder *cache, guint64 *freed_bytes, GError **error);
