// The CUDA entries of a compile_commands.json.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path;           // Absolute.
    const char *identity; // As path_identity gives it.
    char *directory;
    GStrv argv;
} DatabaseEntry;

typedef struct {
    char *path;
    GPtrArray *entries; // Of DatabaseEntry *, in the file's order; the first for each source.
    GHashTable *by_identity;
    bool has_other_suffixes; // Than .cu.
} Database;

// `path` is the file or the folder that holds it.
Database *database_load(const char *path, GError **error);
void database_free(Database *database);

// The database that serves files in `folder`: in it, a folder above it, or the build/ of either. Or NULL.
char *database_find(const char *folder);

// The file's own entry; or else that of the nearest file; or NULL if there is no CUDA entry at all.
const DatabaseEntry *database_entry_for(const Database *database, const char *identity);
