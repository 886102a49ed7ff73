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

// Takes in what has been written and enforces the limits. Returns the worker's job once that has an answer,
// and NULL until then.
Job *worker_advance(Worker *worker, const Options *options);

// Waits for the process to be gone, so it is best left until the answer has been dealt with.
void worker_free(Worker *worker);
