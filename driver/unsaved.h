// The texts that an editor holds in place of files. They stand for those files wherever this process or its
// workers read them. The command line has none.
#pragma once

#include "driver/source_text.h"

// Takes ownership of `text`.
void unsaved_set(const char *path, SourceText *text);

// NULL if the file is as on disk.
const SourceText *unsaved_text(const char *path);

bool unsaved_exists(void);

// Calls `visit` with each path_identity, its SourceText and `data`.
void unsaved_foreach(GHFunc visit, void *data);
