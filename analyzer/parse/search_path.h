// The folders in which headers are sought, in nvcc's order, and which of them hold system headers.
#pragma once

#include "analyzer/parse/dialect.h"

// Each is of char *: the folders of -iquote, -I, -isystem and -idirafter.
typedef struct {
    GPtrArray *quoted, *angled, *system, *after;
} SearchPath;

SearchPath search_path_new(void);
void search_path_clear(SearchPath *search);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SearchPath, search_path_clear)

// Adds the toolkit's folders and the environment's to the user's. Returns the folder of the toolkit headers
// that will be read, or NULL for the built-in ones.
const char *search_path_complete(SearchPath *search, const Toolkit *toolkit, SourceKind kind);

// Adds clang's flags for the folders to `dialect`.
void search_path_spell(const SearchPath *search, const char *linted_path, Dialect *dialect);

// Whether a library's header of this name comes before one of the project's.
bool search_path_forwards(const Dialect *dialect, const char *name);

// Of char *, absolute: every folder on disk that is searched, with or without the project's.
GPtrArray *search_path_folders(const Dialect *dialect, bool with_project);
