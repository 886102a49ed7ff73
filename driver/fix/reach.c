#include "driver/fix/reach.h"

#include "driver/files.h"

static const char *marked_folder(const char *path, const char *const *markers) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *marker = find_upwards(folder, markers);
    g_autofree char *top = marker ? g_path_get_dirname(marker) : NULL;
    return g_intern_string(top);
}

static const char *repository_of(const char *path) {
    return marked_folder(path, (const char *const[]){".git", NULL});
}

// Interned.
static const char *root_of(const Job *job) {
    const char *root = repository_of(job->path);
    if (!root)
        root = marked_folder(job->path, (const char *const[]){".cudalint.yaml", ".cudalint.yml", NULL});
    if (root) return root;
    g_autofree char *folder = g_path_get_dirname(job->path);
    return path_identity(path_below(path_identity("."), job->path) ? "." : folder);
}

// A repository inside the project, such as a submodule, is somebody else's.
static bool holds(const Job *job, const char *file) {
    return path_below(root_of(job), file) && repository_of(file) == repository_of(job->path);
}

bool reach_is_in_project(const Plan *plan, const Job *origin, const char *file) {
    if (holds(origin, file)) return true;
    for (guint i = 0; i < plan->inputs->len; i++) {
        const Job *named = ((const Input *)plan->inputs->pdata[i])->own;
        if (g_str_equal(named->path, file)) return true;
    }
    return false;
}

bool reach_has_read(const Job *job, const char *file) {
    for (guint i = 0; i < job->dependencies->len; i++)
        if (path_identity(job->dependencies->pdata[i]) == file) return true;
    return path_identity(job->path) == file;
}

static gboolean is_among(void *file, G_GNUC_UNUSED void *depth, void *files) {
    return g_hash_table_contains(files, file);
}

void reach_add_includers(Plan *plan, const Job *origin, GHashTable *files, GHashTable *known,
                         GPtrArray *jobs) {
    const char *root = root_of(origin);
    if (!g_hash_table_add(known, (char *)root)) return;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    project_walk(plan->project, root, paths, NULL);
    g_autofree char *folder = g_path_get_dirname(origin->path);
    const Database *database = project_database(plan->project, folder);
    for (guint i = 0; database && i < database->entries->len; i++)
        g_ptr_array_add(paths, g_strdup(((const DatabaseEntry *)database->entries->pdata[i])->path));

    IncludeGraph *graph = include_graph_new();
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (is_header(path) || !g_hash_table_add(known, (char *)path_identity(path))) continue;
        g_autoptr(Job) job = project_job(plan->project, path, NULL);
        if (!job) continue;
        g_autoptr(GHashTable) reached = include_graph_reach(graph, path, project_include_path(job->command));
        if (!g_hash_table_find(reached, is_among, files)) continue;
        job->name = sources_name(plan->sources, path);
        job->text = sources_text(plan->sources, job->name, NULL);
        if (job->text) g_ptr_array_add(jobs, g_steal_pointer(&job));
    }
    include_graph_free(graph);
}
