#include "driver/run/pool.h"

#include "driver/cache/folder.h"
#include "driver/cache/modules.h"
#include "driver/cache/results.h"
#include "driver/report/terminal.h"
#include "driver/run/worker.h"

#include <signal.h>

enum { POLL_MILLISECONDS = 25 };

// With fewer files for each core, loading libclang on all of them at once is about as quick as forking.
enum { LEAST_FORKS_OF_A_CORE = 4 };

typedef struct {
    const Options *options;
    const char *program;
    const CacheFolder *cache; // NULL under --no-cache.
    GPtrArray *running;       // Of Worker *.
    GPtrArray *answered;      // Of Worker *: on their way out.
    GPtrArray *unstored;      // Of Job *: finished, and cached once every core has work again.
} Pool;

// Long files go first, so that the run doesn't end with one core busy.
static int compare_longest_first(const void *left, const void *right) {
    const Job *a = *(const Job *const *)left, *b = *(const Job *const *)right;
    return (a->text->length < b->text->length) - (a->text->length > b->text->length);
}

static void wait_for_workers(Pool *pool) {
    size_t count = (size_t)pool->running->len * WORKER_PIPES;
    g_autofree struct pollfd *pipes = g_new(struct pollfd, count);
    for (size_t i = 0; i < pool->running->len; i++)
        worker_pipes(pool->running->pdata[i], &pipes[i * WORKER_PIPES]);
    poll(pipes, count, POLL_MILLISECONDS);
    for (guint i = pool->running->len; i-- > 0;) {
        Job *job = worker_advance(pool->running->pdata[i], pool->options);
        if (!job) continue;
        g_ptr_array_add(pool->answered, g_ptr_array_steal_index(pool->running, i));
        if (pool->cache) g_ptr_array_add(pool->unstored, job);
    }
}

static void tidy_up(Pool *pool) {
    for (guint i = 0; i < pool->unstored->len; i++) {
        modules_store(pool->cache, pool->unstored->pdata[i]);
        results_store(pool->cache, pool->program, pool->unstored->pdata[i]);
    }
    g_ptr_array_set_size(pool->unstored, 0);
    g_ptr_array_set_size(pool->answered, 0);
}

static void run_workers(Pool *pool, GPtrArray *pending, guint total) {
    signal(SIGCHLD, SIG_DFL); // Inherited as ignored, it would hide how a worker ended.
    g_ptr_array_sort(pending, compare_longest_first);
    const Resident *resident = pool->options->resident;
    const bool is_long_run = pending->len / LEAST_FORKS_OF_A_CORE >= (guint)pool->options->jobs;
    g_autoptr(Resident) own_resident = !resident && is_long_run ? resident_start(pool->program) : NULL;
    if (own_resident) resident = own_resident;
    Progress progress = progress_begin(!pool->options->quiet && !pool->options->compiler);
    for (guint next = 0; next < pending->len || pool->running->len > 0;) {
        if (next < pending->len && pool->running->len < (guint)pool->options->jobs) {
            Worker *worker = worker_start(pool->program, resident, pool->cache, pending->pdata[next++]);
            if (worker) g_ptr_array_add(pool->running, worker);
            continue;
        }
        tidy_up(pool);
        wait_for_workers(pool);
        progress_show(&progress, total - pending->len + next - pool->running->len, total);
    }
    tidy_up(pool);
    progress_end(&progress);
}

// Lints again each member of a pending program whose IR was never asked for, or is gone from the cache.
static void restore_modules(Pool *pool, const GPtrArray *pending) {
    g_autoptr(GHashTable) members = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) originals = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) repeats = g_ptr_array_new_with_free_func((GDestroyNotify)job_free);
    for (guint i = 0; i < pending->len; i++) {
        const GPtrArray *program = ((const Job *)pending->pdata[i])->members;
        for (guint j = 0; program && j < program->len; j++) {
            if (!g_hash_table_add(members, program->pdata[j])) continue;
            g_autoptr(GBytes) module = modules_load(pool->cache, program->pdata[j]);
            if (module) continue;
            g_ptr_array_add(repeats, job_new_for_module(program->pdata[j]));
            g_hash_table_insert(originals, repeats->pdata[repeats->len - 1], program->pdata[j]);
        }
    }
    if (repeats->len > 0) run_workers(pool, repeats, repeats->len);
    for (guint i = 0; i < repeats->len; i++) {
        Job *repeat = repeats->pdata[i], *original = g_hash_table_lookup(originals, repeat);
        original->module = g_steal_pointer(&repeat->module);
        json_object_set(original->answer, "module", json_object_get(repeat->answer, "module"));
    }
}

bool pool_run(const GPtrArray *jobs, const Options *options, GError **error) {
    g_autofree char *program = worker_find_program(error);
    if (!program) return false;
    g_autoptr(CacheFolder) cache = options->no_cache ? NULL : cache_folder_new(error);
    if (!cache && !options->no_cache) return false;
    if (cache && !cache_folder_open(cache)) g_clear_pointer(&cache, cache_folder_free);

    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (guint i = 0; i < jobs->len; i++) {
        Job *job = jobs->pdata[i];
        if (!job->answer && !(cache && results_load(cache, program, job))) g_ptr_array_add(pending, job);
    }
    if (pending->len == 0) return true;

    g_autoptr(GPtrArray) running = g_ptr_array_new();
    g_autoptr(GPtrArray) unstored = g_ptr_array_new();
    g_autoptr(GPtrArray) answered = g_ptr_array_new_with_free_func((GDestroyNotify)worker_free);
    Pool pool = {options, program, cache, running, answered, unstored};
    restore_modules(&pool, pending);
    run_workers(&pool, pending, jobs->len);
    if (cache) cache_folder_trim(cache);
    return true;
}
