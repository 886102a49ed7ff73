#include "driver/plan/outcome.h"

#include "analyzer/disk/tree.h"

#include <unistd.h>

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

// The first gap that a parse error left, in a kernel or anywhere.
static const json_t *unparsed_gap(const Job *job, bool in_kernel) {
    const json_t *gaps = json_object_get(job->answer, "gaps");
    for (size_t i = 0; job_status(job) == STATUS_PARTIAL && i < json_array_size(gaps); i++) {
        const json_t *gap = json_array_get(gaps, i);
        if (g_strcmp0(text_at(gap, "reason"), "not-parsed") == 0 && (!in_kernel || text_at(gap, "kernel")))
            return gap;
    }
    return NULL;
}

bool job_has_parse_errors(const Job *job) {
    return unparsed_gap(job, false) || text_at(job->answer, "lost");
}

char *job_loss(const Job *job) {
    const json_t *gap = unparsed_gap(job, true);
    return gap ? g_strdup_printf("code of kernel '%s'", text_at(gap, "kernel"))
               : g_strdup(text_at(job->answer, "lost"));
}

bool job_fails_run(const Job *job) {
    if (job_status(job) == STATUS_FAILED)
        return job->command->language == LANGUAGE_CUDA || access(job->path, R_OK) != 0;
    g_autofree char *loss = job_loss(job);
    return loss && !job->settings->allows_partial;
}

const json_t *job_found_headers(const Job *job) {
    return json_object_get(json_object_get(job->answer, "header_tree"), "found");
}

const json_t *job_found_definitions(const Job *job) {
    return json_object_get(json_object_get(job->answer, "header_tree"), "definitions");
}

bool job_found_headers_hold(const Job *job) {
    const json_t *search = json_object_get(job->answer, "header_tree");
    if (!search) return true;
    const json_t *names = json_object_get(search, "names");
    g_autofree const char **list = g_new0(const char *, json_array_size(names) + 1);
    for (size_t i = 0; i < json_array_size(names); i++) list[i] = json_string_value(json_array_get(names, i));
    const char *tree = job->command ? job->command->header_tree : NULL;
    g_autofree char *digest = tree ? tree_digest(tree, list) : NULL;
    return digest && g_strcmp0(digest, text_at(search, "digest")) == 0;
}

void job_add_found_folders(Job *job) {
    GPtrArray *flags = job->command->flags;
    const json_t *definitions = job_found_definitions(job);
    for (size_t i = 0; i < json_array_size(definitions); i++) {
        const char *flag = json_string_value(json_array_get(definitions, i));
        if (flag && !g_ptr_array_find_with_equal_func(flags, flag, g_str_equal, NULL))
            g_ptr_array_add(flags, g_strdup(flag));
    }
    const json_t *found = job_found_headers(job);
    for (size_t i = 0; i < json_array_size(found); i++) {
        const char *name = text_at(json_array_get(found, i), "name"),
                   *path = text_at(json_array_get(found, i), "path");
        if (!name || !path || !g_path_is_absolute(path)) continue;
        g_autofree char *file = g_path_get_basename(name);
        if (!g_str_has_suffix(path, file)) continue; // A template, which is of no use to a compiler.
        g_autofree char *folder = tree_include_folder(path, name);
        g_autofree char *flag = g_strconcat("-I", folder, NULL);
        if (!g_ptr_array_find_with_equal_func(flags, flag, g_str_equal, NULL))
            g_ptr_array_add(flags, g_steal_pointer(&flag));
    }
}
