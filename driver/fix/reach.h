// Which files a fix may edit, and which translation units would then change.
#pragma once

#include "driver/plan/plan.h"

// `file` is a path_identity, and `origin` the job that proposed to edit it.
bool reach_is_in_project(const Plan *plan, const Job *origin, const char *file);

// Whether a job that has its answer has read `file`, a path_identity.
bool reach_has_read(const Job *job, const char *file);

// Appends to `jobs` a new Job, which the caller frees, for each source of `origin`'s project or compile
// database that may include one of `files` and is not among the `known` paths, which it then joins. Both
// sets hold path_identity.
void reach_add_includers(Plan *plan, const Job *origin, GHashTable *files, GHashTable *known,
                         GPtrArray *jobs);
