#include "driver/plan/inputs.h"

#include "driver/error.h"
#include "driver/files.h"
#include "driver/plan/headers.h"
#include "driver/python/python.h"

// `is_demanded` keeps a host file that uses no CUDA.
static bool add_file(Plan *plan, const char *spelling, bool is_demanded, GError **error) {
    g_autofree char *path = path_in_real_folder(spelling);
    if (g_hash_table_contains(plan->jobs, path_identity(path))) return true;
    Job *job = plan_job(plan, path, error);
    if (!job) return false;
    progress_show_search(&plan->progress, g_hash_table_size(plan->jobs));
    const bool is_wanted = is_demanded || project_uses_cuda(plan->project, job);
    if (settings_exclude(job->settings, path))
        plan->excluded += is_wanted;
    else if (is_wanted)
        plan_add_job(plan, job, spelling);
    else
        g_ptr_array_add(plan->other_host_files, g_steal_pointer(&path));
    return true;
}

// One that can't be read counts only if it is named, for its job to say why.
static bool is_idle_python(const char *path, bool is_named) {
    if (!is_python_source(path)) return false;
    g_autoptr(SourceText) text = source_text_read(path, NULL);
    return text ? !python_may_hold_cuda(text) : !is_named;
}

// A host file that can't be read is kept, for its job to say why.
static bool add_named_file(Plan *plan, const char *spelling, GError **error) {
    if (is_idle_python(spelling, true)) return true;
    g_autoptr(SourceText) text = is_host_source(spelling) ? source_text_read(spelling, NULL) : NULL;
    return add_file(plan, spelling, !text, error);
}

static bool add_folder(Plan *plan, const char *spelling, GError **error) {
    const char *folder = path_identity(spelling);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!project_walk(plan->project, folder, paths, error)) return false;
    for (guint i = 0; i < paths->len; i++) {
        if (is_idle_python(paths->pdata[i], false)) continue;
        g_autofree char *path = g_build_filename(spelling, path_below(folder, paths->pdata[i]), NULL);
        if (!add_file(plan, g_str_has_prefix(path, "./") ? path + 2 : path, false, error)) return false;
    }
    return true;
}

static bool add_absolute_file(Plan *plan, const char *path, GError **error) {
    g_autofree char *resolved = path_in_real_folder(path);
    const char *below = path_below(path_identity("."), resolved);
    return add_file(plan, below ? below : resolved, false, error);
}

static bool add_standard_input(Plan *plan, const char *spelling, GError **error) {
    g_autoptr(GError) problem = NULL;
    g_autoptr(SourceText) text = source_text_read(NULL, &problem);
    if (text) project_assume_text(plan->project, spelling, text);
    if (!add_file(plan, spelling, true, error)) return false;
    if (plan->inputs->len == 0) return true;
    Job *job = ((Input *)plan->inputs->pdata[0])->own;
    job->from_stdin = true;
    sources_set_text(plan->sources, job->name, g_steal_pointer(&text));
    if (problem && !job->answer) job_fail(job, "%s", problem->message);
    return true;
}

static bool add_compiled_files(Plan *plan, GStrv compiler, GError **error) {
    g_autoptr(CompileCommand) command = command_new();
    if (!command_add_invocation(command, (const char *const *)compiler, path_identity("."), error))
        return false;
    for (guint i = 0; i < command->sources->len; i++)
        if (!add_absolute_file(plan, command->sources->pdata[i], error)) return false;
    for (guint i = 0; i < command->host_sources->len; i++)
        if (!add_absolute_file(plan, command->host_sources->pdata[i], error)) return false;
    return true;
}

static bool add_database_entries(Plan *plan, GError **error) {
    const Database *database = project_database(plan->project, NULL);
    for (guint i = 0; i < database->entries->len; i++)
        if (!add_absolute_file(plan, ((DatabaseEntry *)database->entries->pdata[i])->path, error))
            return false;
    return true;
}

// Leaves out the Python files that only mention a way to compile CUDA.
static void read_python_inputs(Plan *plan, const Options *options) {
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    for (guint i = 0; i < plan->inputs->len; i++) {
        Job *job = ((Input *)plan->inputs->pdata[i])->own;
        if (!is_python_source(job->path)) continue;
        plan_read_job(plan, job);
        g_ptr_array_add(jobs, job);
    }
    python_find_sources(jobs, options);
    for (guint i = plan->inputs->len; i-- > 0;)
        if (!python_has_cuda(((Input *)plan->inputs->pdata[i])->own))
            g_ptr_array_remove_index(plan->inputs, i);
}

static bool add_inputs(Plan *plan, const Options *options, GError **error) {
    if (options->compiler) return add_compiled_files(plan, options->compiler, error);
    if (options->stdin_filename) return add_standard_input(plan, options->stdin_filename, error);
    if (!options->paths[0]) return add_database_entries(plan, error);
    for (char **path = options->paths; *path; path++) {
        bool is_folder = g_file_test(*path, G_FILE_TEST_IS_DIR);
        if (!(is_folder ? add_folder(plan, *path, error) : add_named_file(plan, *path, error))) return false;
    }
    read_python_inputs(plan, options);
    headers_choose_includers(plan);
    return true;
}

Plan *plan_from_options(const Options *options, GError **error) {
    Plan *plan = plan_new(options, error);
    if (!plan) return NULL;
    const bool is_made = add_inputs(plan, options, error);
    progress_end(&plan->progress);
    if (!is_made) g_clear_pointer(&plan, plan_free);
    return plan;
}
