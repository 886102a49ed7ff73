// A record of everything on disk that a job's answer rests on, to tell later whether it still holds.
//
// It has the files that were read, and the folders in which a new header could take the place of one of
// them or of a missing one. Of a folder only those entries count whose name is part of some header's path,
// so object files come and go unnoticed. Each file and folder has a stamp, made from what stat says, and a
// digest of its content, which decides when the stamp differs.
#pragma once

#include "driver/job.h"

// Files, folders, and the names that count in a folder. A file or folder is (stamp, path, digest).
#define SNAPSHOT_TYPE "(a(tayay)a(tayay)aay)"

// NULL if something changed while the job ran, so that its answer can't be trusted.
GVariant *snapshot_take(const Job *job);

// If the snapshot still holds, appends the paths of its files to `dependencies`.
bool snapshot_holds(GVariant *snapshot, GPtrArray *dependencies);

// Changes whenever the file does. Never 0.
guint64 file_stamp(const char *path);
