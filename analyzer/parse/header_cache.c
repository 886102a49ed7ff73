// An entry is a manifest, named by a hash of all that went in, and a precompiled header with a name that is
// never used twice. The manifest is written last and atomically, with the size and time of the header and of
// each input. So readers need no lock, and a changed, damaged or deleted file only causes a rebuild.
#include "analyzer/parse/header_cache.h"

#include "analyzer/parse/embedded_headers.h"
#include "analyzer/parse/errors.h"
#include "analyzer/parse/invocation.h"
#include "analyzer/parse/overlay.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// The header's file name, empty when these inputs can't be precompiled; its stamp; each input and its stamp.
#define MANIFEST_TYPE "(s(xx)a(ay(xx)))"
#define FORMAT_VERSION "1"

typedef struct {
    const Dialect *dialect;
    const Precompiled *base;
    const char *prefix;
    char *folder, *key, *manifest;
} Entry;

typedef enum { ENTRY_STALE, ENTRY_UNUSABLE, ENTRY_READY } EntryState;

static void hash_text(GChecksum *checksum, const char *text) {
    g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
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
            g_autofree char *folder = g_canonicalize_filename(dialect->project->pdata[i], NULL);
            hash_text(checksum, folder);
        }
    }
    return g_strdup(g_checksum_get_string(checksum));
}

typedef struct {
    gint64 size, nanoseconds;
} Stamp;

// All zero for a file that isn't on disk, as the embedded headers aren't.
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
static EntryState read_manifest(const Entry *entry, Precompiled *header) {
    g_clear_pointer(&header->path, g_free);
    g_ptr_array_set_size(header->inputs, 0);
    char *bytes = NULL;
    size_t length = 0;
    if (!g_file_get_contents(entry->manifest, &bytes, &length, NULL)) return ENTRY_STALE;
    g_autoptr(GVariant) manifest = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(MANIFEST_TYPE), bytes, length, FALSE, g_free, bytes));

    const char *name = NULL, *input = NULL;
    Stamp stamp;
    g_autoptr(GVariantIter) inputs = NULL;
    g_variant_get(manifest, "(&s(xx)a(ay(xx)))", &name, &stamp.size, &stamp.nanoseconds, &inputs);
    if (*name) {
        if (!g_str_has_prefix(name, entry->key) || strchr(name, '/')) return ENTRY_STALE;
        header->path = g_build_filename(entry->folder, name, NULL);
        if (!stamp.size || !is_unchanged(header->path, stamp)) return ENTRY_STALE;
    }
    while (g_variant_iter_next(inputs, "(^&ay(xx))", &input, &stamp.size, &stamp.nanoseconds)) {
        if (!*input || !is_unchanged(input, stamp)) return ENTRY_STALE;
        g_ptr_array_add(header->inputs, g_strdup(input));
    }
    if (!header->inputs->len) return ENTRY_STALE;
    return header->path ? ENTRY_READY : ENTRY_UNUSABLE;
}

static void write_manifest(const Entry *entry, const char *header_path, const GPtrArray *inputs) {
    GVariantBuilder stamps;
    g_variant_builder_init(&stamps, G_VARIANT_TYPE("a(ay(xx))"));
    for (guint i = 0; i < inputs->len; i++) {
        Stamp stamp = stamp_of(inputs->pdata[i]);
        g_variant_builder_add(&stamps, "(^ay(xx))", inputs->pdata[i], stamp.size, stamp.nanoseconds);
    }
    g_autofree char *name = header_path ? g_path_get_basename(header_path) : g_strdup("");
    Stamp stamp = header_path ? stamp_of(header_path) : (Stamp){0};
    g_autoptr(GVariant) manifest =
        g_variant_ref_sink(g_variant_new(MANIFEST_TYPE, name, stamp.size, stamp.nanoseconds, &stamps));
    g_file_set_contents_full(entry->manifest, g_variant_get_data(manifest),
                             (gssize)g_variant_get_size(manifest),
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, NULL);
}

// A system header may reach into the project's folders, and the project's functions must keep their bodies.
static bool reads_project_header(const Dialect *dialect, const GPtrArray *inputs) {
    for (guint i = 1; i < dialect->project->len; i += 2) {
        const char *folder = dialect->project->pdata[i];
        g_autofree char *start = g_strconcat(folder, g_str_has_suffix(folder, "/") ? "" : "/", NULL);
        for (guint j = 0; j < inputs->len; j++)
            if (g_str_has_prefix(inputs->pdata[j], start) &&
                !dialect_is_system_path(dialect, inputs->pdata[j]))
                return true;
    }
    return false;
}

// Clang doesn't replay errors on loading. The prelude always draws some, where the toolkit redeclares the C++
// library; one on top of it may mean that a system header needs the user's declarations before it.
static bool hides_error(const Entry *entry, CXTranslationUnit translation) {
    g_autoptr(GArray) errors = errors_collect(translation);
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
    CXTranslationUnit translation = invoke_clang(entry->dialect, clang_createIndex(1, 0), &request);
    if (!translation) return;
    g_autoptr(GPtrArray) inputs = files_read(translation);
    if (hides_error(entry, translation) || (entry->base && reads_project_header(entry->dialect, inputs)))
        write_manifest(entry, NULL, inputs);
    else if (clang_saveTranslationUnit(translation, header_path, CXSaveTranslationUnit_None) ==
             CXSaveError_None)
        write_manifest(entry, header_path, inputs);
}

// In a child process, since LLVM answers a full disk by ending the process; and its memory goes with it.
static void precompile_apart(const Entry *entry, const char *header_path) {
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        int nowhere = open("/dev/null", O_WRONLY);
        if (nowhere < 0 || dup2(nowhere, STDOUT_FILENO) < 0 || dup2(nowhere, STDERR_FILENO) < 0) _exit(1);
        precompile(entry, header_path);
        _exit(0);
    }
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
}

// The lock only saves work: files that start alike wait for one build.
static EntryState build_entry(const Entry *entry, Precompiled *header) {
    g_autofree char *lock_path = g_strconcat(entry->manifest, ".lock", NULL);
    g_mkdir_with_parents(entry->folder, 0777);
    int lock = open(lock_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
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

Precompiled *header_cache_get(const char *cache_dir, const Dialect *dialect, const Precompiled *base,
                              const char *prefix) {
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
    if (state != ENTRY_READY || overlay_covers_any(dialect->overlay, header->inputs)) return NULL;
    mark_used(header->path);
    return g_steal_pointer(&header);
}

void header_cache_discard(const Precompiled *header) {
    g_unlink(header->manifest);
    g_unlink(header->path);
}

void precompiled_free(Precompiled *header) {
    if (!header) return;
    g_free(header->path);
    g_free(header->manifest);
    g_ptr_array_unref(header->inputs);
    g_free(header);
}
