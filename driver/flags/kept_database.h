// The editor server reads a compile database once, and its forks inherit it. Otherwise a large one would cost
// more for each key than the lint.
#pragma once

#include "driver/flags/database.h"

// As database_load, but gives the one that was kept if that is of the same file, unchanged.
Database *kept_database_take(const char *path, GError **error);

// The last path for which that succeeded in this process, or NULL.
const char *kept_database_last_taken(void);

// Keeps the database at `path` in place of any other, if it can be read.
void kept_database_prepare(const char *path);

// For when its sources may have been made or moved, which its entries rest on too.
void kept_database_forget(void);
