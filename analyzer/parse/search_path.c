// A library that -I names is made a system folder, so that it is precompiled and not linted. But clang
// searches system folders last. Where a later folder of the project's has a header of the same name, a
// forwarder, which exists only in memory, keeps the library's place in the order.
#include "analyzer/parse/search_path.h"

#include "analyzer/disk/installed.h"
#include "analyzer/parse/embedded_headers.h"

#include <stdlib.h>
#include <string.h>

#define FORWARDERS EMBEDDED_ROOT "/forwarders"

enum { DEEPEST_SUBFOLDER = 8 };

static GPtrArray *new_list(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

SearchPath search_path_new(void) {
    return (SearchPath){new_list(), new_list(), new_list(), new_list()};
}

void search_path_clear(SearchPath *search) {
    g_ptr_array_unref(search->quoted);
    g_ptr_array_unref(search->angled);
    g_ptr_array_unref(search->system);
    g_ptr_array_unref(search->after);
}

// ".." may follow a link, so only the file system can resolve it.
static char *absolute_folder(const char *folder) {
    if (!strstr(folder, "..")) return g_canonicalize_filename(folder, NULL);
    char *resolved = realpath(folder, NULL);
    if (resolved) return resolved;
    g_autofree char *current = g_get_current_dir();
    return g_build_filename(g_path_is_absolute(folder) ? "/" : current, folder, NULL);
}

static const char *find_toolkit_headers(const GPtrArray *folders) {
    for (guint i = 0; i < folders->len; i++)
        if (toolkit_headers_version(folders->pdata[i])) return folders->pdata[i];
    return NULL;
}

// Clang reads these variables itself. Spelling them out tells the header cache of them.
static void add_from_variable(GPtrArray *folders, const char *variable) {
    const char *value = g_getenv(variable);
    g_auto(GStrv) listed = g_strsplit(value ? value : "", ":", -1);
    for (char **folder = listed; *folder; folder++)
        g_ptr_array_add(folders, g_strdup(**folder ? *folder : "."));
}

const char *search_path_complete(SearchPath *search, const Toolkit *toolkit, SourceKind kind) {
    const guint named_count = search->angled->len;
    add_from_variable(search->angled, "CPATH");
    const char *headers = find_toolkit_headers(search->angled);
    if (!headers) headers = find_toolkit_headers(search->system);
    if (!headers && toolkit) {
        headers = toolkit->include_dir;
        g_ptr_array_insert(search->angled, (int)named_count, g_strdup(headers));
    }
    g_ptr_array_add(search->system,
                    headers ? g_build_filename(headers, "cccl", NULL) : g_strdup(EMBEDDED_ROOT "/toolkit"));
    add_from_variable(search->system, kind == SOURCE_C ? "C_INCLUDE_PATH" : "CPLUS_INCLUDE_PATH");
    return headers;
}

static void add_pair(GPtrArray *arguments, const char *flag, const char *value) {
    g_ptr_array_add(arguments, g_strdup(flag));
    g_ptr_array_add(arguments, g_strdup(value));
}

// Moving this one forward would break the C++ library's #include_next; GCC leaves it in its place too.
static bool keeps_its_place(const char *folder) {
    return g_str_equal(folder, "/usr/include");
}

// Adds the name of each file below both folders, after `prefix`, to `names`.
static void find_common_headers(const char *own, const char *library, const char *prefix, unsigned depth,
                                GPtrArray *names) {
    g_autoptr(GDir) listing = g_dir_open(own, 0, NULL);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        g_autofree char *in_library = g_build_filename(library, entry, NULL);
        if (!g_file_test(in_library, G_FILE_TEST_EXISTS)) continue;
        g_autofree char *in_own = g_build_filename(own, entry, NULL);
        g_autofree char *name = g_build_filename(prefix, entry, NULL);
        if (g_file_test(in_library, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(names, g_steal_pointer(&name));
        else if (depth < DEEPEST_SUBFOLDER)
            find_common_headers(in_own, in_library, name, depth + 1, names);
    }
}

// The first folder of `angled` that has the header.
static guint first_holder(const GPtrArray *angled, const char *name) {
    for (guint i = 0; i < angled->len; i++) {
        g_autofree char *path = g_build_filename(angled->pdata[i], name, NULL);
        if (!keeps_its_place(angled->pdata[i]) && g_file_test(path, G_FILE_TEST_IS_REGULAR)) return i;
    }
    return angled->len;
}

static void add_forwarders(const GPtrArray *angled, guint library, const char *own, Dialect *dialect) {
    g_autoptr(GPtrArray) names = new_list();
    g_autofree char *folder = absolute_folder(angled->pdata[library]);
    find_common_headers(own, folder, "", 0, names);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (first_holder(angled, name) != library) continue;
        char *text = g_strdup_printf("#pragma clang system_header\n#include \"%s/%s\"\n", folder, name);
        g_hash_table_insert(dialect->forwarders, g_build_filename(FORWARDERS, name, NULL),
                            g_bytes_new_take(text, strlen(text)));
    }
}

static void spell_angled(const GPtrArray *angled, const char *linted_path, Dialect *dialect) {
    g_autoptr(GArray) libraries = g_array_new(false, false, sizeof(guint));
    GPtrArray *own_folders = new_list();
    for (guint i = 0; i < angled->len; i++) {
        g_autofree char *folder = absolute_folder(angled->pdata[i]);
        if (keeps_its_place(folder)) continue;
        if (is_installed_library(folder, linted_path)) {
            add_pair(dialect->language, "-isystem", folder);
            g_array_append_val(libraries, i);
            continue;
        }
        add_pair(own_folders, "-I", angled->pdata[i]);
        for (guint j = 0; j < libraries->len; j++)
            add_forwarders(angled, g_array_index(libraries, guint, j), folder, dialect);
    }
    if (g_hash_table_size(dialect->forwarders) > 0) add_pair(dialect->project, "-I", FORWARDERS);
    g_ptr_array_extend_and_steal(dialect->project, own_folders);
}

static void spell_system(const GPtrArray *folders, const char *flag, Dialect *dialect) {
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *folder = absolute_folder(folders->pdata[i]);
        if (!keeps_its_place(folder)) add_pair(dialect->language, flag, folder);
    }
}

void search_path_spell(const SearchPath *search, const char *linted_path, Dialect *dialect) {
    for (guint i = 0; i < search->quoted->len; i++)
        add_pair(dialect->project, "-iquote", search->quoted->pdata[i]);
    spell_angled(search->angled, linted_path, dialect);
    spell_system(search->system, "-isystem", dialect);
    spell_system(search->after, "-idirafter", dialect);
}

bool search_path_forwards(const Dialect *dialect, const char *name) {
    g_autofree char *path = g_build_filename(FORWARDERS, name, NULL);
    return g_hash_table_contains(dialect->forwarders, path);
}

static void add_spelled_folders(const GPtrArray *arguments, GPtrArray *folders) {
    static const char *const flags[] = {"-I", "-iquote", "-isystem", "-idirafter", NULL};
    for (guint i = 1; i < arguments->len; i++)
        if (g_strv_contains(flags, arguments->pdata[i - 1]) &&
            !g_str_has_prefix(arguments->pdata[i], EMBEDDED_ROOT))
            g_ptr_array_add(folders, absolute_folder(arguments->pdata[i]));
}

GPtrArray *search_path_folders(const Dialect *dialect, bool with_project) {
    // Clang's own choices. It takes the newest C++ library in the last.
    static const char *const implicit[] = {"/usr/local/include", "/usr/include", "/usr/include/c++"};
    GPtrArray *folders = new_list();
    if (with_project) add_spelled_folders(dialect->project, folders);
    add_spelled_folders(dialect->language, folders);
    for (size_t i = 0; i < G_N_ELEMENTS(implicit); i++) g_ptr_array_add(folders, g_strdup(implicit[i]));
    return folders;
}
