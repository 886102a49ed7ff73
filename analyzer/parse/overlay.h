// Texts that are read in place of files on disk, under whatever path a file is reached.
#pragma once

#include <glib.h>
#include <stdbool.h>

// An overlay is a GHashTable from an absolute path to its GBytes, or NULL for none.

// NULL if the file is to be read from disk. The overlay owns the text.
GBytes *overlay_text(GHashTable *overlay, const char *path);

// `paths` is of char *.
bool overlay_covers_any(GHashTable *overlay, const GPtrArray *paths);
