#include "analyzer/parse/project_headers.h"

#include "analyzer/disk/installed.h"
#include "analyzer/parse/embedded_headers.h"
#include "analyzer/parse/libraries.h"
#include "analyzer/parse/overlay.h"
#include "analyzer/parse/search_path.h"

#include <string.h>

static char *find_in_folder(const char *folder, const char *name) {
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    char *file = g_canonicalize_filename(name, path);
    if (!g_file_test(file, G_FILE_TEST_IS_REGULAR)) g_clear_pointer(&file, g_free);
    return file;
}

static char *find_by_flag(const GPtrArray *arguments, const char *flag, const char *name) {
    char *found = NULL;
    for (guint i = 0; !found && i + 1 < arguments->len; i++)
        if (strcmp(arguments->pdata[i], flag) == 0) found = find_in_folder(arguments->pdata[i + 1], name);
    return found;
}

char *project_header_find(const Dialect *dialect, const char *name, const char *beside) {
    char *found = beside ? find_in_folder(beside, name) : NULL;
    if (!found && beside) found = find_by_flag(dialect->project, "-iquote", name);
    if (found || search_path_forwards(dialect, name)) return found;
    found = find_by_flag(dialect->project, "-I", name);
    return found || !dialect->found ? found : g_strdup(g_hash_table_lookup(dialect->found->paths, name));
}

static GBytes *header_text(const Dialect *dialect, const char *path) {
    GBytes *overlaid = dialect->found ? g_hash_table_lookup(dialect->found->texts, path) : NULL;
    if (!overlaid) overlaid = overlay_text(dialect->overlay, path);
    if (overlaid) return g_bytes_ref(overlaid);
    char *text = NULL;
    size_t length = 0;
    return g_file_get_contents(path, &text, &length, NULL) ? g_bytes_new_take(text, length) : NULL;
}

const GArray *project_header_directives(const Dialect *dialect, const char *path) {
    GArray *directives = g_hash_table_lookup(dialect->scanned, path);
    if (directives) return directives;
    g_autoptr(GBytes) text = header_text(dialect, path);
    if (!text) return NULL;
    size_t length = 0;
    const char *bytes = g_bytes_get_data(text, &length);
    directives = directives_scan(bytes ? bytes : "", length);
    g_hash_table_insert(dialect->scanned, g_strdup(path), directives);
    return directives;
}

static void note_virtual(const char *word, size_t length, void *is_met) {
    static const char *const keywords[] = {"virtual", "override"};
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        *(bool *)is_met |= length == strlen(keywords[i]) && memcmp(word, keywords[i], length) == 0;
}

static bool may_bring_virtuals(GBytes *text, const GArray *directives) {
    size_t length = 0;
    const char *bytes = g_bytes_get_data(text, &length);
    bool has_keyword = false;
    words_scan(bytes, length, note_virtual, &has_keyword);
    if (has_keyword) return true;
    for (guint i = 0; i < directives->len; i++) {
        const Directive *directive = &g_array_index(directives, Directive, i);
        if (!g_str_has_prefix(directive->name, "include")) continue;
        g_autofree char *name = directive_header(directive);
        if (!name) return true;
    }
    return false;
}

static gboolean header_may_bring_virtuals(void *path, void *directives, void *dialect) {
    g_autoptr(GBytes) text = header_text(dialect, path);
    return !text || may_bring_virtuals(text, directives);
}

bool project_may_have_virtuals(const Dialect *dialect, GBytes *text) {
    size_t length = 0;
    const char *bytes = g_bytes_get_data(text, &length);
    g_autoptr(GArray) directives = directives_scan(bytes ? bytes : "", length);
    return may_bring_virtuals(text, directives) ||
           g_hash_table_find(dialect->scanned, header_may_bring_virtuals, (void *)dialect);
}

static bool is_embedded(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(EMBEDDED_ROOT, folder, name, NULL);
    for (unsigned i = 0; i < embedded_header_count; i++)
        if (g_str_equal(embedded_headers[i].Filename, path)) return true;
    return false;
}

bool has_stand_in(const char *name) {
    return is_embedded("stand-in", name);
}

bool library_has_header(const Dialect *dialect, const char *name) {
    // PyTorch's stand-ins serve better than its unbuilt sources. A project's copy of another library beats
    // its stand-in.
    const Library *library = library_of(name);
    const bool is_torch = strchr(name, '/') && (!library || library_is_pytorch(library));
    if (is_embedded("fallback", name) || (is_torch && has_stand_in(name)) ||
        (!dialect->toolkit_headers && is_embedded("toolkit", name)))
        return true;
    g_autofree char *path = find_by_flag(dialect->language, "-isystem", name);
    if (!path) path = find_by_flag(dialect->language, "-idirafter", name);
    return path || is_system_header(name);
}
