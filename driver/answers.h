// Gets an answer for each job, whatever its language.
#pragma once

#include "driver/job.h"

// As pool_run, but some of the jobs may be Python files.
bool jobs_answer(const GPtrArray *jobs, const Options *options, GError **error);
