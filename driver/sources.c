#include "driver/sources.h"

#include "driver/error.h"
#include "driver/files.h"
#include "driver/unsaved.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct Sources {
    const char *current_folder;
    GHashTable *names;      // From path_identity to the name shown.
    GHashTable *identities; // The other way.
    GHashTable *resolved;   // From an absolute path, as a worker spells it, to the name shown.
    GHashTable *texts;      // From the name shown to SourceText.
};

static bool check_size(const GString *bytes, GError **error) {
    return bytes->len <= (size_t)SOURCE_LIMIT_MB << 20 ||
           fail(error, "it is larger than the limit of %d MB", SOURCE_LIMIT_MB);
}

static bool read_to_end(int fd, GString *bytes, GError **error) {
    char chunk[1 << 16];
    for (ssize_t count; (count = read(fd, chunk, sizeof chunk)) != 0;) {
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return fail(error, "%s", g_strerror(errno));
        g_string_append_len(bytes, chunk, count);
        if (!check_size(bytes, error)) return false;
    }
    return true;
}

static bool read_regular_file(const char *path, GString *bytes, GError **error) {
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); // A pipe with no writer would block the open.
    if (fd < 0) return fail(error, "%s", g_strerror(errno));
    struct stat status;
    bool done = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? read_to_end(fd, bytes, error)
                                                                   : fail(error, "it is not a regular file");
    close(fd);
    return done;
}

static bool check_is_text(const GString *bytes, GError **error) {
    if (g_str_has_prefix(bytes->str, "\xFF\xFE") || g_str_has_prefix(bytes->str, "\xFE\xFF"))
        return fail(error, "it is encoded as UTF-16 or UTF-32; save it as UTF-8");
    if (strlen(bytes->str) < bytes->len)
        return fail(error, "it holds NUL bytes, so it is a binary file or UTF-16, not source text");
    return true;
}

static bool read_file(const char *path, GString *bytes, GError **error) {
    files_note_use(path);
    const SourceText *unsaved = unsaved_text(path);
    if (!unsaved) return read_regular_file(path, bytes, error);
    g_string_append_len(bytes, unsaved->bytes, (gssize)unsaved->length);
    return check_size(bytes, error);
}

SourceText *source_text_read(const char *path, GError **error) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    bool done = path ? read_file(path, bytes, error) : read_to_end(STDIN_FILENO, bytes, error);
    if (!done || !check_is_text(bytes, error)) return NULL;
    size_t length = bytes->len;
    return source_text_new(g_string_free(g_steal_pointer(&bytes), false), length);
}

Sources *sources_new(void) {
    Sources *sources = g_new(Sources, 1);
    *sources = (Sources){
        .current_folder = path_identity("."),
        .names = g_hash_table_new(NULL, NULL),
        .identities = g_hash_table_new(NULL, NULL),
        .resolved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .texts = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)source_text_free),
    };
    return sources;
}

void sources_free(Sources *sources) {
    g_hash_table_unref(sources->names);
    g_hash_table_unref(sources->identities);
    g_hash_table_unref(sources->resolved);
    g_hash_table_unref(sources->texts);
    g_free(sources);
}

const char *sources_current_folder(const Sources *sources) {
    return sources->current_folder;
}

static const char *name_once(Sources *sources, const char *identity, const char *name) {
    if (!g_hash_table_contains(sources->names, identity))
        g_hash_table_insert(sources->names, (char *)identity, (char *)g_intern_string(name));
    char *shown = g_hash_table_lookup(sources->names, identity);
    if (!g_hash_table_contains(sources->identities, shown))
        g_hash_table_insert(sources->identities, shown, (char *)identity);
    return shown;
}

const char *sources_name(Sources *sources, const char *path) {
    const char *identity = path_identity(path);
    const char *below = path_below(sources->current_folder, identity);
    return name_once(sources, identity, below ? below : identity);
}

const char *sources_name_from(Sources *sources, const char *directory, const char *path) {
    g_autofree char *absolute = path_absolute(directory, path);
    const char *name = g_hash_table_lookup(sources->resolved, absolute);
    if (name) return name;
    name = sources_name(sources, absolute);
    g_hash_table_insert(sources->resolved, g_steal_pointer(&absolute), (char *)name);
    return name;
}

const char *sources_identity(const Sources *sources, const char *name) {
    return g_hash_table_lookup(sources->identities, name);
}

const char *sources_adopt_name(Sources *sources, const char *spelling) {
    const char *name = name_once(sources, path_identity(spelling), spelling);
    // A name that isn't UTF-8 comes back from a worker's JSON repaired.
    if (!g_utf8_validate(path_identity(spelling), -1, NULL)) {
        g_autofree char *repaired = g_utf8_make_valid(path_identity(spelling), -1);
        name_once(sources, g_intern_string(repaired), name);
    }
    return name;
}

char *sources_shorten_paths(const Sources *sources, const char *text) {
    GString *shorter = g_string_new(NULL);
    for (const char *at = text; *at;) {
        bool opens_path = at == text || strchr(" '\"(", at[-1]);
        const char *below = opens_path ? path_below(sources->current_folder, at) : NULL;
        if (below)
            at = below;
        else
            g_string_append_c(shorter, *at++);
    }
    return g_string_free(shorter, false);
}

const SourceText *sources_text(Sources *sources, const char *name, GError **error) {
    if (name && !g_hash_table_contains(sources->texts, name))
        sources_set_text(sources, name, source_text_read(name, error));
    return g_hash_table_lookup(sources->texts, name);
}

void sources_set_text(Sources *sources, const char *name, SourceText *text) {
    g_hash_table_insert(sources->texts, (char *)name, text);
}
