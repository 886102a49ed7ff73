#include "analyzer/disk/tree.h"

#include "analyzer/disk/directives.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    GHashTable *files;   // From a file's name to the GPtrArray of the interned folders that have one.
    GHashTable *fitting; // From a header's name to its tree_headers_fitting.
} Tree;

static bool holds(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool folder_holds_no_sources(const char *folder) {
    static const char *const markers[] = {"CACHEDIR.TAG", "pyvenv.cfg", "conda-meta", "CMakeCache.txt"};
    g_autofree char *name = g_path_get_basename(folder);
    if (*name == '.' || g_str_equal(name, "CMakeFiles") || g_str_equal(name, "node_modules")) return true;
    for (size_t i = 0; i < G_N_ELEMENTS(markers); i++)
        if (holds(folder, markers[i])) return !holds(folder, "CMakeLists.txt"); // A build may be in source.
    return g_file_test(folder, G_FILE_TEST_IS_SYMLINK);
}

static void note_file(Tree *tree, const char *folder, const char *name) {
    GPtrArray *folders = g_hash_table_lookup(tree->files, name);
    if (!folders) g_hash_table_insert(tree->files, g_strdup(name), folders = g_ptr_array_new());
    g_ptr_array_add(folders, (char *)folder);
}

static void list_below(Tree *tree, const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    const char *kept = g_intern_string(folder);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (*entry->d_name == '.') continue;
        g_autofree char *path =
            entry->d_type == DT_REG ? NULL : g_build_filename(folder, entry->d_name, NULL);
        if (!path || (entry->d_type != DT_DIR && !g_file_test(path, G_FILE_TEST_IS_DIR)))
            note_file(tree, kept, entry->d_name);
        else if (!folder_holds_no_sources(path))
            list_below(tree, path);
    }
    closedir(listing);
}

static Tree *tree_at(const char *root) {
    static GHashTable *trees;
    if (!trees) trees = g_hash_table_new(g_str_hash, g_str_equal);
    Tree *tree = g_hash_table_lookup(trees, root);
    if (tree) return tree;
    tree = g_new(Tree, 1);
    *tree = (Tree){g_hash_table_new(g_str_hash, g_str_equal), g_hash_table_new(g_str_hash, g_str_equal)};
    g_hash_table_insert(trees, g_strdup(root), tree);
    list_below(tree, root);
    return tree;
}

GPtrArray *tree_files(const char *root, bool (*fits)(const char *name)) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter files;
    g_hash_table_iter_init(&files, tree_at(root)->files);
    for (void *name, *value; g_hash_table_iter_next(&files, &name, &value);) {
        const GPtrArray *folders = value;
        for (guint i = 0; i < folders->len && fits(name); i++)
            g_ptr_array_add(paths, g_build_filename(folders->pdata[i], name, NULL));
    }
    return paths;
}

// What a path must end in. Some -I folder lies as deep as the name climbs.
static char *ending_for(const char *name) {
    g_autofree char *with_slashes = g_strdelimit(g_strdup(name), "\\", '/');
    return g_canonicalize_filename(with_slashes, "/");
}

// A project's cudnn.h that includes <cudnn.h> wraps the missing header, and is not it.
static bool can_stand_for(const char *path, const char *name) {
    g_autofree char *text = NULL;
    size_t length = 0;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, &length, NULL))
        return false;
    g_autofree char *bracketed = g_strconcat("<", name, ">", NULL);
    if (!strstr(text, bracketed)) return true;
    g_autoptr(GArray) directives = directives_scan(text, length);
    for (guint i = 0; i < directives->len; i++) {
        const Directive *directive = &g_array_index(directives, Directive, i);
        if (g_str_has_prefix(directive->name, "include") && g_str_equal(directive->rest, bracketed))
            return false;
    }
    return true;
}

static GList *add_paths(GList *paths, const GPtrArray *folders, const char *file) {
    for (guint i = 0; folders && i < folders->len; i++)
        paths = g_list_prepend(paths, g_build_filename(folders->pdata[i], file, NULL));
    return paths;
}

// A project that is built on Windows need not mind the case of its headers' names.
static GList *paths_in_any_case(const Tree *tree, const char *file) {
    GList *paths = NULL;
    GHashTableIter files;
    g_hash_table_iter_init(&files, tree->files);
    for (void *name, *folders; g_hash_table_iter_next(&files, &name, &folders);)
        if (g_ascii_strcasecmp(name, file) == 0) paths = add_paths(paths, folders, name);
    return paths;
}

static GPtrArray *find_fitting(const Tree *tree, const char *name, bool in_any_case) {
    GPtrArray *fitting = g_ptr_array_new();
    if (g_path_is_absolute(name)) return fitting;
    g_autofree char *ending = ending_for(name);
    const char *file = strrchr(ending, '/') + 1;
    g_autoptr(GList) paths =
        g_list_sort(in_any_case ? paths_in_any_case(tree, file)
                                : add_paths(NULL, g_hash_table_lookup(tree->files, file), file),
                    (GCompareFunc)strcmp);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    for (const GList *each = paths; each; each = each->next) {
        g_autofree char *path = each->data;
        const char *end = path + strlen(path) - MIN(strlen(path), strlen(ending));
        const bool ends_so = (in_any_case ? g_ascii_strcasecmp : strcmp)(end, ending) == 0;
        char *real = ends_so && can_stand_for(path, name) ? realpath(path, NULL) : NULL;
        if (real && g_hash_table_add(seen, real)) g_ptr_array_add(fitting, g_steal_pointer(&path));
    }
    if (fitting->len > 0 || in_any_case || !g_regex_match_simple("\\.(h|hpp|cuh)$", name, G_REGEX_RAW, 0))
        return fitting;
    g_ptr_array_unref(fitting);
    return find_fitting(tree, name, true);
}

const GPtrArray *tree_headers_fitting(const char *root, const char *name) {
    Tree *tree = tree_at(root);
    if (!g_hash_table_contains(tree->fitting, name))
        g_hash_table_insert(tree->fitting, g_strdup(name), find_fitting(tree, name, false));
    return g_hash_table_lookup(tree->fitting, name);
}

GPtrArray *tree_templates_of(const char *root, const char *name) {
    static const char *const suffixes[] = {".in", ".cmake", ".cmake.in", ".cmakein"};
    const char *file = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    GPtrArray *templates = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes) && strchr(file, '.'); i++) {
        g_autofree char *template_name = g_strconcat(file, suffixes[i], NULL);
        g_ptr_array_extend(templates, (GPtrArray *)tree_headers_fitting(root, template_name), NULL, NULL);
    }
    return templates;
}

char *tree_include_folder(const char *path, const char *name) {
    g_autofree char *ending = ending_for(name);
    return g_strndup(path, MAX(strlen(path) - strlen(ending), 1));
}

const char *tree_header_by_layout(const GPtrArray *paths, const char *name, const char *linted_path) {
    static const char *const usual[] = {"", "include", "includes", "inc", "headers", NULL};
    g_autofree char *folder = g_canonicalize_filename(linted_path, NULL);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        const char *found = NULL;
        guint below = 0, in_usual_place = 0;
        for (guint i = 0; i < paths->len; i++) {
            g_autofree char *home = tree_include_folder(paths->pdata[i], name);
            const char *rest = g_str_has_prefix(home, folder) ? home + strlen(folder) : NULL;
            if (!rest || (*rest && *rest != '/')) continue;
            below++;
            if (!g_strv_contains(usual, rest + (*rest == '/'))) continue;
            in_usual_place++;
            found = paths->pdata[i];
        }
        if (below > 0) return in_usual_place == 1 ? found : NULL;
    }
    return NULL;
}

static void digest_paths(GChecksum *digest, const GPtrArray *paths) {
    for (guint i = 0; i < paths->len; i++)
        g_checksum_update(digest, paths->pdata[i], (gssize)strlen(paths->pdata[i]) + 1);
    g_checksum_update(digest, (const guchar *)"", 1);
}

// What a template holds decides whether it is read at all.
static void digest_text(GChecksum *digest, const char *path) {
    g_autofree char *text = NULL;
    size_t length = 0;
    if (g_file_get_contents(path, &text, &length, NULL))
        g_checksum_update(digest, (const guchar *)text, (gssize)length);
}

char *tree_digest(const char *root, const char *const *names) {
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
    for (; *names; names++) {
        digest_paths(digest, tree_headers_fitting(root, *names));
        g_autoptr(GPtrArray) templates = tree_templates_of(root, *names);
        digest_paths(digest, templates);
        for (guint i = 0; i < templates->len; i++) digest_text(digest, templates->pdata[i]);
    }
    return g_strdup(g_checksum_get_string(digest));
}
