// Files' IR, kept on disk under its own digest, so that the driver holds only what a worker is being given.
#pragma once

#include "driver/cache/folder.h"
#include "driver/job.h"

// Moves the job's module, if it has one, to the cache. One that was asked for outright stays with the job
// too.
void modules_store(const CacheFolder *cache, Job *job);

// NULL if it is missing or damaged. `cache` may be NULL.
GBytes *modules_load(const CacheFolder *cache, const Job *job);
