// Workers' answers, kept on disk. An entry is named for the worker, its arguments and the file's text, and
// holds a snapshot of all else that the answer rests on. Rules are filtered later, so settings don't count.
#pragma once

#include "driver/cache/folder.h"
#include "driver/job.h"

// `program` is the worker. Gives the job its answer, if one is stored and still holds.
bool results_load(const CacheFolder *cache, const char *program, Job *job);
void results_store(const CacheFolder *cache, const char *program, const Job *job);

// The same for an entry's body, which follows its checksum. It may be any bytes at all.
bool results_read_entry(GBytes *body, Job *job);
