// Lints the run's files together with the others of their programs. docs/programs.md has the rules.
#pragma once

#include "driver/plan/plan.h"

// `jobs`, of Job *, have their answers. Appends to `companions` each Job that was joined with them but not
// asked for. A host file that proves to be part of a CUDA program becomes one of the plan's inputs.
bool programs_join(Plan *plan, const GPtrArray *jobs, const Options *options, GPtrArray *companions,
                   GError **error);

// False for one file outside any project.
bool programs_are_possible(const Plan *plan, const GPtrArray *jobs);
