#include "driver/plan/project.h"

#include "analyzer/cuda/toolkit.h"
#include "driver/error.h"
#include "driver/files.h"

struct Project {
    const Options *options;
    const char *current_folder;
    const char *toolkit;   // For files whose command names none.
    GHashTable *settings;  // From a file's path, or "" for the defaults, to Settings.
    GHashTable *databases; // From a file's path to Database, or to NULL if it is unreadable.
    Database *named_database;
};

static const char *find_toolkit(const char *cuda_path, GError **error) {
    GError *problem = NULL;
    g_autoptr(Toolkit) toolkit = toolkit_find(cuda_path, &problem);
    if (!problem) return toolkit ? path_identity(toolkit->root) : g_intern_static_string("none");
    g_propagate_error(error, problem);
    return NULL;
}

static const Settings *settings_in(Project *project, const char *path, GError **error) {
    Settings *settings = g_hash_table_lookup(project->settings, path ? path : "");
    if (settings) return settings;
    settings = settings_load(path, project->options, error);
    if (settings) g_hash_table_insert(project->settings, g_strdup(path ? path : ""), settings);
    return settings;
}

static bool check_options(Project *project, GError **error) {
    const Options *options = project->options;
    g_autoptr(CompileCommand) command = command_new();
    if (!command_add_flags(command, (const char *const *)options->flags, DIALECT_NVCC,
                           project->current_folder, error))
        return false;
    if (command->sources->len > 0)
        return fail(error, "files to lint go before '--', but %s is after it",
                    (char *)command->sources->pdata[0]);
    if (options->database) {
        project->named_database = database_load(options->database, error);
        if (!project->named_database) return false;
    }
    project->toolkit = find_toolkit(options->cuda_path, error);
    return project->toolkit && settings_in(project, options->settings_file, error);
}

Project *project_new(const Options *options, GError **error) {
    Project *project = g_new(Project, 1);
    *project = (Project){
        .options = options,
        .current_folder = path_identity("."),
        .settings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)settings_free),
        .databases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)database_free),
    };
    if (check_options(project, error)) return project;
    project_free(project);
    return NULL;
}

void project_free(Project *project) {
    if (!project) return;
    g_hash_table_unref(project->settings);
    g_hash_table_unref(project->databases);
    database_free(project->named_database);
    g_free(project);
}

const Settings *project_settings(Project *project, const char *folder, GError **error) {
    static const char *const names[] = {".cudalint.yaml", ".cudalint.yml", NULL};
    if (project->options->settings_file) return settings_in(project, project->options->settings_file, error);
    g_autofree char *path = find_upwards(folder, names);
    return settings_in(project, path, error);
}

const Database *project_database(Project *project, const char *folder) {
    if (project->named_database) return project->named_database;
    g_autofree char *path = database_find(folder);
    if (!path) return NULL;
    if (!g_hash_table_contains(project->databases, path)) {
        g_autoptr(GError) error = NULL;
        g_hash_table_insert(project->databases, g_strdup(path), database_load(path, &error));
        if (error) tell("warning", "%s; linting without it", error->message);
    }
    return g_hash_table_lookup(project->databases, path);
}

static bool add_flags(Project *project, Job *job, const char *folder, GError **error) {
    GStrv argv = project->options->compiler;
    const Database *database = argv ? NULL : project_database(project, folder);
    const DatabaseEntry *entry = database ? database_entry_for(database, path_identity(job->path)) : NULL;
    if (entry) argv = entry->argv;
    bool has_directory = entry && g_file_test(entry->directory, G_FILE_TEST_IS_DIR);
    job->directory = g_strdup(has_directory ? entry->directory : project->current_folder);

    // With no compiler's command, the other flags are nvcc's whole command line.
    const char *here = project->current_folder;
    CompileCommand *command = job->command;
    return (argv ? command_add_invocation(command, (const char *const *)argv, entry ? entry->directory : here,
                                          error)
                 : command_add_variable(command, "NVCC_PREPEND_FLAGS", here, error)) &&
           command_add_flags(command, (const char *const *)job->settings->flags->pdata, DIALECT_NVCC,
                             job->settings->folder, error) &&
           command_add_flags(command, (const char *const *)project->options->flags, DIALECT_NVCC, here,
                             error) &&
           (argv || command_add_variable(command, "NVCC_APPEND_FLAGS", here, error));
}

Job *project_job(Project *project, const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    const Settings *settings = project_settings(project, folder, error);
    if (!settings) return NULL;
    Job *job = g_new(Job, 1);
    *job = (Job){
        .path = g_strdup(path),
        .command = command_new(),
        .settings = settings,
        .dependencies = g_ptr_array_new_with_free_func(g_free),
    };
    g_autoptr(GError) problem = NULL;
    if (!add_flags(project, job, folder, &problem)) job_fail(job, "%s", problem->message);

    // A database may come from another machine, so a toolkit that it names need not be here.
    if (job->command->cuda_path && !project->options->cuda_path)
        job->toolkit = find_toolkit(job->command->cuda_path, NULL);
    if (!job->toolkit) job->toolkit = project->toolkit;
    return job;
}

static bool holds_no_sources(const char *folder, const char *name) {
    static const char *const markers[] = {"CACHEDIR.TAG", "pyvenv.cfg", "conda-meta", "CMakeCache.txt"};
    if (*name == '.' || g_str_equal(name, "CMakeFiles") || g_str_equal(name, "node_modules")) return true;
    for (size_t i = 0; i < G_N_ELEMENTS(markers); i++) {
        g_autofree char *marker = g_build_filename(folder, markers[i], NULL);
        if (!g_file_test(marker, G_FILE_TEST_EXISTS)) continue;
        g_autofree char *in_source_build = g_build_filename(folder, "CMakeLists.txt", NULL);
        return !g_file_test(in_source_build, G_FILE_TEST_EXISTS);
    }
    return g_file_test(folder, G_FILE_TEST_IS_SYMLINK);
}

static bool is_cuda_file(const char *path, const Database *database) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return is_cuda_source(lower) || is_cuda_header(lower) ||
           (database && database->has_other_suffixes &&
            g_hash_table_contains(database->by_identity, path_identity(path)));
}

bool project_walk(Project *project, const char *folder, GPtrArray *paths, GError **error) {
    const Settings *settings = project_settings(project, folder, error);
    if (!settings) return false;
    const Database *database = project_database(project, folder);
    g_autoptr(GPtrArray) names = list_folder(folder, NULL);
    if (!names)
        g_ptr_array_add(paths, g_strdup(folder)); // Reading it fails, with the cause, as a file's would.
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (settings_exclude(settings, path)) continue;
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (!holds_no_sources(path, names->pdata[i]) && !project_walk(project, path, paths, error))
                return false;
        } else if (*(char *)names->pdata[i] != '.' && is_cuda_file(path, database)) {
            g_ptr_array_add(paths, g_steal_pointer(&path));
        }
    }
    return true;
}
