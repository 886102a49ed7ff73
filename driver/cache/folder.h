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

// Creates the folders, or closes them to other users, since they hold source text and -D values. False if
// they can't be made this user's alone; the run then does without them.
bool cache_folder_open(const CacheFolder *cache);

// These two say nothing when they fail: a cache that can't be written only costs time.
void cache_write(const char *path, const char *bytes, size_t length);
void cache_folder_trim(const CacheFolder *cache);

bool cache_folder_clean(const CacheFolder *cache, guint64 *freed_bytes, GError **error);
