// A project's own folders, as the place to find a header that no flag leads to. A tree is listed when it is
// first asked about, and once in a process.
#pragma once

#include <glib.h>
#include <stdbool.h>

// A hidden folder, a link, a build tree, or a store of packages.
bool folder_holds_no_sources(const char *folder);

// Of char *, absolute, in no order: the files below `root` whose names `fits` accepts. The caller frees it.
GPtrArray *tree_files(const char *root, bool (*fits)(const char *name));

// Of char *, absolute and sorted: the files below `root` that `#include "name"` would find under some -I.
const GPtrArray *tree_headers_fitting(const char *root, const char *name);

// The same for the templates from which a build would make that header, as config.h.in is for config.h. The
// caller frees the array, but not the paths.
GPtrArray *tree_templates_of(const char *root, const char *name);

// The folder to give to -I for one of them.
char *tree_include_folder(const char *path, const char *name);

// Of the `paths` that fit `name`, the one that a usual layout gives the linted file: take the nearest folder
// above the file that has any below it, and the header is in that folder itself or in its include/. NULL if
// it is not.
const char *tree_header_by_layout(const GPtrArray *paths, const char *name, const char *linted_path);

// Changes whenever the headers or templates that fit one of `names` do. It ends with NULL.
char *tree_digest(const char *root, const char *const *names);
