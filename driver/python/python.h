// Lints the CUDA in Python files. Each source becomes a translation unit with a job of its own, and what is
// said of those becomes the answer of the Python file's job.
#pragma once

#include "driver/job.h"

// By its words alone, so it costs next to nothing.
bool python_may_hold_cuda(const SourceText *text);

// Gives `embedded` to each Python file's job that lacks it and has no answer, or else fails the job.
void python_find_sources(const GPtrArray *jobs, const Options *options);

// After that: whether the job has anything to lint or to tell.
bool python_has_cuda(const Job *job);

// Answers the Python files among `jobs`. Fails only if cudalint is set up wrongly.
bool python_lint(const GPtrArray *jobs, const Options *options, GError **error);
