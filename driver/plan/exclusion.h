// A glob for paths, read as in .gitignore: one with no slash fits a name at any depth, any other starts from
// its folder, `**` stands for any number of folders, and a folder that fits takes all below it along.
#pragma once

#include <stdbool.h>

typedef struct Exclusion Exclusion;

Exclusion *exclusion_new(const char *folder, const char *glob);
void exclusion_free(Exclusion *exclusion);

// `path` is absolute and resolved.
bool exclusion_matches(const Exclusion *exclusion, const char *path);
