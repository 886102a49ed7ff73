#include "driver/run/expansion.h"

#include "analyzer/cuda/toolkit.h"
#include "driver/files.h"
#include "driver/plan/includes.h"

#include <math.h>
#include <string.h>
#include <time.h>

// The limits for a tiny file are these shares of its job's, and never less than at the defaults.
enum { LEAST_MEGABYTES = 256, SHARES_OF_MEMORY = 8, LEAST_SECONDS = 3, SHARES_OF_TIME = 20 };

// Each so many bytes of source add as much again. Templates that dispatch over many types and sizes take up
// to 0.5 s for each KB.
static const double BYTES_FOR_MORE_MEMORY = 16 << 10, BYTES_FOR_MORE_TIME = 4 << 10;

static GPtrArray *search_folders(const Job *job, const Toolkit *toolkit) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *variables = include_path_variables();
    g_autofree char *listed = g_strconcat(variables, ":/usr/local/include:/usr/include", NULL);
    g_auto(GStrv) others = g_strsplit(listed, ":", -1);
    for (guint i = 0; i < job->command->include_folders->len; i++)
        g_ptr_array_add(folders, g_strdup(job->command->include_folders->pdata[i]));
    for (char **folder = others; *folder; folder++)
        g_ptr_array_add(folders, path_absolute(job->directory, *folder));
    if (toolkit) {
        g_ptr_array_add(folders, g_strdup(toolkit->include_dir));
        g_ptr_array_add(folders, g_build_filename(toolkit->include_dir, "cccl", NULL));
    }
    return folders;
}

// The C library and CUDA's C interface are large, and cost next to nothing.
static bool is_cheap(const char *path, const char *text) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (toolkit_headers_version(folder) || strstr(path, "/include/crt/") || strstr(path, "/nv/")) return true;
    return g_str_equal(folder, "/usr/include") ||
           (path_below("/usr/include", path) && !strstr(text, "template"));
}

// A header that a macro names may be of any size.
static double bytes_in(const SourceText *text) {
    const bool includes_by_macro = g_regex_match_simple("^[ \\t]*#[ \\t]*include[ \\t]+\\w", text->bytes,
                                                        G_REGEX_RAW | G_REGEX_MULTILINE, 0);
    return includes_by_macro ? INFINITY : (double)text->length;
}

static void add_reach(IncludeGraph *graph, const char *path, IncludePath search, GHashTable *headers) {
    g_autoptr(GHashTable) reach = include_graph_reach(graph, path, search);
    g_autofree char **paths = (char **)g_hash_table_get_keys_as_array(reach, NULL);
    for (char **reached = paths; *reached; reached++) g_hash_table_add(headers, *reached);
}

// A set of path_identity.
static GHashTable *headers_of(const Job *job, const GPtrArray *folders) {
    GHashTable *headers = g_hash_table_new(NULL, NULL);
    IncludeGraph *graph = include_graph_new();
    const IncludePath search = {.folders = folders, .tree = job->command->header_tree};
    // Standard input and the sources in a Python file are not on disk.
    include_graph_assume(graph, path_identity(job->path), job->text->bytes, job->text->length);
    add_reach(graph, job->path, search, headers);
    for (guint i = 0; i < job->command->flags->len; i++) {
        const char *flag = job->command->flags->pdata[i];
        for (guint j = 0; g_str_has_prefix(flag, "-include") && j < folders->len; j++) {
            g_autofree char *forced = path_absolute(folders->pdata[j], flag + strlen("-include"));
            if (g_hash_table_add(headers, (char *)path_identity(forced)))
                add_reach(graph, forced, search, headers);
        }
    }
    include_graph_free(graph);
    return headers;
}

static double source_bytes(const Job *job) {
    g_autoptr(Toolkit) toolkit = toolkit_find(job->toolkit, NULL);
    g_autoptr(GPtrArray) folders = search_folders(job, toolkit);
    g_autoptr(GHashTable) headers = headers_of(job, folders);
    double bytes = bytes_in(job->text);
    g_autofree char **paths = (char **)g_hash_table_get_keys_as_array(headers, NULL);
    for (char **path = paths; *path; path++) {
        g_autoptr(SourceText) text = source_text_read(*path, NULL);
        if (text && !is_cheap(*path, text->bytes)) bytes += bytes_in(text);
    }
    return bytes;
}

// Processor time since the worker last read a file, which leaves out the headers and every earlier try at the
// parse. 0 where the kernel doesn't count reads.
static double seconds_without_reading(ExpansionWatch *watch, GPid worker) {
    static const char label[] = "syscr:";
    g_autofree char *path = g_strdup_printf("/proc/%d/io", worker);
    g_autofree char *counts = NULL;
    const char *line = g_file_get_contents(path, &counts, NULL, NULL) ? strstr(counts, label) : NULL;
    clockid_t clock = 0;
    struct timespec used;
    if (!line || clock_getcpuclockid(worker, &clock) != 0 || clock_gettime(clock, &used) != 0) return 0;
    const double now = (double)used.tv_sec + ((double)used.tv_nsec / 1e9);
    const guint64 reads = g_ascii_strtoull(line + strlen(label), NULL, 10);
    if (reads != watch->reads || reads == 0) watch->last_read_at = now;
    watch->reads = reads;
    return now - watch->last_read_at;
}

void expansion_check(ExpansionWatch *watch, Job *job, GPid worker, guint64 megabytes,
                     const Options *options) {
    const double of_memory =
        (double)megabytes / MAX(LEAST_MEGABYTES, (double)options->memory_limit_mb / SHARES_OF_MEMORY);
    const double of_time = seconds_without_reading(watch, worker) /
                           MAX(LEAST_SECONDS, (double)options->timeout_seconds / SHARES_OF_TIME);
    if (MAX(of_memory, of_time) <= 1) return;
    if (watch->source_bytes == 0) watch->source_bytes = source_bytes(job);
    const bool is_memory = of_memory > 1 + (watch->source_bytes / BYTES_FOR_MORE_MEMORY);
    if (!is_memory && of_time <= 1 + (watch->source_bytes / BYTES_FOR_MORE_TIME)) return;
    job_fail(job,
             "its parse ran past the %s limit for a file of its size, so a macro or template may expand "
             "without end; %s raises the limit",
             is_memory ? "memory" : "time", is_memory ? "--memory-limit" : "--timeout");
}
