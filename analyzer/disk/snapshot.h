// A record of everything on disk that a parse rests on, to tell later whether what came of it still holds.
//
// It has the files that were read, and the folders in which a new header could take the place of one of
// them or of a missing one. Of a folder only those entries count whose name is part of some header's path,
// so object files come and go unnoticed. Each file and folder has a stamp, made from what stat says, and a
// digest of its content, which decides when the stamp differs.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Files, folders, and the names that count in a folder. A file or folder is (stamp, path, digest).
#define SNAPSHOT_TYPE "(a(tayay)a(tayay)aay)"

// The arrays are of char *, and paths are absolute.
typedef struct {
    const GPtrArray *files;   // Those that were read.
    const GPtrArray *names;   // Of the headers that were sought, as spelled.
    const GPtrArray *folders; // Where they were sought, besides beside each file.
    const char *toolkit;      // A folder that holds the toolkit's headers, or NULL.
    gint64 started_at;        // Before the first read, on the clock of g_get_real_time.
} DiskUse;

// NULL if something changed since the parse started, so that what came of it can't be trusted.
GVariant *snapshot_take(const DiskUse *use);

// If the snapshot still holds, appends the paths of its files to `files`.
bool snapshot_holds(GVariant *snapshot, GPtrArray *files);

// Changes whenever the file does, even if its size and time are kept. Never 0.
guint64 file_stamp(const char *path);

// The same, but 0 for a file so fresh that it could change again and keep its stamp.
guint64 file_settled_stamp(const char *path);
