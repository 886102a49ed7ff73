#include "driver/plan/project.h"

#include "analyzer/cuda/toolkit.h"
#include "analyzer/disk/tree.h"
#include "driver/error.h"
#include "driver/files.h"
#include "driver/flags/installed_torch.h"
#include "driver/flags/kept_database.h"
#include "driver/plan/extensions.h"
#include "driver/plan/settings_load.h"
#include "driver/plan/survey.h"

#include <string.h>

static const char *const settings_names[] = {".cudalint.yaml", ".cudalint.yml", NULL};

struct Project {
    const Options *options;
    const char *current_folder;
    const char *toolkit;   // For files whose command names none.
    GHashTable *settings;  // From a file's path, or "" for the defaults, to Settings.
    GHashTable *databases; // From a file's path to Database, or to NULL if it is unreadable.
    Database *named_database;
    GHashTable *folder_databases; // From an interned folder to its Database, or to NULL.
    GHashTable *roots;            // From an interned folder to its project_root.
    GPtrArray *named_folders;     // Interned: those on the command line.
    Survey *survey;
    Extensions *extensions;
    GHashTable *without_cuda; // The identities of the host files that use none.
};

static const char *find_toolkit(const char *cuda_path, GError **error) {
    GError *problem = NULL;
    g_autoptr(Toolkit) toolkit = toolkit_find(cuda_path, &problem);
    if (!problem) return toolkit ? path_identity(toolkit->root) : g_intern_string("none");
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
        project->named_database = kept_database_take(options->database, error);
        if (!project->named_database) return false;
    }
    project->toolkit = find_toolkit(options->cuda_path, error);
    return project->toolkit && installed_torch_check_choice(error) &&
           settings_in(project, options->settings_file, error);
}

Project *project_new(const Options *options, GError **error) {
    Project *project = g_new(Project, 1);
    *project = (Project){
        .options = options,
        .current_folder = path_identity("."),
        .settings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)settings_free),
        .databases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)database_free),
        .folder_databases = g_hash_table_new(NULL, NULL),
        .roots = g_hash_table_new(NULL, NULL),
        .named_folders = g_ptr_array_new(),
        .survey = survey_new(),
        .extensions = extensions_new(options),
        .without_cuda = g_hash_table_new(NULL, NULL),
    };
    for (char **path = options->paths; path && *path; path++)
        if (g_file_test(*path, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(project->named_folders, (char *)path_identity(*path));
    if (check_options(project, error)) return project;
    project_free(project);
    return NULL;
}

void project_free(Project *project) {
    if (!project) return;
    g_hash_table_unref(project->settings);
    g_hash_table_unref(project->databases);
    database_free(project->named_database);
    g_hash_table_unref(project->folder_databases);
    g_hash_table_unref(project->roots);
    g_ptr_array_unref(project->named_folders);
    survey_free(project->survey);
    extensions_free(project->extensions);
    g_hash_table_unref(project->without_cuda);
    g_free(project);
}

const Settings *project_settings(Project *project, const char *folder, GError **error) {
    if (project->options->settings_file) return settings_in(project, project->options->settings_file, error);
    g_autofree char *path = find_upwards(folder, settings_names);
    return settings_in(project, path, error);
}

// Such a folder holds many projects, even if it is a repository itself, as a home folder may be.
static bool is_shared_folder(const char *folder) {
    const char *home = path_identity(g_get_home_dir());
    return folder == home || path_below(folder, home) || folder == path_identity(g_get_tmp_dir());
}

static const char *folder_marked_by(const char *folder, const char *const *markers) {
    g_autofree char *marker = find_upwards(folder, markers);
    g_autofree char *top = marker ? g_path_get_dirname(marker) : NULL;
    return top && !is_shared_folder(g_intern_string(top)) ? g_intern_string(top) : NULL;
}

const char *project_root(Project *project, const char *folder) {
    const char *key = g_intern_string(folder);
    if (!g_hash_table_contains(project->roots, key)) {
        const char *root = folder_marked_by(folder, (const char *const[]){".git", NULL});
        g_hash_table_insert(project->roots, (char *)key,
                            (char *)(root ? root : folder_marked_by(folder, settings_names)));
    }
    return g_hash_table_lookup(project->roots, key);
}

// The project's root. Outside one, the widest folder that holds `folder` among the current one and those
// named.
static const char *tree_around(Project *project, const char *folder) {
    const char *widest = project_root(project, folder);
    if (widest) return widest;
    widest = g_intern_string(folder);
    if (path_below(project->current_folder, widest) && !is_shared_folder(project->current_folder))
        widest = project->current_folder;
    for (guint i = 0; i < project->named_folders->len; i++)
        if (path_below(project->named_folders->pdata[i], widest)) widest = project->named_folders->pdata[i];
    return widest;
}

static const Database *find_database(Project *project, const char *folder) {
    g_autofree char *path = database_find(folder, tree_around(project, folder));
    if (!path) return NULL;
    if (!g_hash_table_contains(project->databases, path)) {
        g_autoptr(GError) error = NULL;
        g_hash_table_insert(project->databases, g_strdup(path), kept_database_take(path, &error));
        if (error) tell("warning", "%s; linting without it", error->message);
    }
    return g_hash_table_lookup(project->databases, path);
}

const Database *project_database(Project *project, const char *folder) {
    if (project->named_database) return project->named_database;
    const char *key = g_intern_string(folder);
    if (!g_hash_table_contains(project->folder_databases, key))
        g_hash_table_insert(project->folder_databases, (char *)key, (void *)find_database(project, folder));
    return g_hash_table_lookup(project->folder_databases, key);
}

// As tree_around, but NULL for a folder that holds many projects and was not named.
static const char *own_tree(Project *project, const char *folder) {
    const char *tree = tree_around(project, folder);
    return !is_shared_folder(tree) || g_ptr_array_find(project->named_folders, tree, NULL) ? tree : NULL;
}

// `entry` may be NULL.
static bool add_flags(Project *project, Job *job, const DatabaseEntry *entry, GError **error) {
    GStrv argv = project->options->compiler;
    if (entry) argv = entry->argv;
    bool has_directory = entry && g_file_test(entry->directory, G_FILE_TEST_IS_DIR);
    job->directory = g_strdup(has_directory ? entry->directory : project->current_folder);

    // With no compiler's command, the other flags are nvcc's whole command line.
    const char *here = project->current_folder;
    CompileCommand *command = job->command;
    return (argv ? command_add_invocation(command, (const char *const *)argv, entry ? entry->directory : here,
                                          error)
                 : command_add_variable(command, "NVCC_PREPEND_FLAGS", here, error) &&
                       extensions_add_setup_flags(project->extensions, job, command->header_tree, error)) &&
           command_add_flags(command, (const char *const *)job->settings->flags->pdata, DIALECT_NVCC,
                             job->settings->folder, error) &&
           command_add_flags(command, (const char *const *)project->options->flags, DIALECT_NVCC, here,
                             error) &&
           (argv || command_add_variable(command, "NVCC_APPEND_FLAGS", here, error));
}

static bool is_among(const GPtrArray *paths, const char *identity) {
    for (guint i = 0; i < paths->len; i++)
        if (path_identity(paths->pdata[i]) == identity) return true;
    return false;
}

// `is_built` says that the command is the one that compiles the file.
static void choose_language(Project *project, const Job *job, bool is_built) {
    CompileCommand *command = job->command;
    const char *identity = path_identity(job->path);
    if (!is_host_source(job->path) || is_among(command->sources, identity)) return;
    const CudaUse use = survey_file(project->survey, job->path, command);
    if (!use.uses_cuda) g_hash_table_add(project->without_cuda, (char *)identity);
    if (use.has_device_code || (use.may_have_device_code && !is_built)) return;
    const bool is_c = g_str_has_suffix(job->path, ".c") && !(is_built && command->compiles_c_as_cxx);
    command_set_language(command, is_c ? LANGUAGE_C : LANGUAGE_CXX);
    // Its build must bring in the runtime some other way, as nvcc -x cu does.
    if (use.uses_cuda && !use.includes_cuda && !is_built)
        g_ptr_array_add(command->host_switches, g_strdup("-includecuda_runtime.h"));
}

bool project_uses_cuda(const Project *project, const Job *job) {
    return !g_hash_table_contains(project->without_cuda, path_identity(job->path));
}

void project_assume_text(Project *project, const char *path, const SourceText *text) {
    survey_assume(project->survey, path, text->bytes, text->length);
    extensions_assume(project->extensions, path, text);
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
        .project = project,
        .dependencies = g_ptr_array_new_with_free_func(g_free),
    };
    g_autoptr(GError) problem = NULL;
    const Database *database = project->options->compiler ? NULL : project_database(project, folder);
    const DatabaseEntry *entry = database ? database_entry_for(database, path_identity(path)) : NULL;
    // A header that the build's own command misses is yet to be made, and no other can stand for it.
    const bool is_built = project->options->compiler || (entry && entry->identity == path_identity(path));
    if (!is_built) job->command->header_tree = own_tree(project, folder);
    if (!add_flags(project, job, entry, &problem)) job_fail(job, "%s", problem->message);
    choose_language(project, job, is_built);

    // A database may come from another machine, so a toolkit that it names need not be here.
    if (job->command->cuda_path && !project->options->cuda_path)
        job->toolkit = find_toolkit(job->command->cuda_path, NULL);
    if (!job->toolkit) job->toolkit = project->toolkit;
    extensions_add_torch(project->extensions, job, own_tree(project, folder));
    return job;
}

static bool is_source(const char *path, const Database *database) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return is_cuda_source(lower) || is_cuda_header(lower) || is_host_source(path) || is_python_source(path) ||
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
            if (!folder_holds_no_sources(path) && !project_walk(project, path, paths, error)) return false;
        } else if (*(char *)names->pdata[i] != '.' && is_source(path, database)) {
            g_ptr_array_add(paths, g_steal_pointer(&path));
        }
    }
    return true;
}
