#include "analyzer/disk/nearby.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { FOLDERS_UP = 5 };

static bool holds(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

// `folder`, or else the alphabetically first of its subfolders and their include/, that holds `header`.
static char *find_around(const char *folder, const char *header) {
    if (holds(folder, header)) return g_strdup(folder);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    char *first = NULL;
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *candidate = g_build_filename(folder, name, NULL);
        if (!holds(candidate, header)) {
            g_free(candidate);
            candidate = g_build_filename(folder, name, "include", NULL);
        }
        if (holds(candidate, header) && (!first || strcmp(candidate, first) < 0)) {
            g_free(first);
            first = g_steal_pointer(&candidate);
        }
    }
    return first;
}

// Looks upward from the linted file, but not past its repository or into the likes of /tmp and /home/user.
char *find_nearby(const char *header, const char *linted_path) {
    g_autofree char *folder = g_canonicalize_filename(linted_path, NULL);
    for (int i = 0; i < FOLDERS_UP; i++) {
        char *parent = g_path_get_dirname(folder);
        g_free(folder);
        folder = parent;
        if (i > 0 && (!strchr(folder + 1, '/') || strcmp(folder, g_get_home_dir()) == 0)) return NULL;
        char *found = find_around(folder, header);
        g_autofree char *repository = g_build_filename(folder, ".git", NULL);
        if (found || g_file_test(repository, G_FILE_TEST_EXISTS)) return found;
    }
    return NULL;
}
