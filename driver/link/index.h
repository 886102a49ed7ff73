// The outlines of a project's files, kept in the cache so that only an edited file is read again.
#pragma once

#include "driver/cache/folder.h"

typedef struct Index Index;

// `cache` may be NULL. `project` is any name for the set of files.
Index *index_open(const CacheFolder *cache, const char *project);
void index_free(Index *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Index, index_free)

// Of OUTLINE_TYPE; an empty one for a file that can't be read.
GVariant *index_outline(Index *index, const char *path, size_t *bytes);

// Keeps the outlines that were asked for, if any of them is new.
void index_store(Index *index);
