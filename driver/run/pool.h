// Gets an answer for each job, from the result cache or else from a worker, several at a time.
#pragma once

#include "driver/job.h"

// `jobs` is of Job *; those that have an answer are left alone. Fails only if cudalint is set up wrongly.
bool pool_run(const GPtrArray *jobs, const Options *options, GError **error);
