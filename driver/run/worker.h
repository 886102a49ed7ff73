// One worker process, from its start to its job's answer. However it ends, only its own job fails.
#pragma once

#include "driver/cache/folder.h"
#include "driver/job.h"
#include "driver/run/resident.h"

#include <poll.h>

enum { WORKER_PIPES = 2 };

typedef struct Worker Worker;

// Beside this executable, or in ../libexec/cudalint/.
char *worker_find_program(GError **error);

// Everything the worker is told but where to cache headers and whether to give its IR; so also all that its
// answer depends on.
GStrv worker_arguments(const Job *job);

// NULL, with the job failed, if the process can't be started. `resident` and `cache` may be NULL.
Worker *worker_start(const char *program, const Resident *resident, const CacheFolder *cache, Job *job);

// What to wait on before calling worker_advance.
void worker_pipes(const Worker *worker, struct pollfd pipes[WORKER_PIPES]);

// Takes in what has been written and enforces the limits. Once the worker has ended, frees it and returns
// its job, which has an answer; until then returns NULL.
Job *worker_advance(Worker *worker, const Options *options);
