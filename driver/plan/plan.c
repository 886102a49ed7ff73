#include "driver/plan/plan.h"

#include "driver/error.h"
#include "driver/files.h"
#include "driver/plan/headers.h"
#include "driver/python/python.h"

static void input_free(void *data) {
    Input *input = data;
    g_ptr_array_unref(input->through);
    g_hash_table_unref(input->scope);
    g_free(input);
}

Job *plan_job(Plan *plan, const char *path, GError **error) {
    const char *identity = path_identity(path);
    Job *job = g_hash_table_lookup(plan->jobs, identity);
    if (job) return job;
    job = project_job(plan->project, path, error);
    if (job) g_hash_table_insert(plan->jobs, (char *)identity, job);
    return job;
}

static Input *add_input(Plan *plan, Job *job, const char *spelling) {
    job->name = sources_adopt_name(plan->sources, spelling);
    Input *input = g_new(Input, 1);
    *input = (Input){job->name, job, g_ptr_array_new(), g_hash_table_new(NULL, NULL)};
    g_ptr_array_add(plan->inputs, input);
    return input;
}

Input *plan_add_input(Plan *plan, const char *path) {
    return add_input(plan, plan_job(plan, path, NULL), sources_name(plan->sources, path));
}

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
        add_input(plan, job, spelling);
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

static void read_job(Plan *plan, Job *job) {
    if (!job->name) job->name = sources_name(plan->sources, job->path);
    g_autoptr(GError) problem = NULL;
    job->text = sources_text(plan->sources, job->name, &problem);
    if (problem && !job->answer) job_fail(job, "%s", problem->message);
}

// Leaves out the Python files that only mention a way to compile CUDA.
static void read_python_inputs(Plan *plan, const Options *options) {
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    for (guint i = 0; i < plan->inputs->len; i++) {
        Job *job = ((Input *)plan->inputs->pdata[i])->own;
        if (!is_python_source(job->path)) continue;
        read_job(plan, job);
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

Plan *plan_new(const Options *options, GError **error) {
    Plan *plan = g_new(Plan, 1);
    *plan = (Plan){
        .project = project_new(options, error),
        .sources = sources_new(),
        .inputs = g_ptr_array_new_with_free_func(input_free),
        .other_host_files = g_ptr_array_new_with_free_func(g_free),
        .jobs = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)job_free),
        .progress = progress_begin(!options->quiet && !options->compiler),
    };
    const bool is_made = plan->project && add_inputs(plan, options, error);
    progress_end(&plan->progress);
    if (is_made) return plan;
    plan_free(plan);
    return NULL;
}

void plan_free(Plan *plan) {
    if (!plan) return;
    g_ptr_array_unref(plan->inputs);
    g_ptr_array_unref(plan->other_host_files);
    g_hash_table_unref(plan->jobs);
    sources_free(plan->sources);
    project_free(plan->project);
    g_free(plan);
}

GPtrArray *plan_jobs_in_use(Plan *plan) {
    GPtrArray *jobs = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < plan->inputs->len; i++) {
        const Input *input = plan->inputs->pdata[i];
        for (guint j = 0; j < MAX(input->through->len, 1); j++) {
            Job *job = input->through->len > 0 ? input->through->pdata[j] : input->own;
            if (!g_hash_table_add(seen, job)) continue;
            read_job(plan, job);
            g_ptr_array_add(jobs, job);
        }
    }
    return jobs;
}

const Job *input_job(const Input *input) {
    const Job *worst = input->through->len > 0 ? input->through->pdata[0] : input->own;
    for (guint i = 1; i < input->through->len; i++)
        if (job_status(input->through->pdata[i]) > job_status(worst)) worst = input->through->pdata[i];
    return worst;
}
