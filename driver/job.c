#include "driver/job.h"

#include "driver/files.h"

static const char *const status_names[] = {
    [STATUS_COMPLETE] = "complete", [STATUS_PARTIAL] = "partial", [STATUS_FAILED] = "failed", NULL};

Job *job_new_trial(const Job *original, GHashTable *overlay) {
    Job *job = g_new(Job, 1);
    *job = (Job){
        .path = g_strdup(original->path),
        .name = original->name,
        .directory = g_strdup(original->directory),
        .command = original->command,
        .settings = original->settings,
        .toolkit = original->toolkit,
        .text = original->text,
        .from_stdin = original->from_stdin,
        .is_thorough = original->is_thorough,
        .overlay = g_hash_table_ref(overlay),
        .dependencies = g_ptr_array_new_with_free_func(g_free),
    };
    return job;
}

void job_free(Job *job) {
    g_free(job->path);
    g_free(job->directory);
    if (job->overlay)
        g_hash_table_unref(job->overlay);
    else
        command_free(job->command);
    json_decref(job->answer);
    json_decref(job->search);
    g_ptr_array_unref(job->dependencies);
    g_free(job);
}

static bool is_well_formed(const json_t *answer) {
    const char *status = json_string_value(json_object_get(answer, "status"));
    const json_t *findings = json_object_get(answer, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        Finding *finding = finding_from_json(json_array_get(findings, i));
        if (!finding) return false;
        finding_free(finding);
    }
    return status && g_strv_contains(status_names, status);
}

bool job_take_answer(Job *job, const char *output, size_t length) {
    json_auto_t *answer = json_loadb(output, length, 0, NULL);
    if (!is_well_formed(answer)) return false;
    const json_t *dependencies = json_object_get(answer, "dependencies");
    for (size_t i = 0; i < json_array_size(dependencies); i++) {
        const char *path = json_string_value(json_array_get(dependencies, i));
        if (path && !g_str_equal(path, job->path))
            g_ptr_array_add(job->dependencies, path_absolute(job->directory, path));
    }
    job->search = json_incref(json_object_get(answer, "search"));
    json_object_del(answer, "search");
    json_object_del(answer, "dependencies");
    job->answer = json_incref(answer);
    return true;
}

void job_fail(Job *job, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *reason = g_strdup_vprintf(format, values);
    va_end(values);
    job->answer =
        json_pack("{ss so}", "status", status_names[STATUS_FAILED], "reason", json_from_text(reason));
}

FileStatus job_status(const Job *job) {
    const char *name = json_string_value(json_object_get(job->answer, "status"));
    FileStatus status = STATUS_COMPLETE;
    while (status < STATUS_FAILED && g_strcmp0(name, status_names[status]) != 0) status++;
    return status;
}

const char *job_reason(const Job *job) {
    const char *reason = json_string_value(json_object_get(job->answer, "reason"));
    return reason ? reason : "";
}

json_int_t job_count(const Job *job, const char *key) {
    return json_integer_value(json_object_get(job->answer, key));
}

const char *file_status_name(FileStatus status) {
    return status_names[status];
}
