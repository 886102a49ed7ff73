// Paths, and whole-file reads and writes.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

bool is_cuda_source(const char *path);   // .cu
bool is_cuda_header(const char *path);   // .cuh
bool is_host_source(const char *path);   // .c, .cc, .cpp and the like
bool is_python_source(const char *path); // .py, in either case
bool is_header(const char *path);        // .cuh, .h, .hpp and the like

// `path` joined to `directory` unless it is absolute. ".." stays, since it may follow a link.
char *path_absolute(const char *directory, const char *path);

// One interned name for a file however it is reached, so that pointers compare. It need not exist.
const char *path_identity(const char *path);

// An absolute path whose folder is resolved. A link keeps its own name and folder, as it does for a compiler.
char *path_in_real_folder(const char *path);

// What follows `folder` in `path`, or NULL if `path` is not below it. Both are resolved already.
const char *path_below(const char *folder, const char *path);

// The way from `folder` to `path`, with ".." as needed. Both are resolved already.
char *path_relative(const char *folder, const char *path);

// How many folders lie between two files; 0 for neighbours.
unsigned path_distance(const char *a, const char *b);

// From now on, each path that is read, listed or looked for in vain is copied into `paths`, with whether it
// existed then.
void files_record_uses(GHashTable *paths);
void files_note_use(const char *path);

// The nearest FOLDER/NAME that exists, with FOLDER going up from `folder` and NAME one of `names`; or NULL.
char *find_upwards(const char *folder, const char *const *names);

// Orders a GPtrArray of char *.
int compare_names(const void *a, const void *b);

// The names in a folder, sorted.
GPtrArray *list_folder(const char *folder, GError **error);

const char *skip_byte_order_mark(const char *text);

// The error names the file, and the line if its text is at fault.
json_t *read_json(const char *path, GError **error);

// Writes all of `text` or none of it, even when killed. The file keeps its mode, owner, group, access list,
// extended attributes and links; where it can't, it is left alone and the error says why.
bool write_user_file(const char *path, const char *text, size_t length, GError **error);

// When the file or its name last changed, on the clock of g_get_real_time; 0 if it doesn't exist.
gint64 file_changed_at(const char *path);
