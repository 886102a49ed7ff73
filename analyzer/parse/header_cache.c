// An entry is a manifest, named by a hash of all that went in, and a precompiled header with a name that is
// never used twice. The manifest is written last and atomically, with the size and time of the header and a
// snapshot of its inputs. So readers need no lock, and a changed, damaged or deleted file only causes a
// rebuild.
#include "analyzer/parse/header_cache.h"

#include "analyzer/disk/snapshot.h"
#include "analyzer/parse/embedded_headers.h"
#include "analyzer/parse/errors.h"
#include "analyzer/parse/invocation.h"
#include "analyzer/parse/overlay.h"
#include "analyzer/parse/prefix_blame.h"
#include "analyzer/parse/search_path.h"
#include "analyzer/parse/sought.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// The header's file name, empty when these inputs can't be precompiled; its stamp; a snapshot; the embedded
// inputs; the names sought; the sound length of a prefix that was refused.
#define MANIFEST_TYPE "(s(xx)" SNAPSHOT_TYPE "aayaayt)"
#define FORMAT_VERSION "3"

// A file's time comes from a clock that lags by up to a tick.
enum { CLOCK_TICK_MICROSECONDS = 10000 };

typedef struct {
    const Dialect *dialect;
    const Precompiled *base;
    const char *prefix;
    char *folder, *key, *manifest;
    guint64 sound_length; // From the manifest.
} Entry;

typedef enum { ENTRY_STALE, ENTRY_UNUSABLE, ENTRY_READY } EntryState;

static void hash_text(GChecksum *checksum, const char *text) {
    g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void hash_forwarder(G_GNUC_UNUSED void *path, void *text, void *checksum) {
    g_checksum_update(checksum, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text));
}

static char *entry_key(const Entry *entry) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    g_autofree char *clang_version = take_clang_string(clang_getClangVersion());
    hash_text(checksum, FORMAT_VERSION);
    hash_text(checksum, clang_version);
    hash_text(checksum, embedded_headers_digest);
    const Dialect *dialect = entry->dialect;
    for (guint i = 0; i < dialect->language->len; i++) hash_text(checksum, dialect->language->pdata[i]);
    if (entry->base) {
        hash_text(checksum, entry->base->path);
        hash_text(checksum, entry->prefix);
        for (guint i = 1; i < dialect->project->len; i += 2) {
            g_autofree char *folder = realpath(dialect->project->pdata[i], NULL);
            hash_text(checksum, dialect->project->pdata[i - 1]);
            hash_text(checksum, folder ? folder : dialect->project->pdata[i]);
        }
        g_hash_table_foreach(dialect->forwarders, hash_forwarder, checksum);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

typedef struct {
    gint64 size, nanoseconds;
} Stamp;

// All zero for a file that isn't on disk.
static Stamp stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (Stamp){0};
    return (Stamp){status.st_size,
                   (status.st_mtim.tv_sec * G_GINT64_CONSTANT(1000000000)) + status.st_mtim.tv_nsec};
}

static bool is_unchanged(const char *path, Stamp recorded) {
    Stamp now = stamp_of(path);
    return now.size == recorded.size && now.nanoseconds == recorded.nanoseconds;
}

// Fills in the path, even of a stale header, and the inputs.
static EntryState read_manifest(Entry *entry, Precompiled *header) {
    g_clear_pointer(&header->path, g_free);
    g_ptr_array_set_size(header->inputs, 0);
    g_clear_pointer(&header->sought, g_strfreev);
    char *bytes = NULL;
    size_t length = 0;
    if (!g_file_get_contents(entry->manifest, &bytes, &length, NULL)) return ENTRY_STALE;
    g_autoptr(GVariant) manifest = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(MANIFEST_TYPE), bytes, length, FALSE, g_free, bytes));

    const char *name = NULL;
    Stamp stamp;
    g_autoptr(GVariant) snapshot = NULL;
    g_autofree const char **embedded = NULL;
    g_variant_get(manifest, "(&s(xx)@" SNAPSHOT_TYPE "^a&ay^aayt)", &name, &stamp.size, &stamp.nanoseconds,
                  &snapshot, &embedded, &header->sought, &entry->sound_length);
    if (*name) {
        if (!g_str_has_prefix(name, entry->key) || strchr(name, '/')) return ENTRY_STALE;
        header->path = g_build_filename(entry->folder, name, NULL);
        if (!stamp.size || !is_unchanged(header->path, stamp)) return ENTRY_STALE;
    }
    // Every header starts from an embedded file, so a manifest with none is damaged.
    if (!*embedded || !g_str_has_prefix(*embedded, EMBEDDED_ROOT) ||
        !snapshot_holds(snapshot, header->inputs))
        return ENTRY_STALE;
    for (const char **path = embedded; *path; path++) g_ptr_array_add(header->inputs, g_strdup(*path));
    return header->path ? ENTRY_READY : ENTRY_UNUSABLE;
}

// What a header was built from. The arrays are of char *.
typedef struct {
    GPtrArray *inputs, *sought;
    gint64 started_at;
    guint64 sound_length;
} Origin;

static void write_manifest(const Entry *entry, const char *header_path, const Origin *origin) {
    g_autoptr(GPtrArray) on_disk = g_ptr_array_new();
    g_autoptr(GPtrArray) embedded = g_ptr_array_new();
    for (guint i = 0; i < origin->inputs->len; i++)
        g_ptr_array_add(g_str_has_prefix(origin->inputs->pdata[i], EMBEDDED_ROOT) ? embedded : on_disk,
                        origin->inputs->pdata[i]);
    g_autoptr(GPtrArray) folders = search_path_folders(entry->dialect, entry->base != NULL);
    g_autoptr(GVariant) snapshot = snapshot_take(
        &(DiskUse){on_disk, origin->sought, folders, entry->dialect->toolkit_headers, origin->started_at});
    if (!snapshot) return;
    g_autoptr(GHashTable) distinct = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < origin->sought->len; i++) g_hash_table_add(distinct, origin->sought->pdata[i]);
    g_autofree char **sought = (char **)g_hash_table_get_keys_as_array(distinct, NULL);
    g_ptr_array_add(embedded, NULL);
    g_autofree char *name = header_path ? g_path_get_basename(header_path) : g_strdup("");
    Stamp stamp = header_path ? stamp_of(header_path) : (Stamp){0};
    g_autoptr(GVariant) manifest = g_variant_ref_sink(
        g_variant_new("(s(xx)@" SNAPSHOT_TYPE "^aay^aayt)", name, stamp.size, stamp.nanoseconds, snapshot,
                      embedded->pdata, sought, origin->sound_length));
    g_file_set_contents_full(entry->manifest, g_variant_get_data(manifest),
                             (gssize)g_variant_get_size(manifest),
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600, NULL);
}

// A system header may reach into the project's folders, and the project's functions must keep their bodies.
static bool reads_project_header(const Dialect *dialect, const GPtrArray *inputs) {
    for (guint i = 1; i < dialect->project->len; i += 2) {
        const char *folder = dialect->project->pdata[i];
        g_autofree char *start = g_strconcat(folder, g_str_has_suffix(folder, "/") ? "" : "/", NULL);
        for (guint j = 0; j < inputs->len; j++)
            if (g_str_has_prefix(inputs->pdata[j], start) && !g_str_has_prefix(start, EMBEDDED_ROOT) &&
                !dialect_is_system_path(dialect, inputs->pdata[j]))
                return true;
    }
    return false;
}

// Clang doesn't replay errors on loading. The prelude always draws some, where the toolkit redeclares the C++
// library; one on top of it may mean that a system header needs the user's declarations before it.
static bool hides_error(const Entry *entry, const GArray *errors) {
    for (guint i = 0; i < errors->len; i++) {
        if (entry->base || g_array_index(errors, ParseError, i).kind != ERROR_IN_SYSTEM_HEADER) return true;
    }
    return false;
}

static void precompile(const Entry *entry, const char *header_path) {
    ParseRequest request = {.path = EMBEDDED_ROOT "/base.cu", .text = "", .for_cache = true};
    if (entry->base)
        request = (ParseRequest){.path = EMBEDDED_ROOT "/prefix.cu",
                                 .text = entry->prefix,
                                 .length = strlen(entry->prefix),
                                 .precompiled = entry->base->path,
                                 .with_project = true,
                                 .for_cache = true};
    const gint64 started_at = g_get_real_time() - CLOCK_TICK_MICROSECONDS;
    CXTranslationUnit translation = invoke_clang(entry->dialect, clang_createIndex(1, 0), &request);
    if (!translation) return;
    g_autoptr(GPtrArray) inputs = files_read(translation);
    g_autoptr(GPtrArray) sought = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) errors = errors_collect(translation);
    const Origin origin = {inputs, sought, started_at,
                           entry->base && errors->len ? prefix_first_blamed(translation, errors) : 0};
    if (!sought_names(translation, TEXTS_ON_DISK, sought) || hides_error(entry, errors) ||
        (entry->base && reads_project_header(entry->dialect, inputs)))
        write_manifest(entry, NULL, &origin);
    else if (clang_saveTranslationUnit(translation, header_path, CXSaveTranslationUnit_None) ==
             CXSaveError_None)
        write_manifest(entry, header_path, &origin);
}

// In a child process, since LLVM answers a full disk by ending the process; and its memory goes with it.
static void precompile_apart(const Entry *entry, const char *header_path) {
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        umask(0077);
        int nowhere = open("/dev/null", O_WRONLY);
        if (nowhere < 0 || dup2(nowhere, STDOUT_FILENO) < 0 || dup2(nowhere, STDERR_FILENO) < 0) _exit(1);
        precompile(entry, header_path);
        _exit(0);
    }
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
}

// The lock only saves work: files that start alike wait for one build.
static EntryState build_entry(Entry *entry, Precompiled *header) {
    g_autofree char *lock_path = g_strconcat(entry->manifest, ".lock", NULL);
    g_mkdir_with_parents(entry->folder, 0700);
    int lock = open(lock_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0) return ENTRY_UNUSABLE;
    flock(lock, LOCK_EX);
    EntryState state = read_manifest(entry, header);
    if (state == ENTRY_STALE) {
        if (header->path) g_unlink(header->path);
        g_autofree char *path = g_strdup_printf("%s/%s-%08x.pch", entry->folder, entry->key, g_random_int());
        precompile_apart(entry, path);
        state = read_manifest(entry, header);
        header->is_new = true;
        if (g_strcmp0(header->path, path) != 0 || state != ENTRY_READY) g_unlink(path);
    }
    g_unlink(lock_path);
    close(lock);
    return state;
}

// The cache is trimmed by time of access, which most file systems don't keep up themselves.
static void mark_used(const char *path) {
    utimensat(AT_FDCWD, path, (struct timespec[]){{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_OMIT}}, 0);
}

static bool was_read(const Precompiled *header, const char *name) {
    g_autofree char *ending = g_strconcat("/", name, NULL);
    for (guint i = 0; i < header->inputs->len; i++)
        if (g_str_has_suffix(header->inputs->pdata[i], ending)) return true;
    return false;
}

// The base is built without the project's folders, so that projects share it; but one of them may have its
// own math.h. Listing each folder is quicker than trying every name in it.
static bool is_shadowed(const Precompiled *base, const Dialect *dialect) {
    for (guint i = 1; i < dialect->project->len; i += 2) {
        const char *folder = dialect->project->pdata[i];
        g_autoptr(GDir) listing =
            g_str_equal(dialect->project->pdata[i - 1], "-I") ? g_dir_open(folder, 0, NULL) : NULL;
        g_autoptr(GHashTable) entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (const char *entry; listing && (entry = g_dir_read_name(listing));)
            g_hash_table_add(entries, g_strdup(entry));
        for (char **name = base->sought; *name; name++) {
            g_autofree char *first_part = g_strndup(*name, strcspn(*name, "/"));
            if (!g_hash_table_contains(entries, first_part)) continue;
            g_autofree char *path = g_build_filename(folder, *name, NULL);
            if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && was_read(base, *name) &&
                !search_path_forwards(dialect, *name))
                return true;
        }
    }
    return false;
}

Precompiled *header_cache_layer(const char *cache_dir, const Dialect *dialect, const Precompiled *base,
                                const char *prefix, size_t *sound_length) {
    g_autofree char *root = g_canonicalize_filename(cache_dir, NULL);
    g_autofree char *folder = g_build_filename(root, "headers", NULL);
    Entry entry = {.dialect = dialect, .base = base, .prefix = prefix, .folder = folder};
    g_autofree char *key = entry_key(&entry);
    g_autoptr(Precompiled) header = g_new0(Precompiled, 1);
    header->inputs = g_ptr_array_new_with_free_func(g_free);
    header->manifest = g_strdup_printf("%s/%s.manifest", folder, key);
    entry.key = key;
    entry.manifest = header->manifest;

    EntryState state = read_manifest(&entry, header);
    if (state == ENTRY_STALE) state = build_entry(&entry, header);
    mark_used(header->manifest);
    *sound_length = state == ENTRY_UNUSABLE ? entry.sound_length : 0;
    if (state != ENTRY_READY || overlay_covers_any(dialect->overlay, header->inputs)) return NULL;
    if (!base && is_shadowed(header, dialect)) return NULL;
    mark_used(header->path);
    return g_steal_pointer(&header);
}

Precompiled *header_cache_base(const char *cache_dir, const Dialect *dialect) {
    return header_cache_layer(cache_dir, dialect, NULL, NULL, &(size_t){0});
}

void header_cache_discard(const Precompiled *header) {
    g_unlink(header->manifest);
    g_unlink(header->path);
}

void precompiled_free(Precompiled *header) {
    if (!header) return;
    g_free(header->path);
    g_free(header->manifest);
    g_strfreev(header->sought);
    g_ptr_array_unref(header->inputs);
    g_free(header);
}
