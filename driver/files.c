#include "driver/files.h"

#include "driver/error.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool is_cuda_source(const char *path) {
    return g_str_has_suffix(path, ".cu");
}

bool is_cuda_header(const char *path) {
    return g_str_has_suffix(path, ".cuh");
}

bool is_header(const char *path) {
    static const char *const suffixes[] = {".cuh", ".h", ".hh", ".hpp", ".hxx", ".inl", ".inc", ".tpp", NULL};
    const char *suffix = strrchr(path, '.');
    return suffix && g_strv_contains(suffixes, suffix);
}

char *path_absolute(const char *directory, const char *path) {
    return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(directory, path, NULL);
}

const char *path_identity(const char *path) {
    g_autofree char *real = realpath(path, NULL);
    if (!real) real = g_canonicalize_filename(path, NULL);
    return g_intern_string(real);
}

char *path_in_real_folder(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    return g_build_filename(path_identity(folder), name, NULL);
}

const char *path_below(const char *folder, const char *path) {
    size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);
    return strncmp(folder, path, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

char *path_relative(const char *folder, const char *path) {
    GString *way = g_string_new(NULL);
    g_autofree char *ancestor = g_strdup(folder);
    while (*ancestor && !path_below(ancestor, path)) {
        g_string_append(way, "../");
        *strrchr(ancestor, '/') = '\0';
    }
    return g_string_free(g_string_append(way, path_below(ancestor, path)), false);
}

unsigned path_distance(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    unsigned distance = 0;
    for (; *a; a++) distance += *a == '/';
    for (; *b; b++) distance += *b == '/';
    return distance;
}

char *find_upwards(const char *folder, const char *const *names) {
    g_autofree char *ancestor = g_strdup(folder);
    for (;;) {
        for (const char *const *name = names; *name; name++) {
            g_autofree char *path = g_build_filename("/", ancestor, *name, NULL);
            if (g_file_test(path, G_FILE_TEST_EXISTS)) return g_steal_pointer(&path);
        }
        char *slash = strrchr(ancestor, '/');
        if (!slash) return NULL;
        *slash = '\0';
    }
}

int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *list_folder(const char *folder, GError **error) {
    g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
    if (!dir) return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(dir));) g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

const char *skip_byte_order_mark(const char *text) {
    return g_str_has_prefix(text, "\xEF\xBB\xBF") ? text + 3 : text;
}

json_t *read_json(const char *path, GError **error) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error)) return NULL;
    json_error_t problem;
    json_t *json = json_loads(skip_byte_order_mark(text), 0, &problem);
    if (!json) fail(error, "%s:%d: not valid JSON: %s", path, problem.line, problem.text);
    return json;
}

bool write_atomically(const char *path, const char *text, size_t length, bool durable, GError **error) {
    const char *target = path_identity(path);
    struct stat old;
    bool exists = stat(target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) return fail(error, "it is not a regular file");

    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    GFileSetContentsFlags flags = G_FILE_SET_CONTENTS_CONSISTENT;
    flags |= durable ? G_FILE_SET_CONTENTS_DURABLE : G_FILE_SET_CONTENTS_ONLY_EXISTING;
    bool written = g_file_set_contents_full(target, text, (gssize)length, flags, exists ? 0600 : 0666, error);
    if (written && exists) {
        // Only root may give a file away; anyone else's copy is their own, as with any editor.
        bool owned = chown(target, old.st_uid, old.st_gid) == 0 || errno == EPERM;
        if (!owned || chmod(target, old.st_mode & ALLPERMS) != 0)
            written = fail(error, "its permissions were not kept: %s", g_strerror(errno));
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return written;
}

gint64 file_changed_at(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    return (status.st_ctim.tv_sec * G_USEC_PER_SEC) + (status.st_ctim.tv_nsec / 1000);
}
