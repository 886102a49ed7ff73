#include "driver/plan/plan.h"

#include "driver/files.h"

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

Input *plan_add_job(Plan *plan, Job *job, const char *spelling) {
    job->name = sources_adopt_name(plan->sources, spelling);
    Input *input = g_new(Input, 1);
    *input = (Input){job->name, job, g_ptr_array_new(), g_hash_table_new(NULL, NULL)};
    g_ptr_array_add(plan->inputs, input);
    return input;
}

Input *plan_add_input(Plan *plan, const char *path) {
    return plan_add_job(plan, plan_job(plan, path, NULL), sources_name(plan->sources, path));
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
    if (!plan->project) g_clear_pointer(&plan, plan_free);
    return plan;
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

void plan_read_job(Plan *plan, Job *job) {
    if (!job->name) job->name = sources_name(plan->sources, job->path);
    g_autoptr(GError) problem = NULL;
    job->text = sources_text(plan->sources, job->name, &problem);
    if (problem && !job->answer) job_fail(job, "%s", problem->message);
}

GPtrArray *plan_jobs_in_use(Plan *plan) {
    GPtrArray *jobs = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < plan->inputs->len; i++) {
        const Input *input = plan->inputs->pdata[i];
        for (guint j = 0; j < MAX(input->through->len, 1); j++) {
            Job *job = input->through->len > 0 ? input->through->pdata[j] : input->own;
            if (!g_hash_table_add(seen, job)) continue;
            plan_read_job(plan, job);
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
