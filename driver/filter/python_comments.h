// The suppression comments of a Python file: those in its CUDA sources, and Python's own.
#pragma once

#include "driver/filter/comments.h"
#include "driver/job.h"

// Of Suppression, as from read_suppressions.
GArray *read_python_suppressions(const Job *job);
