#include "driver/cache/results.h"

#include "analyzer/disk/nearby.h"
#include "analyzer/disk/snapshot.h"
#include "driver/cache/entry.h"
#include "driver/files.h"
#include "driver/plan/includes.h"
#include "driver/plan/outcome.h"
#include "driver/run/worker.h"
#include "driver/unsaved.h"

#include <string.h>

// A file's entry is a GVariant of the snapshot, the answer, the
// header that it misses, if any, and the folder that it suggests for that. A joined program's is its answer
// alone.
#define ENTRY_TYPE "(" SNAPSHOT_TYPE "ayayay)"
enum { ENTRY_VERSION = 2 };

static char *entry_path(const CacheFolder *cache, const char *program, const Job *job) {
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *variables = include_path_variables();
    g_autofree char *context =
        g_strdup_printf("%d %s %" G_GUINT64_FORMAT " %s %s", ENTRY_VERSION, CUDALINT_VERSION,
                        file_stamp(program), job->directory, variables);
    g_checksum_update(key, (const guchar *)context, (gssize)strlen(context) + 1);
    g_auto(GStrv) arguments = worker_arguments(job);
    for (char **argument = arguments; *argument; argument++)
        g_checksum_update(key, (const guchar *)*argument, (gssize)strlen(*argument) + 1);
    g_checksum_update(key, (const guchar *)job->text->bytes, (gssize)job->text->length);
    for (guint i = 0; job->members && i < job->members->len; i++) {
        const Job *member = job->members->pdata[i];
        g_autofree char *part =
            g_strdup_printf(" %s %d", job_module_digest(member) ? job_module_digest(member) : "",
                            command_has_per_thread_stream(member->command));
        g_checksum_update(key, (const guchar *)part, -1);
    }
    return g_build_filename(cache->results, g_checksum_get_string(key), NULL);
}

// Empty for none.
static char *suggested_folder(const char *missing, const Job *job) {
    char *folder = *missing ? find_nearby(missing, job->path) : NULL;
    return folder ? folder : g_strdup("");
}

// The header may be one that is yet to be saved.
static bool may_miss_unsaved(const char *missing) {
    return *missing && unsaved_exists();
}

bool results_read_entry(GBytes *body, Job *job) {
    g_autoptr(GVariant) entry =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(ENTRY_TYPE), body, false));
    g_autoptr(GVariant) snapshot = NULL;
    const char *answer = NULL, *missing = NULL, *suggested = NULL;
    g_variant_get(entry, "(@" SNAPSHOT_TYPE "^&ay^&ay^&ay)", &snapshot, &answer, &missing, &suggested);
    g_autofree char *suggested_now = suggested_folder(missing, job);
    job->from_cache = g_str_equal(suggested, suggested_now) && snapshot_holds(snapshot, job->dependencies) &&
                      job_take_answer(job, answer, strlen(answer)) && job_found_headers_hold(job) &&
                      !job_rests_on_unsaved(job) && !may_miss_unsaved(missing);
    if (!job->from_cache) g_clear_pointer(&job->answer, json_decref);
    if (!job->from_cache) g_ptr_array_set_size(job->dependencies, 0);
    return job->from_cache;
}

bool results_load(const CacheFolder *cache, const char *program, Job *job) {
    if (job->overlay) return false;
    g_autofree char *path = entry_path(cache, program, job);
    g_autoptr(GBytes) body = cache_entry_read(path);
    if (!body || !job->members) return body && results_read_entry(body, job);
    job->from_cache = job_take_answer(job, g_bytes_get_data(body, NULL), g_bytes_get_size(body));
    return job->from_cache;
}

// The key is of the text that the driver read; the worker read the file again, later.
static bool was_edited_meanwhile(const Job *job) {
    if (job->from_stdin) return false;
    g_autoptr(SourceText) now = source_text_read(job->path, NULL);
    return !now || !g_str_equal(now->bytes, job->text->bytes) ||
           file_changed_at(job->path) >= job->started_at;
}

static GPtrArray *texts_in(const json_t *array) {
    GPtrArray *texts = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is_string(json_array_get(array, i)))
            g_ptr_array_add(texts, (char *)json_string_value(json_array_get(array, i)));
    return texts;
}

static GVariant *snapshot_of(const Job *job) {
    g_autoptr(GPtrArray) names = texts_in(json_object_get(job->search, "names"));
    g_autoptr(GPtrArray) folders = texts_in(json_object_get(job->search, "folders"));
    g_autofree char *own_folder = g_path_get_dirname(job->path);
    g_ptr_array_add(folders, own_folder);
    g_ptr_array_add(folders, job->directory); // Where -include looks first.
    return snapshot_take(&(DiskUse){job->dependencies, names, folders,
                                    g_path_is_absolute(job->toolkit) ? job->toolkit : NULL, job->started_at});
}

// NULL if the answer can't be trusted to hold.
static GBytes *entry_of(const Job *job) {
    if (job_rests_on_unsaved(job)) return NULL;
    g_autofree char *answer = json_dumps(job->answer, JSON_COMPACT);
    if (job->members) return g_bytes_new(answer, strlen(answer));
    if (!job->search || was_edited_meanwhile(job)) return NULL;
    g_autoptr(GVariant) snapshot = snapshot_of(job);
    if (!snapshot) return NULL;
    const char *missing = json_string_value(json_object_get(job->search, "missing"));
    if (!missing) missing = "";
    g_autofree char *suggested = suggested_folder(missing, job);
    g_autoptr(GVariant) entry = g_variant_ref_sink(
        g_variant_new("(@" SNAPSHOT_TYPE "^ay^ay^ay)", snapshot, answer, missing, suggested));
    return g_variant_get_data_as_bytes(entry);
}

void results_store(const CacheFolder *cache, const char *program, const Job *job) {
    g_autoptr(GBytes) body = job->overlay || job_status(job) == STATUS_FAILED ? NULL : entry_of(job);
    if (!body) return;
    g_autofree char *path = entry_path(cache, program, job);
    cache_entry_write(path, body);
}
