// The CUDA, C and C++ entries of a compile_commands.json.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path;           // Absolute.
    const char *identity; // As path_identity gives it.
    char *directory;
    GStrv argv;
    bool is_host; // Not compiled as CUDA.
} DatabaseEntry;

typedef struct {
    char *path;
    GPtrArray *entries; // Of DatabaseEntry *, in the file's order; for each source the first, or the first
                        // that is CUDA.
    GHashTable *by_identity;
    bool has_other_suffixes; // Than .cu, among the CUDA entries.
} Database;

// For both, `path` is the file or the folder that holds it.
char *database_file(const char *path);
Database *database_load(const char *path, GError **error);
void database_free(Database *database);

// The database that serves files in `folder`: in it, a folder above it, or the build/ of either; else the
// newest in a build tree below one of these, up to `root`. Or NULL.
char *database_find(const char *folder, const char *root);

// The file's own entry; or else that of the nearest file, which for a CUDA file must be one too; or NULL.
const DatabaseEntry *database_entry_for(const Database *database, const char *identity);
