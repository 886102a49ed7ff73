#include "driver/plan/extensions.h"

#include "analyzer/cuda/toolkit.h"
#include "driver/files.h"
#include "driver/flags/installed_torch.h"
#include "driver/flags/setup.h"
#include "driver/plan/includes.h"

#include <string.h>

enum { CXX14 = 14, CXX17 = 17, CXX20 = 20 };

struct Extensions {
    const Options *options;
    IncludeGraph *graph;
    GHashTable *setups;  // From an interned path to its SetupFile.
    GHashTable *scripts; // From an interned folder to its scripts_in.
    GHashTable *torches; // From a project's interned environment, or NULL, to its InstalledTorch or NULL.
};

Extensions *extensions_new(const Options *options) {
    Extensions *extensions = g_new(Extensions, 1);
    *extensions = (Extensions){options, include_graph_new(),
                               g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)setup_file_free),
                               g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
                               g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)installed_torch_free)};
    return extensions;
}

void extensions_free(Extensions *extensions) {
    include_graph_free(extensions->graph);
    g_hash_table_unref(extensions->setups);
    g_hash_table_unref(extensions->scripts);
    g_hash_table_unref(extensions->torches);
    g_free(extensions);
}

void extensions_assume(Extensions *extensions, const char *path, const SourceText *text) {
    include_graph_assume(extensions->graph, path_identity(path), text->bytes, text->length);
}

static bool names_torch(IncludeGraph *graph, const char *identity) {
    static const char *const folders[] = {"torch/", "ATen/", "c10/", "THC/"};
    const GPtrArray *names = include_graph_names(graph, identity);
    for (guint i = 0; i < names->len; i++)
        for (size_t j = 0; j < G_N_ELEMENTS(folders); j++)
            if (g_str_has_prefix((const char *)names->pdata[i] + 1, folders[j])) return true;
    return false;
}

static gboolean header_names_torch(void *identity, G_GNUC_UNUSED void *depth, void *graph) {
    return names_torch(graph, identity);
}

static bool includes_torch(Extensions *extensions, const Job *job) {
    if (names_torch(extensions->graph, path_identity(job->path))) return true;
    g_autoptr(GHashTable) reached =
        include_graph_reach(extensions->graph, job->path, project_include_path(job->command));
    return g_hash_table_find(reached, header_names_torch, extensions->graph) != NULL;
}

// Interned: the nearest FOLDER/`name` with FOLDER above `below` and within `tree`; or NULL.
static const char *find_above(const char *below, const char *name, const char *tree) {
    for (g_autofree char *place = g_path_get_dirname(below);
         tree && (g_str_equal(place, tree) || path_below(tree, place));) {
        g_autofree char *path = g_build_filename(place, name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) return g_intern_string(path);
        if (g_str_equal(place, tree)) break;
        *strrchr(place, '/') = '\0';
    }
    return NULL;
}

static const SetupFile *setup_at(Extensions *extensions, const char *path) {
    if (!g_hash_table_contains(extensions->setups, path))
        g_hash_table_insert(extensions->setups, (char *)path, setup_file_read(path, extensions->options));
    return g_hash_table_lookup(extensions->setups, path);
}

// The interned paths of the folder's Python files, but for setup.py.
static const GPtrArray *scripts_in(Extensions *extensions, const char *folder) {
    GPtrArray *scripts = g_hash_table_lookup(extensions->scripts, g_intern_string(folder));
    if (scripts) return scripts;
    scripts = g_ptr_array_new();
    g_hash_table_insert(extensions->scripts, (char *)g_intern_string(folder), scripts);
    g_autoptr(GPtrArray) names = list_folder(folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (is_python_source(path) && !is_setup_script(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(scripts, (char *)g_intern_string(path));
    }
    return scripts;
}

// The first that a script beside or above the file loads it in.
static const SetupExtension *find_loaded(Extensions *extensions, const char *path, const char *tree) {
    for (g_autofree char *place = g_path_get_dirname(path);
         tree && (g_str_equal(place, tree) || path_below(tree, place));) {
        const GPtrArray *scripts = scripts_in(extensions, place);
        for (guint i = 0; i < scripts->len; i++) {
            const SetupExtension *own = setup_extension_of(setup_at(extensions, scripts->pdata[i]), path);
            if (own) return own;
        }
        if (g_str_equal(place, tree)) break;
        *strrchr(place, '/') = '\0';
    }
    return NULL;
}

static const SetupExtension *find_extension(Extensions *extensions, const Job *job, const char *tree) {
    const SetupExtension *nearest = NULL;
    for (const char *path = find_above(job->path, "setup.py", tree); path;) {
        const SetupFile *setup = setup_at(extensions, path);
        const SetupExtension *own = setup_extension_of(setup, job->path);
        if (own) return own;
        if (!nearest) nearest = setup_extension_near(setup, job->path);
        g_autofree char *folder = g_path_get_dirname(path);
        path = find_above(folder, "setup.py", tree);
    }
    const SetupExtension *loaded =
        is_python_source(job->path) ? NULL : find_loaded(extensions, job->path, tree);
    if (loaded) return loaded;
    // Any other source may be a program with a build of its own.
    return nearest && (is_header(job->path) || includes_torch(extensions, job)) ? nearest : NULL;
}

bool extensions_add_setup_flags(Extensions *extensions, const Job *job, const char *tree, GError **error) {
    const SetupExtension *extension = find_extension(extensions, job, tree);
    return !extension || setup_add_flags(extension, job->path, job->command, error);
}

static const InstalledTorch *torch_for(Extensions *extensions, const char *path, const char *tree) {
    const char *environment = find_above(path, ".venv", tree);
    if (!environment) environment = find_above(path, "venv", tree);
    if (!g_hash_table_contains(extensions->torches, environment))
        g_hash_table_insert(extensions->torches, (char *)environment, installed_torch_find(environment));
    return g_hash_table_lookup(extensions->torches, environment);
}

static bool leads_to_torch(const CompileCommand *command) {
    for (guint i = 0; i < command->include_folders->len; i++)
        if (folder_holds_torch_headers(command->include_folders->pdata[i])) return true;
    return false;
}

// Standards before C++14 count as that, and those after C++20 likewise.
static int standard_of(const CompileCommand *command) {
    static const struct {
        const char *pattern;
        int year;
    } standards[] = {
        {"-std=*++2?", CXX20}, {"-std=*++17", CXX17}, {"-std=*++1z", CXX17}, {"-std=*++*", CXX14}};
    for (guint i = command->flags->len; i-- > 0;)
        for (size_t j = 0; j < G_N_ELEMENTS(standards); j++)
            if (g_pattern_match_simple(standards[j].pattern, command->flags->pdata[i]))
                return standards[j].year;
    return CXX17;
}

static void add_system_folder(CompileCommand *command, const char *folder) {
    g_ptr_array_add(command->flags, g_strconcat("-isystem", folder, NULL));
    g_ptr_array_add(command->include_folders, g_strdup(folder));
}

// False if they can't be parsed with this toolkit.
static bool add_installed_headers(const InstalledTorch *torch, const Job *job) {
    g_autoptr(Toolkit) toolkit = toolkit_find(job->toolkit, NULL);
    if (!installed_torch_is_usable(torch, toolkit ? toolkit->include_dir : NULL)) return false;
    g_autofree char *api_headers = g_build_filename(torch->headers, "torch/csrc/api/include", NULL);
    add_system_folder(job->command, torch->headers);
    add_system_folder(job->command, api_headers);
    if (torch->python_headers) add_system_folder(job->command, torch->python_headers);
    return true;
}

void extensions_add_torch(Extensions *extensions, const Job *job, const char *tree) {
    if (leads_to_torch(job->command)) {
        job->command->reads_torch_headers = includes_torch(extensions, job);
        return;
    }
    const InstalledTorch *torch = torch_for(extensions, job->path, tree);
    const int standard = standard_of(job->command);
    if ((!torch && standard >= CXX17) || !includes_torch(extensions, job)) return;
    const bool is_installed = torch && add_installed_headers(torch, job);
    job->command->reads_torch_headers = is_installed;
    const int needed = is_installed && torch->needs_cxx20 ? CXX20 : CXX17;
    if (standard < needed) g_ptr_array_add(job->command->flags, g_strdup_printf("-std=c++%d", needed));
}
