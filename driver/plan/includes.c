#include "driver/plan/includes.h"

#include "analyzer/disk/directives.h"
#include "analyzer/disk/installed.h"
#include "analyzer/disk/tree.h"
#include "driver/files.h"
#include "driver/sources.h"

#include <string.h>

struct IncludeGraph {
    GHashTable *names;      // From a file's identity to its include_graph_names.
    GHashTable *identities; // From a path that was tried to its identity, or NULL if no file is there.
    GHashTable *installed;  // From a header's name to whether the system or a toolkit has it.
};

char *include_path_variables(void) {
    const char *any = g_getenv("CPATH"), *cxx = g_getenv("CPLUS_INCLUDE_PATH"),
               *c = g_getenv("C_INCLUDE_PATH");
    return g_strconcat(any ? any : "", ":", cxx ? cxx : "", ":", c ? c : "", NULL);
}

IncludeGraph *include_graph_new(void) {
    IncludeGraph *graph = g_new(IncludeGraph, 1);
    graph->names = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    graph->identities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    graph->installed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return graph;
}

void include_graph_free(IncludeGraph *graph) {
    g_hash_table_unref(graph->names);
    g_hash_table_unref(graph->identities);
    g_hash_table_unref(graph->installed);
    g_free(graph);
}

void include_graph_assume(IncludeGraph *graph, const char *identity, const char *text, size_t length) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) directives = directives_scan(text, length);
    for (guint i = 0; i < directives->len; i++) {
        const Directive *directive = &g_array_index(directives, Directive, i);
        if (g_str_has_prefix(directive->name, "include") && *directive->rest &&
            strchr("\"<", *directive->rest))
            g_ptr_array_add(names, g_strndup(directive->rest, 1 + strcspn(directive->rest + 1, "\">")));
    }
    g_hash_table_insert(graph->names, (char *)identity, names);
}

const GPtrArray *include_graph_names(IncludeGraph *graph, const char *identity) {
    if (!g_hash_table_contains(graph->names, identity)) {
        g_autoptr(SourceText) text = source_text_read(identity, NULL);
        include_graph_assume(graph, identity, text ? text->bytes : "", text ? text->length : 0);
    }
    return g_hash_table_lookup(graph->names, identity);
}

static const char *look_in(IncludeGraph *graph, const char *folder, const char *name) {
    g_autofree char *path = path_absolute(folder, name);
    if (!g_hash_table_contains(graph->identities, path))
        g_hash_table_insert(graph->identities, g_strdup(path),
                            g_file_test(path, G_FILE_TEST_IS_REGULAR) ? (char *)path_identity(path) : NULL);
    return g_hash_table_lookup(graph->identities, path);
}

static const char *look_in_tree(IncludeGraph *graph, const char *tree, const char *spelled,
                                const char *linted_path) {
    const char *name = spelled + 1;
    if (*spelled == '<' && !strpbrk(name, "./")) return NULL;
    if (!g_hash_table_contains(graph->installed, name))
        g_hash_table_insert(graph->installed, g_strdup(name),
                            GINT_TO_POINTER(is_toolkit_header(name) || is_system_header(name)));
    if (g_hash_table_lookup(graph->installed, name)) return NULL;
    const GPtrArray *paths = tree_headers_fitting(tree, name);
    const char *path = paths->len == 1 ? paths->pdata[0] : tree_header_by_layout(paths, name, linted_path);
    return path ? look_in(graph, tree, path) : NULL;
}

// `spelled` opens with its quote or bracket.
static const char *find_header(IncludeGraph *graph, const char *spelled, const char *beside,
                               const char *linted_path, IncludePath search) {
    const char *found = look_in(graph, beside, spelled + 1);
    for (guint i = 0; !found && i < search.folders->len; i++) {
        const char *folder = search.folders->pdata[i];
        found = look_in(graph, folder, spelled + 1);
        if (found && search.skips_libraries && is_installed_library(folder, linted_path)) return NULL;
    }
    return found || !search.tree ? found : look_in_tree(graph, search.tree, spelled, linted_path);
}

IncludePath project_include_path(const CompileCommand *command) {
    return (IncludePath){command->include_folders, command->header_tree, true};
}

GHashTable *include_graph_reach(IncludeGraph *graph, const char *path, IncludePath search) {
    GHashTable *depths = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, (char *)path_identity(path));
    for (guint next = 0; next < queue->len; next++) {
        const char *includer = queue->pdata[next];
        guint depth = GPOINTER_TO_UINT(g_hash_table_lookup(depths, includer)) + 1;
        g_autofree char *own_folder = g_path_get_dirname(includer);
        const GPtrArray *names = include_graph_names(graph, includer);
        for (guint i = 0; i < names->len; i++) {
            const char *found = find_header(graph, names->pdata[i], own_folder, path, search);
            if (!found || g_hash_table_contains(depths, found)) continue;
            g_hash_table_insert(depths, (char *)found, GUINT_TO_POINTER(depth));
            g_ptr_array_add(queue, (char *)found);
        }
    }
    return depths;
}
