#include "driver/files.h"

#include "driver/error.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

bool is_cuda_source(const char *path) {
    return g_str_has_suffix(path, ".cu");
}

bool is_cuda_header(const char *path) {
    return g_str_has_suffix(path, ".cuh");
}

bool is_host_source(const char *path) {
    static const char *const suffixes[] = {".c", ".cc", ".cpp", ".cxx", ".C", ".c++", NULL};
    const char *suffix = strrchr(path, '.');
    return suffix && g_strv_contains(suffixes, suffix);
}

bool is_python_source(const char *path) {
    const char *suffix = strrchr(path, '.');
    return suffix && g_ascii_strcasecmp(suffix, ".py") == 0;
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

static GHashTable *used_paths;

void files_record_uses(GHashTable *paths) {
    used_paths = paths;
}

void files_note_use(const char *path) {
    if (used_paths && !g_hash_table_contains(used_paths, path))
        g_hash_table_insert(used_paths, g_strdup(path), GINT_TO_POINTER(access(path, F_OK) == 0));
}

char *find_upwards(const char *folder, const char *const *names) {
    g_autofree char *ancestor = g_strdup(folder);
    for (;;) {
        for (const char *const *name = names; *name; name++) {
            g_autofree char *path = g_build_filename("/", ancestor, *name, NULL);
            if (g_file_test(path, G_FILE_TEST_EXISTS)) return g_steal_pointer(&path);
            files_note_use(path);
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
    files_note_use(folder);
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
    files_note_use(path);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error)) return NULL;
    json_error_t problem;
    json_t *json = json_loads(skip_byte_order_mark(text), 0, &problem);
    if (!json) fail(error, "%s:%d: not valid JSON: %s", path, problem.line, problem.text);
    return json;
}

// Where a write to `path` lands, even if the last link leads to no file yet.
static char *behind_links(const char *path) {
    enum { MOST_LINKS = 40 }; // As in Linux, which then reports the loop.
    char *end = g_strdup(path);
    for (int links = 0; links < MOST_LINKS; links++) {
        g_autofree char *target = g_file_read_link(end, NULL);
        if (!target) break;
        g_autofree char *folder = g_path_get_dirname(end);
        g_free(end);
        end = path_absolute(folder, target);
    }
    return end;
}

static bool may_replace(const char *path, const struct stat *old, GError **error) {
    if (!S_ISREG(old->st_mode)) return fail(error, "it is not a regular file");
    if (!(old->st_mode & S_IWUSR)) return fail(error, "it is read-only");
    if (access(path, W_OK) != 0) return fail(error, "%s", g_strerror(errno));
    // Only a write in place keeps them, and that can be cut short.
    if (old->st_nlink > 1) return fail(error, "it has other hard links, which would keep the old text");
    return true;
}

// An access list is one of the extended attributes.
static bool copy_attributes(const char *path, int fd, GError **error) {
    g_autofree char *names = g_malloc(XATTR_LIST_MAX);
    g_autofree char *value = g_malloc(XATTR_SIZE_MAX), *present = g_malloc(XATTR_SIZE_MAX);
    const ssize_t length = listxattr(path, names, XATTR_LIST_MAX);
    if (length < 0)
        return errno == ENOTSUP || fail(error, "its attributes can't be read: %s", g_strerror(errno));
    // A new file inherits its folder's default list, which the old one may not have.
    if (fremovexattr(fd, "system.posix_acl_access") != 0 && errno != ENODATA && errno != ENOTSUP)
        return fail(error, "its access list can't be kept: %s", g_strerror(errno));
    for (const char *name = names; name < names + length; name += strlen(name) + 1) {
        const ssize_t size = getxattr(path, name, value, XATTR_SIZE_MAX);
        // A security label is usually right already, and may be closed to change.
        if (size >= 0 && fgetxattr(fd, name, present, XATTR_SIZE_MAX) == size &&
            memcmp(value, present, (size_t)size) == 0)
            continue;
        if (size < 0 || fsetxattr(fd, name, value, (size_t)size, 0) != 0)
            return fail(error, "its attribute %s can't be kept: %s", name, g_strerror(errno));
    }
    return true;
}

// The mode comes last, since each of the other steps may change it.
static bool copy_metadata(const char *path, const struct stat *old, int fd, GError **error) {
    if (fchown(fd, old->st_uid, old->st_gid) != 0)
        return fail(error, "its owner and group can't be kept: %s", g_strerror(errno));
    if (!copy_attributes(path, fd, error)) return false;
    struct stat copy;
    if (fchmod(fd, old->st_mode & ALLPERMS) != 0 || fstat(fd, &copy) != 0 || copy.st_mode != old->st_mode)
        return fail(error, "its mode can't be kept");
    return true;
}

// `old` is NULL for a new file. The rename is the only step that touches `path`.
static bool replace_by_copy(const char *path, const struct stat *old, const char *text, size_t length,
                            GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *copy = g_build_filename(folder, ".cudalint-XXXXXX", NULL);
    const int fd = g_mkstemp_full(copy, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
    if (fd < 0) return fail(error, "no file can be made in its folder: %s", g_strerror(errno));
    FILE *stream = fdopen(fd, "w");
    bool done = (stream && fwrite(text, 1, length, stream) == length && fflush(stream) == 0) ||
                fail(error, "%s", g_strerror(errno));
    done = done && (!old || copy_metadata(path, old, fd, error));
    done = done && ((fsync(fd) == 0 && rename(copy, path) == 0) || fail(error, "%s", g_strerror(errno)));
    if (!done) unlink(copy);
    if (stream) fclose(stream);
    return done;
}

bool write_user_file(const char *path, const char *text, size_t length, GError **error) {
    g_autofree char *target = behind_links(path);
    struct stat old;
    const bool exists = stat(target, &old) == 0;
    if (!exists && errno != ENOENT) return fail(error, "%s", g_strerror(errno));
    if (exists && !may_replace(target, &old, error)) return false;

    // Ctrl-C waits, so that it leaves no copy behind.
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const bool written = replace_by_copy(target, exists ? &old : NULL, text, length, error);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return written;
}

gint64 file_changed_at(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    return (status.st_ctim.tv_sec * G_USEC_PER_SEC) + (status.st_ctim.tv_nsec / 1000);
}
