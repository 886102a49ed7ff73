#include "driver/plan/headers.h"

#include "driver/files.h"
#include "driver/plan/outcome.h"

#include <string.h>

// Each may instantiate other templates, but a common header must not set off a lint of the whole project.
enum { MOST_ADDED_INCLUDERS = 3 };

typedef struct {
    Plan *plan;
    IncludeGraph *graph;
    GHashTable *reaches;    // From a Job to its include_graph_reach.
    GHashTable *candidates; // From a Database, or a project's interned root, to the jobs of its sources.
} Search;

static Search search_new(Plan *plan) {
    return (Search){
        .plan = plan,
        .graph = include_graph_new(),
        .reaches = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
        .candidates = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
    };
}

static void search_clear(Search *search) {
    g_hash_table_unref(search->candidates);
    g_hash_table_unref(search->reaches);
    include_graph_free(search->graph);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

typedef struct {
    Job *job;
    bool launches;
    unsigned depth, distance;
} Includer;

static GHashTable *reach_of(Search *search, Job *job) {
    if (!g_hash_table_contains(search->reaches, job))
        g_hash_table_insert(
            search->reaches, job,
            include_graph_reach(search->graph, job->path, project_include_path(job->command)));
    return g_hash_table_lookup(search->reaches, job);
}

static bool has_launch(const char *path) {
    g_autoptr(SourceText) text = source_text_read(path, NULL);
    return text && strstr(text->bytes, "<<<");
}

static int compare_includers(const void *left, const void *right) {
    const Includer *a = left, *b = right;
    if (a->depth != b->depth) return a->depth < b->depth ? -1 : 1;
    if (a->launches != b->launches) return a->launches ? -1 : 1;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return strcmp(a->job->path, b->job->path);
}

// Takes up to `most` of `jobs`, the likeliest to use the header first.
static bool choose_among(Search *search, Input *header, const GPtrArray *jobs, guint most) {
    const char *identity = path_identity(header->own->path);
    g_autoptr(GArray) includers = g_array_new(false, false, sizeof(Includer));
    for (guint i = 0; i < jobs->len; i++) {
        Job *job = jobs->pdata[i];
        if (job->command->language != LANGUAGE_CUDA) continue; // It would not see the kernels.
        unsigned depth = GPOINTER_TO_UINT(g_hash_table_lookup(reach_of(search, job), identity));
        if (depth == 0 || job == header->own) continue;
        Includer includer = {job, most < jobs->len && has_launch(job->path), depth,
                             path_distance(job->path, identity)};
        g_array_append_val(includers, includer);
    }
    g_array_sort(includers, compare_includers);
    for (guint i = 0; i < MIN(includers->len, most); i++)
        g_ptr_array_add(header->through, g_array_index(includers, Includer, i).job);
    return includers->len > 0;
}

static void add_candidate(Plan *plan, const char *path, GPtrArray *jobs) {
    Job *job = is_header(path) ? NULL : plan_job(plan, path, NULL);
    if (job && !settings_exclude(job->settings, job->path)) g_ptr_array_add(jobs, job);
}

static const GPtrArray *jobs_in_database(Search *search, const char *folder) {
    const Database *database = project_database(search->plan->project, folder);
    GPtrArray *jobs = g_hash_table_lookup(search->candidates, database);
    if (jobs) return jobs;
    jobs = g_ptr_array_new();
    g_hash_table_insert(search->candidates, (void *)database, jobs);
    for (guint i = 0; database && i < database->entries->len; i++) {
        const DatabaseEntry *entry = database->entries->pdata[i];
        if (!entry->is_host) add_candidate(search->plan, entry->path, jobs);
    }
    return jobs;
}

// The sources of the project that holds `folder`; outside one, those in the folder itself.
static const GPtrArray *jobs_in_project(Search *search, const char *folder) {
    static const char *const markers[] = {".git", ".cudalint.yaml", ".cudalint.yml", NULL};
    g_autofree char *marker = find_upwards(folder, markers);
    g_autofree char *top = marker ? g_path_get_dirname(marker) : g_strdup(folder);
    const char *root = g_intern_string(top);
    GPtrArray *jobs = g_hash_table_lookup(search->candidates, root);
    if (jobs) return jobs;
    jobs = g_ptr_array_new();
    g_hash_table_insert(search->candidates, (char *)root, jobs);

    g_autoptr(GPtrArray) paths = marker ? g_ptr_array_new_with_free_func(g_free) : list_folder(root, NULL);
    if (marker) project_walk(search->plan->project, root, paths, NULL);
    for (guint i = 0; paths && i < paths->len; i++) {
        g_autofree char *path = path_absolute(root, paths->pdata[i]);
        if (is_cuda_source(path)) add_candidate(search->plan, path, jobs);
    }
    return jobs;
}

static void record_scope(Search *search, Input *header) {
    const Job *includer = header->through->pdata[0];
    g_autoptr(GHashTable) reach =
        include_graph_reach(search->graph, header->own->path, project_include_path(includer->command));
    g_autofree const char **paths = (const char **)g_hash_table_get_keys_as_array(reach, NULL);
    for (const char **path = paths; *path; path++)
        g_hash_table_add(header->scope, (char *)sources_name(search->plan->sources, *path));
    g_hash_table_add(header->scope, (char *)header->name);
}

// `wants_includers` picks the inputs to seek them for.
static void choose_includers(Plan *plan, bool (*wants_includers)(const Input *)) {
    g_auto(Search) search = search_new(plan);
    g_autoptr(GPtrArray) in_run = g_ptr_array_new();
    for (guint i = 0; i < plan->inputs->len; i++) {
        const Input *input = plan->inputs->pdata[i];
        if (!is_header(input->own->path)) g_ptr_array_add(in_run, input->own);
    }

    for (guint i = 0; i < plan->inputs->len; i++) {
        Input *input = plan->inputs->pdata[i];
        if (!wants_includers(input)) continue;
        g_autoptr(SourceText) text = source_text_read(input->own->path, NULL);
        if (!text) continue; // Its own job says why.
        if (choose_among(&search, input, in_run, G_MAXUINT)) continue;
        g_autofree char *folder = g_path_get_dirname(input->own->path);
        if (choose_among(&search, input, jobs_in_database(&search, folder), MOST_ADDED_INCLUDERS) ||
            choose_among(&search, input, jobs_in_project(&search, folder), MOST_ADDED_INCLUDERS))
            record_scope(&search, input);
    }
}

static bool is_header_input(const Input *input) {
    return is_header(input->own->path);
}

void headers_choose_includers(Plan *plan) {
    choose_includers(plan, is_header_input);
}

static bool was_linted_alone(const Input *input) {
    return input->through->len == 0 && input->own->answer && !input->own->from_stdin;
}

static bool fails_alone(const Input *input) {
    return was_linted_alone(input) && job_status(input->own) == STATUS_PARTIAL &&
           job_has_parse_errors(input->own);
}

// A source that doesn't parse alone may be meant to be included. A build's own command shows that it isn't.
static bool may_be_fragment(const Input *input) {
    return !is_header_input(input) && fails_alone(input) && input->own->command->header_tree;
}

// A library of headers alone may have no source that includes them, but one header that includes the others.
static void adopt_by_headers(Plan *plan) {
    g_autoptr(GPtrArray) whole = g_ptr_array_new();
    for (guint i = 0; i < plan->inputs->len; i++) {
        const Input *input = plan->inputs->pdata[i];
        if (is_header_input(input) && was_linted_alone(input) && job_status(input->own) == STATUS_COMPLETE)
            g_ptr_array_add(whole, input->own);
    }
    g_auto(Search) search = search_new(plan);
    for (guint i = 0; i < plan->inputs->len; i++) {
        Input *input = plan->inputs->pdata[i];
        if (is_header_input(input) && fails_alone(input)) choose_among(&search, input, whole, G_MAXUINT);
    }
}

void headers_adopt_fragments(Plan *plan) {
    choose_includers(plan, may_be_fragment);
    adopt_by_headers(plan);
}

static bool has_read(const Job *job, const char *header) {
    const char *name = strrchr(header, '/');
    for (guint i = 0; i < job->dependencies->len; i++) {
        const char *path = job->dependencies->pdata[i];
        if (g_str_has_suffix(path, name) &&
            (g_str_equal(path, header) || path_identity(path) == path_identity(header)))
            return true;
    }
    return false;
}

void headers_drop_false_includers(Plan *plan) {
    for (guint i = 0; i < plan->inputs->len; i++) {
        Input *input = plan->inputs->pdata[i];
        for (guint j = input->through->len; j-- > 0;) {
            const Job *includer = input->through->pdata[j];
            if (!has_read(includer, input->own->path)) g_ptr_array_remove_index(input->through, j);
        }
    }
}
