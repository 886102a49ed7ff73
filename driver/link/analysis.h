// Analyses joined programs, and puts what comes of it in the place of their files' own answers.
#pragma once

#include "analyzer/coverage/ledger.h"
#include "driver/job.h"

// `programs` holds GPtrArrays of Job *, each with its root first. Fails only if cudalint is set up wrongly.
bool programs_analyse(const GPtrArray *programs, const Options *options, GError **error);

// `place` has a "file" and a "line", or is NULL for the file's first line. Takes ownership of `detail`.
void job_add_gap(Job *job, GapReason reason, const json_t *place, char *detail);
