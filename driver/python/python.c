#include "driver/python/python.h"

#include "driver/files.h"
#include "driver/link/analysis.h"
#include "driver/plan/project.h"
#include "driver/python/answer.h"
#include "driver/python/reader.h"
#include "driver/run/pool.h"

#include <string.h>

bool python_may_hold_cuda(const SourceText *text) {
    static const char *const names[] = {"load_inline", "RawKernel", "RawModule"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        for (const char *at = text->bytes; (at = strstr(at, names[i]));) {
            at += strlen(names[i]);
            at += strspn(at, " \t");
            // It is called, or given another name.
            if (strchr("(,)\r\n", *at) || g_str_has_prefix(at, "as ")) return true;
        }
    return false;
}

static bool awaits_answer(const Job *job) {
    return !job->answer && !job->members && is_python_source(job->path);
}

static const SourceText *text_of(const Job *job) {
    const SourceText *mended =
        job->overlay ? g_hash_table_lookup(job->overlay, path_identity(job->path)) : NULL;
    return mended ? mended : job->text;
}

void python_find_sources(const GPtrArray *jobs, const Options *options) {
    g_autoptr(GPtrArray) unread = g_ptr_array_new(), texts = g_ptr_array_new();
    for (guint i = 0; i < jobs->len; i++) {
        Job *job = jobs->pdata[i];
        if (!awaits_answer(job) || job->embedded) continue;
        if (python_may_hold_cuda(text_of(job))) {
            g_ptr_array_add(unread, job);
            g_ptr_array_add(texts, (SourceText *)text_of(job));
        } else {
            job->embedded = json_object();
        }
    }
    json_auto_t *answers = python_read("kernels", texts, options);
    for (guint i = 0; i < unread->len; i++) {
        Job *job = unread->pdata[i];
        json_t *answer = json_array_get(answers, i);
        const char *problem = json_string_value(json_object_get(answer, "error"));
        if (problem)
            job_fail(job, "%s", problem);
        else
            job->embedded = json_incref(answer);
    }
}

bool python_has_cuda(const Job *job) {
    return !job->embedded || json_array_size(json_object_get(job->embedded, "programs")) > 0 ||
           json_array_size(json_object_get(job->embedded, "gaps")) > 0;
}

static void add_flags(Job *job, const json_t *flags) {
    g_autofree const char **words = g_new0(const char *, json_array_size(flags) + 1);
    for (size_t i = 0; i < json_array_size(flags); i++)
        words[i] = json_string_value(json_array_get(flags, i));
    g_autofree char *folder = g_path_get_dirname(job->path);
    g_autoptr(GError) problem = NULL;
    if (!command_add_flags(job->command, words, DIALECT_NVCC, folder, &problem) && !job->answer)
        job_fail(job, "%s", problem->message);
}

static void pass_on_why(const Job *python, const Unit *unit) {
    const bool is_own = g_strcmp0(python->why_file, python->path) == 0;
    unit->job->why_line = is_own ? unit_map_find_line(unit->map, python->why_line) : python->why_line;
    if (unit->job->why_line) unit->job->why_file = is_own ? unit->job->path : python->why_file;
}

// NULL if the settings are at fault.
static Job *add_unit(const Job *python, const json_t *json, GArray *units, GError **error) {
    g_autofree char *path = g_strdup_printf("%s.%u.cu", python->path, units->len + 1);
    g_autoptr(UnitMap) map = unit_map_new(json, text_of(python));
    project_assume_text(python->project, path, unit_map_text(map));
    Job *job = project_job(python->project, path, error);
    if (!job) return NULL;
    const Unit unit = {job, g_steal_pointer(&map), json};
    g_array_append_val(units, unit);
    job->name = python->name;
    job->text = unit_map_text(unit.map);
    job->from_stdin = true;
    job->is_thorough = python->is_thorough;
    job->overlay = python->overlay ? g_hash_table_ref(python->overlay) : NULL;
    add_flags(job, json_object_get(json, "flags"));
    pass_on_why(python, &unit);
    return job;
}

static void unit_clear(void *data) {
    const Unit *unit = data;
    job_free(unit->job);
    unit_map_free(unit->map);
}

typedef struct {
    GPtrArray *files;    // Of Job *.
    GPtrArray *units;    // For each of those, a GArray of Unit.
    GPtrArray *jobs;     // Those of all the units.
    GPtrArray *programs; // GPtrArrays of those that are built together.
} Batch;

// A program's worker takes its question from one of the members.
static void share_why(const GPtrArray *members) {
    for (guint i = 0; i < members->len; i++) {
        Job *member = members->pdata[i];
        const Job *other = members->pdata[(i + 1) % members->len];
        if (member->why_file) continue;
        member->why_file = other->why_file;
        member->why_line = other->why_line;
    }
}

static bool add_file(const Batch *batch, Job *python, GError **error) {
    GArray *units = g_array_new(false, false, sizeof(Unit));
    g_array_set_clear_func(units, unit_clear);
    g_ptr_array_add(batch->files, python);
    g_ptr_array_add(batch->units, units);
    const json_t *programs = json_object_get(python->embedded, "programs");
    for (size_t i = 0; i < json_array_size(programs); i++) {
        const json_t *program = json_array_get(programs, i);
        g_autoptr(GPtrArray) members = g_ptr_array_new();
        for (size_t j = 0; j < json_array_size(program); j++) {
            Job *job = add_unit(python, json_array_get(program, j), units, error);
            if (!job) return false;
            job->ir_wish = json_array_size(program) > 1 ? IR_ALWAYS : IR_UNWANTED;
            g_ptr_array_add(members, job);
            g_ptr_array_add(batch->jobs, job);
        }
        share_why(members);
        if (members->len > 1) g_ptr_array_add(batch->programs, g_steal_pointer(&members));
    }
    return true;
}

static bool has_failed_member(const GPtrArray *members) {
    for (guint i = 0; i < members->len; i++)
        if (job_status(members->pdata[i]) == STATUS_FAILED) return true;
    return false;
}

bool python_lint(const GPtrArray *jobs, const Options *options, GError **error) {
    python_find_sources(jobs, options);
    g_autoptr(GPtrArray) files = g_ptr_array_new(), unit_jobs = g_ptr_array_new();
    g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    const Batch batch = {files, units, unit_jobs, programs};
    for (guint i = 0; i < jobs->len; i++)
        if (awaits_answer(jobs->pdata[i]) && !add_file(&batch, jobs->pdata[i], error)) return false;
    if (unit_jobs->len > 0 && !pool_run(unit_jobs, options, error)) return false;
    for (guint i = programs->len; i-- > 0;)
        if (has_failed_member(programs->pdata[i])) g_ptr_array_remove_index(programs, i);
    if (!programs_analyse(programs, options, error)) return false;
    for (guint i = 0; i < files->len; i++) python_conclude(files->pdata[i], units->pdata[i]);
    return true;
}
