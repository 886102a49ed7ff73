#include "driver/job.h"

#include "driver/files.h"
#include "driver/unsaved.h"

#include <string.h>

static const char *const status_names[] = {
    [STATUS_COMPLETE] = "complete", [STATUS_PARTIAL] = "partial", [STATUS_FAILED] = "failed", NULL};

static Job *copy_of(const Job *original, GHashTable *overlay) {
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
        .overlay = overlay ? g_hash_table_ref(overlay) : NULL,
        .own_headers = original->own_headers ? g_ptr_array_ref(original->own_headers) : NULL,
        .is_copy = true,
        .project = original->project,
        .dependencies = g_ptr_array_new_with_free_func(g_free),
    };
    return job;
}

Job *job_new_trial(const Job *original, GHashTable *overlay) {
    Job *job = copy_of(original, overlay);
    job->ir_wish = original->programs ? IR_ALWAYS : IR_UNWANTED;
    job->has_unseen_callers = original->has_unseen_callers;
    return job;
}

Job *job_new_for_module(const Job *original) {
    Job *job = copy_of(original, original->overlay);
    job->ir_wish = IR_ALWAYS;
    return job;
}

// A host file's command names no GPU, so the first file with a kernel lends its own.
Job *job_new_joined(GPtrArray *members) {
    const Job *leader = members->pdata[0];
    for (guint i = 0; i < members->len && job_count(leader, "kernels_seen") == 0; i++)
        leader = members->pdata[i];
    Job *job = copy_of(leader, leader->overlay);
    job->members = g_ptr_array_ref(members);
    job->why_file = leader->why_file;
    job->why_line = leader->why_line;
    return job;
}

void job_forget_answer(Job *job) {
    g_clear_pointer(&job->module, g_bytes_unref);
    g_clear_pointer(&job->answer_alone, json_decref);
    g_clear_pointer(&job->answer, json_decref);
    g_clear_pointer(&job->search, json_decref);
    g_ptr_array_set_size(job->dependencies, 0);
}

void job_free(Job *job) {
    g_free(job->path);
    g_free(job->directory);
    g_clear_pointer(&job->overlay, g_hash_table_unref);
    if (!job->is_copy) command_free(job->command);
    g_clear_pointer(&job->members, g_ptr_array_unref);
    g_clear_pointer(&job->programs, g_ptr_array_unref);
    g_clear_pointer(&job->own_headers, g_ptr_array_unref);
    json_decref(job->embedded);
    job_forget_answer(job);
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
    const char *line_end = job->ir_wish == IR_UNWANTED ? NULL : memchr(output, '\n', length);
    const size_t module_start = line_end ? (size_t)(line_end + 1 - output) : length;
    json_auto_t *answer = json_loadb(output, module_start, 0, NULL);
    if (!is_well_formed(answer)) return false;
    json_int_t module_bytes = 0, peak_kilobytes = 0;
    if (json_unpack(answer, "{s{sI sI}}", "ending", "module_bytes", &module_bytes, "peak_kilobytes",
                    &peak_kilobytes) == 0) {
        if ((size_t)module_bytes != length - module_start) return false;
        job->peak_kilobytes = peak_kilobytes;
        json_object_del(answer, "ending");
    }
    if (module_start < length) {
        job->module = g_bytes_new(output + module_start, length - module_start);
        g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, job->module);
        json_object_set_new(answer, "module", json_string(digest));
    }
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

bool job_rests_on_unsaved(const Job *job) {
    if (!unsaved_exists()) return false;
    if (unsaved_text(job->path)) return true;
    for (guint i = 0; i < job->dependencies->len; i++)
        if (unsaved_text(job->dependencies->pdata[i])) return true;
    for (guint i = 0; job->members && i < job->members->len; i++)
        if (job_rests_on_unsaved(job->members->pdata[i])) return true;
    return false;
}

bool job_uses_cuda(const Job *job) {
    return json_is_true(json_object_get(json_object_get(job->answer, "interface"), "uses_cuda"));
}

const char *job_module_digest(const Job *job) {
    return json_string_value(json_object_get(job->answer, "module"));
}

json_int_t job_count(const Job *job, const char *key) {
    return json_integer_value(json_object_get(job->answer, key));
}

const char *file_status_name(FileStatus status) {
    return status_names[status];
}
