#include "driver/run/pool.h"

#include "driver/cache/folder.h"
#include "driver/cache/results.h"
#include "driver/report/terminal.h"
#include "driver/run/worker.h"

#include <signal.h>

enum { POLL_MILLISECONDS = 25 };

typedef struct {
    const Options *options;
    const char *program;
    const CacheFolder *cache; // NULL under --no-cache.
    GPtrArray *running;       // Of Worker *.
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
        g_ptr_array_remove_index(pool->running, i);
        if (pool->cache) g_ptr_array_add(pool->unstored, job);
    }
}

static void store_results(Pool *pool) {
    for (guint i = 0; i < pool->unstored->len; i++)
        results_store(pool->cache, pool->program, pool->unstored->pdata[i]);
    g_ptr_array_set_size(pool->unstored, 0);
}

static void run_workers(Pool *pool, GPtrArray *pending, guint total) {
    signal(SIGCHLD, SIG_DFL); // Inherited as ignored, it would hide how a worker ended.
    g_ptr_array_sort(pending, compare_longest_first);
    Progress progress = progress_begin(!pool->options->quiet && !pool->options->compiler);
    for (guint next = 0; next < pending->len || pool->running->len > 0;) {
        if (next < pending->len && pool->running->len < (guint)pool->options->jobs) {
            Worker *worker = worker_start(pool->program, pool->cache ? pool->cache->headers : NULL,
                                          pending->pdata[next++]);
            if (worker) g_ptr_array_add(pool->running, worker);
            continue;
        }
        store_results(pool);
        wait_for_workers(pool);
        progress_show(&progress, total - pending->len + next - pool->running->len, total);
    }
    store_results(pool);
    progress_end(&progress);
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
    Pool pool = {options, program, cache, running, unstored};
    run_workers(&pool, pending, jobs->len);
    if (cache) cache_folder_trim(cache);
    return true;
}
