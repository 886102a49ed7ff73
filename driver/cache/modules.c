#include "driver/cache/modules.h"

#include "driver/cache/entry.h"

// NULL if the answer names no digest.
static char *module_path(const CacheFolder *cache, const Job *job) {
    const char *digest = job_module_digest(job);
    return digest ? g_strdup_printf("%s/%s.ir", cache->results, digest) : NULL;
}

void modules_store(const CacheFolder *cache, Job *job) {
    if (!job->module || job->overlay || job_rests_on_unsaved(job)) return;
    g_autofree char *path = module_path(cache, job);
    cache_entry_write(path, job->module);
    if (job->ir_wish != IR_ALWAYS) g_clear_pointer(&job->module, g_bytes_unref);
}

GBytes *modules_load(const CacheFolder *cache, const Job *job) {
    if (job->module) return g_bytes_ref(job->module);
    g_autofree char *path = cache ? module_path(cache, job) : NULL;
    g_autoptr(GBytes) module = path ? cache_entry_read(path) : NULL;
    g_autofree char *digest = module ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, module) : NULL;
    return digest && g_str_equal(digest, job_module_digest(job)) ? g_steal_pointer(&module) : NULL;
}
