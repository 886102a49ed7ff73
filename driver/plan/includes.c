#include "driver/plan/includes.h"

#include "driver/files.h"
#include "driver/sources.h"

#include <string.h>

struct IncludeGraph {
    GHashTable *names;      // From a file's identity to its included_names.
    GHashTable *identities; // From a path that was tried to its identity, or NULL if no file is there.
};

// Of char *: the names in `text` after #include, #include_next and __has_include.
static GPtrArray *included_names(const char *text) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = text; (at = strstr(at, "include"));) {
        at += strlen("include");
        if (g_str_has_prefix(at, "_next")) at += strlen("_next");
        at += strspn(at, " \t(");
        if (*at != '"' && *at != '<') continue;
        size_t length = strcspn(++at, "\">\r\n");
        if (length > 0) g_ptr_array_add(names, g_strndup(at, length));
        at += length;
    }
    return names;
}

char *include_path_variables(void) {
    const char *any = g_getenv("CPATH"), *system = g_getenv("CPLUS_INCLUDE_PATH");
    return g_strconcat(any ? any : "", ":", system ? system : "", NULL);
}

IncludeGraph *include_graph_new(void) {
    IncludeGraph *graph = g_new(IncludeGraph, 1);
    graph->names = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    graph->identities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return graph;
}

void include_graph_free(IncludeGraph *graph) {
    g_hash_table_unref(graph->names);
    g_hash_table_unref(graph->identities);
    g_free(graph);
}

static const GPtrArray *names_in(IncludeGraph *graph, const char *identity) {
    if (!g_hash_table_contains(graph->names, identity)) {
        g_autoptr(SourceText) text = source_text_read(identity, NULL);
        g_hash_table_insert(graph->names, (char *)identity, included_names(text ? text->bytes : ""));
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

GHashTable *include_graph_reach(IncludeGraph *graph, const char *path, const GPtrArray *folders) {
    GHashTable *depths = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, (char *)path_identity(path));
    for (guint next = 0; next < queue->len; next++) {
        const char *includer = queue->pdata[next];
        guint depth = GPOINTER_TO_UINT(g_hash_table_lookup(depths, includer)) + 1;
        g_autofree char *own_folder = g_path_get_dirname(includer);
        const GPtrArray *names = names_in(graph, includer);
        for (guint i = 0; i < names->len; i++) {
            const char *found = look_in(graph, own_folder, names->pdata[i]);
            for (guint j = 0; !found && j < folders->len; j++)
                found = look_in(graph, folders->pdata[j], names->pdata[i]);
            if (!found || g_hash_table_contains(depths, found)) continue;
            g_hash_table_insert(depths, (char *)found, GUINT_TO_POINTER(depth));
            g_ptr_array_add(queue, (char *)found);
        }
    }
    return depths;
}
