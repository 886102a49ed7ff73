#include "driver/link/programs.h"

#include "driver/files.h"
#include "driver/link/analysis.h"
#include "driver/link/callers.h"
#include "driver/link/grouping.h"
#include "driver/run/pool.h"

// One changed file must not set off a lint of the whole project.
enum { MOST_COMPANIONS = 16, MOST_COMPANIONS_OF_A_FILE = 2, THOROUGH_FACTOR = 64 };

typedef struct {
    Plan *plan;
    const Options *options;
    const Job *first; // Whose --why holds for all.
    Atlas *atlas;
    GHashTable *searched; // The sources whose callers have been looked for.
    GHashTable *callees;  // For each caller that was found, the first source that it was found for.
    guint room;           // For more files that were not asked for.
} Search;

static bool may_have_partners(const Job *job) {
    const json_t *interface = json_object_get(job->answer, "interface");
    return json_object_size(json_object_get(interface, "needed")) > 0 ||
           (json_object_size(json_object_get(interface, "defined")) > 0 &&
            !json_is_true(json_object_get(interface, "has_main")));
}

static Job *companion_for(Search *search, Source *source, bool *is_news) {
    if (source->job || source->is_excluded || (!source->is_asked_for && search->room == 0)) return NULL;
    Job *job = plan_job(search->plan, source->path, NULL);
    if (!job || settings_exclude(job->settings, job->path)) {
        source->is_excluded = *is_news = true;
        return NULL;
    }
    search->room -= !source->is_asked_for;
    if (!job->name) job->name = sources_name(search->plan->sources, job->path);
    job->text = sources_text(search->plan->sources, job->name, NULL);
    if (!job->text) return NULL;
    job->is_companion = !source->is_asked_for;
    job->is_thorough = job->settings->is_thorough;
    job->ir_wish = IR_IF_USEFUL;
    return job;
}

// Sets `is_news` if anything was learned.
static bool parse(Search *search, const GPtrArray *sources, bool *is_news, GError **error) {
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    for (guint i = 0; i < sources->len; i++) {
        Source *source = sources->pdata[i];
        Job *job = companion_for(search, source, is_news);
        if (job) g_ptr_array_add(jobs, source->job = job);
    }
    if (jobs->len > 0 && !pool_run(jobs, search->options, error)) return false;
    for (guint i = 0; i < jobs->len; i++) atlas_learn(search->atlas, jobs->pdata[i]);
    *is_news |= jobs->len > 0;
    return true;
}

static bool any_source(const GPtrArray *sources, bool (*test)(const Source *)) {
    for (guint i = 0; i < sources->len; i++)
        if (test(sources->pdata[i])) return true;
    return false;
}

static bool is_asked_for(const Source *source) {
    return source->is_asked_for;
}

static bool is_wanted_program(const GPtrArray *program) {
    return any_source(program, is_asked_for) && any_source(program, source_uses_cuda);
}

static void find_callers_once(const Search *search, Source *source, GPtrArray *callers) {
    if (!source->interface || !g_hash_table_add(search->searched, source)) return;
    const guint known = callers->len;
    callers_of(search->atlas, source, callers);
    for (guint i = known; i < callers->len; i++)
        if (!g_hash_table_contains(search->callees, callers->pdata[i]))
            g_hash_table_insert(search->callees, callers->pdata[i], source);
}

// Goes up from the files that were asked for, and from a caller only once it has proved to be one.
static GPtrArray *find_callers(const Search *search, const Grouping *grouping) {
    GPtrArray *callers = g_ptr_array_new();
    const GPtrArray *sources = atlas_sources(search->atlas);
    for (guint i = 0; i < sources->len; i++) {
        Source *source = sources->pdata[i];
        if (source->is_asked_for && source->is_root && (source->is_seed || source_uses_cuda(source)))
            find_callers_once(search, source, callers);
    }
    for (guint i = 0; i < grouping->programs->len; i++) {
        const GPtrArray *program = grouping->programs->pdata[i];
        for (guint j = 0; is_wanted_program(program) && j < program->len; j++) {
            Source *member = program->pdata[j];
            if (member->is_root) find_callers_once(search, member, callers);
        }
    }
    return callers;
}

static bool add_roots(Search *search, const GPtrArray *callers, bool *is_news, GError **error) {
    for (guint i = 0; i < callers->len; i++) ((Source *)callers->pdata[i])->is_root = true;
    *is_news |= callers->len > 0;
    return parse(search, callers, is_news, error);
}

static Grouping *settle(Search *search, GError **error) {
    g_autoptr(GPtrArray) seeds = g_ptr_array_new();
    callers_among_plain_files(search->atlas, seeds);
    for (guint i = 0; i < seeds->len; i++) ((Source *)seeds->pdata[i])->is_seed = true;
    bool is_news = false;
    if (!add_roots(search, seeds, &is_news, error)) return NULL;
    for (;;) {
        g_autoptr(Grouping) grouping = grouping_new(search->atlas);
        g_autoptr(GPtrArray) callers = find_callers(search, grouping);
        is_news = false;
        if (!parse(search, grouping->wanted, &is_news, error) || !add_roots(search, callers, &is_news, error))
            return NULL;
        if (!is_news) return g_steal_pointer(&grouping);
    }
}

static GPtrArray *enrol(const Search *search, const GPtrArray *program, GPtrArray *companions) {
    GPtrArray *members = g_ptr_array_new();
    for (guint i = 0; i < program->len; i++) {
        const Source *source = program->pdata[i];
        Job *job = source->job;
        g_ptr_array_add(members, job);
        if (!job->programs) {
            job->programs = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
            if (job->is_companion) g_ptr_array_add(companions, job);
            if (source->lacks_row) plan_add_input(search->plan, job->path);
        }
        g_ptr_array_add(job->programs, g_ptr_array_ref(members));
        if (search->first && !job->why_file) {
            job->why_file = search->first->why_file;
            job->why_line = search->first->why_line;
        }
    }
    return members;
}

static void note_loose_end(const Search *search, const LooseEnd *end) {
    const char *name = json_string_value(json_object_get(end->symbol, "name"));
    const Source *first = end->definers->pdata[0], *last = end->definers->pdata[end->definers->len - 1];
    Sources *sources = search->plan->sources;
    if (end->job->is_companion || !any_source(end->definers, source_uses_cuda)) return;
    if (first == last)
        job_add_gap(end->job, GAP_NOT_JOINED, end->symbol,
                    g_strdup_printf("'%s' is in %s, which %s", name, sources_name(sources, first->path),
                                    first->job && !first->interface ? "could not be linted"
                                                                    : "would make the program too large to "
                                                                      "join without --thorough"));
    else
        job_add_gap(end->job, GAP_AMBIGUOUS_NAME, end->symbol,
                    g_strdup_printf("%u files define '%s', such as %s and %s", end->definers->len, name,
                                    sources_name(sources, first->path), sources_name(sources, last->path)));
}

// A file that was brought in has no row of its own to say that it failed.
static void note_failed_callers(const Search *search) {
    const GPtrArray *sources = atlas_sources(search->atlas);
    for (guint i = 0; i < sources->len; i++) {
        const Source *caller = sources->pdata[i];
        const Source *callee = g_hash_table_lookup(search->callees, caller);
        if (!callee || callee->job->is_companion || !caller->job || !caller->job->is_companion ||
            job_status(caller->job) != STATUS_FAILED)
            continue;
        json_auto_t *place = json_pack("{so}", "file", json_from_text(callee->job->path));
        job_add_gap(callee->job, GAP_NOT_JOINED, place,
                    g_strdup_printf("%s may call into this file, but could not be linted: %s",
                                    caller->job->name, job_reason(caller->job)));
    }
}

static bool analyse(const Search *search, const Grouping *grouping, GPtrArray *companions, GError **error) {
    g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < grouping->programs->len; i++)
        if (is_wanted_program(grouping->programs->pdata[i]))
            g_ptr_array_add(programs, enrol(search, grouping->programs->pdata[i], companions));
    const LooseEnd *ends = (const LooseEnd *)grouping->loose_ends->data;
    for (guint i = 0; i < grouping->loose_ends->len; i++) {
        for (guint j = 0; j < ends[i].definers->len; j++) {
            Job *definer = ((const Source *)ends[i].definers->pdata[j])->job;
            if (definer) definer->has_unseen_callers = true;
        }
    }
    if (!programs_analyse(programs, search->options, error)) return false;
    for (guint i = 0; i < grouping->loose_ends->len; i++) note_loose_end(search, &ends[i]);
    note_failed_callers(search);
    return true;
}

bool programs_join(Plan *plan, const GPtrArray *jobs, const Options *options, GPtrArray *companions,
                   GError **error) {
    bool is_worth_it = plan->other_host_files->len > 0;
    for (guint i = 0; i < jobs->len; i++) is_worth_it |= may_have_partners(jobs->pdata[i]);
    if (!is_worth_it || !programs_are_possible(plan, jobs)) return true;
    g_autoptr(CacheFolder) cache = options->no_cache ? NULL : cache_folder_new(NULL);
    g_autoptr(Atlas) atlas = atlas_new(plan, jobs, cache && cache_folder_open(cache) ? cache : NULL);
    g_autoptr(GHashTable) searched = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) callees = g_hash_table_new(NULL, NULL);
    const Job *first = jobs->len > 0 ? jobs->pdata[0] : NULL;
    const guint room = MOST_COMPANIONS + (MOST_COMPANIONS_OF_A_FILE * jobs->len);
    Search search = {plan,
                     options,
                     first,
                     atlas,
                     searched,
                     callees,
                     first && first->is_thorough ? room * THOROUGH_FACTOR : room};
    g_autoptr(Grouping) grouping = settle(&search, error);
    return grouping && analyse(&search, grouping, companions, error);
}

bool programs_are_possible(const Plan *plan, const GPtrArray *jobs) {
    if (jobs->len != 1 || plan->other_host_files->len > 0) return true;
    g_autofree char *folder = g_path_get_dirname(((const Job *)jobs->pdata[0])->path);
    return project_root(plan->project, folder) || project_database(plan->project, folder);
}
