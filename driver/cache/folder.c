#include "driver/cache/folder.h"

#include "driver/error.h"
#include "driver/files.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Measuring a large cache would slow each edit down, so it is done at most once in a while.
enum { FILES_IN_LARGE_CACHE = 500, SECONDS_BETWEEN_LARGE_TRIMS = 60 };

// Backup tools skip a folder with this file; see https://bford.info/cachedir/.
static const char tag_name[] = "CACHEDIR.TAG";
static const char tag_text[] = "Signature: 8a477f597d28d172789f06886806bc55\n";

typedef struct {
    char *path;
    guint64 bytes;
    gint64 used_at; // In nanoseconds.
} CachedFile;

static bool parse_size(const char *text, guint64 *bytes, GError **error) {
    static const char units[] = "KMGT";
    char *unit = NULL;
    double size = g_ascii_strtod(text, &unit);
    const char *power = *unit ? strchr(units, g_ascii_toupper(*unit)) : NULL;
    if (power) {
        size *= (double)(1ULL << (10 * (power - units + 1)));
        unit += 1 + (unit[1] == 'i');
    }
    if (!g_ascii_isdigit(*text) || size > (double)G_MAXINT64 || (*unit && g_ascii_strcasecmp(unit, "B") != 0))
        return fail(error, "CUDALINT_CACHE_SIZE is '%s'; expected a size such as 500M or 2G", text);
    *bytes = (guint64)size;
    return true;
}

CacheFolder *cache_folder_new(GError **error) {
    const char *size = g_getenv("CUDALINT_CACHE_SIZE"), *chosen = g_getenv("CUDALINT_CACHE_DIR");
    guint64 limit_bytes = 0;
    if (!parse_size(size && *size ? size : "2G", &limit_bytes, error)) return NULL;
    g_autofree char *usual = g_build_filename(g_get_user_cache_dir(), "cudalint", NULL);
    char *root = path_absolute(path_identity("."), chosen && *chosen ? chosen : usual);
    CacheFolder *cache = g_new(CacheFolder, 1);
    *cache = (CacheFolder){root, g_build_filename(root, "lint-results", NULL),
                           g_build_filename(root, "precompiled-headers", NULL), limit_bytes};
    return cache;
}

void cache_folder_free(CacheFolder *cache) {
    if (!cache) return;
    g_free(cache->root);
    g_free(cache->results);
    g_free(cache->headers);
    g_free(cache);
}

static void clear_file(void *file) {
    g_free(((CachedFile *)file)->path);
}

static gint64 nanoseconds(struct timespec time) {
    return (time.tv_sec * 1000000000) + time.tv_nsec;
}

// Of CachedFile. With `folders`, those too, each after what it holds.
static GArray *list_files(const CacheFolder *cache, bool folders) {
    GArray *files = g_array_new(false, false, sizeof(CachedFile));
    g_array_set_clear_func(files, clear_file);
    char *const roots[] = {cache->results, cache->headers, NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!walk) return files;
    for (const FTSENT *entry; (entry = fts_read(walk));) {
        bool is_file = entry->fts_info == FTS_F;
        if (!is_file && !(folders && entry->fts_info == FTS_DP)) continue;
        const struct stat *status = entry->fts_statp;
        CachedFile file = {g_strdup(entry->fts_path), is_file ? (guint64)status->st_size : 0,
                           MAX(nanoseconds(status->st_mtim), nanoseconds(status->st_atim))};
        g_array_append_val(files, file);
    }
    fts_close(walk);
    return files;
}

static int compare_newest_first(const void *left, const void *right) {
    const CachedFile *a = left, *b = right;
    return (a->used_at < b->used_at) - (a->used_at > b->used_at);
}

// What an earlier version left open to others is closed too.
static bool make_private(const CacheFolder *cache, const char *folder) {
    struct stat status;
    if (g_mkdir_with_parents(folder, S_IRWXU) != 0 || stat(folder, &status) != 0 ||
        status.st_uid != geteuid())
        return false;
    if ((status.st_mode & (S_IRWXG | S_IRWXO)) == 0) return true;
    if (chmod(folder, status.st_mode & S_IRWXU) != 0) return false;
    g_autoptr(GArray) files = list_files(cache, true);
    for (guint i = 0; i < files->len; i++) {
        const char *path = g_array_index(files, CachedFile, i).path;
        if (path_below(folder, path) && stat(path, &status) == 0) chmod(path, status.st_mode & S_IRWXU);
    }
    return true;
}

// The root may be a home folder or /tmp, which stay as they are.
static void close_root_if_ours(const CacheFolder *cache, guint own_entries) {
    struct stat status;
    if (stat(cache->root, &status) != 0 || (status.st_mode & S_ISVTX) ||
        !(status.st_mode & (S_IRWXG | S_IRWXO)))
        return;
    g_autoptr(GPtrArray) entries = list_folder(cache->root, NULL);
    if (entries && entries->len == own_entries && status.st_uid == geteuid())
        chmod(cache->root, status.st_mode & S_IRWXU);
}

bool cache_folder_open(const CacheFolder *cache) {
    const char *const folders[] = {cache->results, cache->headers};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        if (!make_private(cache, folders[i])) return false;
        g_autofree char *tag = g_build_filename(folders[i], tag_name, NULL);
        if (!g_file_test(tag, G_FILE_TEST_EXISTS)) cache_write(tag, tag_text, strlen(tag_text));
    }
    close_root_if_ours(cache, G_N_ELEMENTS(folders));
    return true;
}

void cache_write(const char *path, const char *bytes, size_t length) {
    g_file_set_contents_full(path, bytes, (gssize)length,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             S_IRUSR | S_IWUSR, NULL);
}

void cache_folder_trim(const CacheFolder *cache) {
    g_autofree char *marker = g_build_filename(cache->results, "last-large-trim", NULL);
    if (ABS(g_get_real_time() - file_changed_at(marker)) <
        (gint64)SECONDS_BETWEEN_LARGE_TRIMS * G_USEC_PER_SEC)
        return;

    g_autoptr(GArray) files = list_files(cache, false);
    g_array_sort(files, compare_newest_first);
    guint64 room = cache->limit_bytes;
    for (guint i = 0; i < files->len; i++) {
        const CachedFile *file = &g_array_index(files, CachedFile, i);
        if (g_str_has_suffix(file->path, tag_name)) continue;
        if (file->bytes <= room)
            room -= file->bytes;
        else
            (void)remove(file->path);
    }
    if (files->len > FILES_IN_LARGE_CACHE) cache_write(marker, "", 0);
}

bool cache_folder_clean(const CacheFolder *cache, guint64 *freed_bytes, GError **error) {
    g_autoptr(GArray) files = list_files(cache, true);
    *freed_bytes = 0;
    for (guint i = 0; i < files->len; i++) {
        const CachedFile *file = &g_array_index(files, CachedFile, i);
        // Another run may be removing or adding files just now.
        if (remove(file->path) != 0 && errno != ENOENT && errno != ENOTEMPTY)
            return fail(error, "cannot remove %s: %s", file->path, g_strerror(errno));
        *freed_bytes += file->bytes;
    }
    return true;
}
