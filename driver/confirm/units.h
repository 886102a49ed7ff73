// The files that a harness is built from.
#pragma once

#include "driver/job.h"

// Of const Job *: first the files that define the finding's kernels, then those of its program that define
// the device functions and variables which that needs. `origin` is the file that the finding came through.
GPtrArray *units_of_kernel(const Finding *finding, const Job *origin);
