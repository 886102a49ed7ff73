// A baseline lists the findings that a project has chosen to live with. Each is known by its file and its
// fingerprint, and one entry hides one finding, so a copy of an old bug is new.
#pragma once

#include "driver/filter/diagnostic.h"
#include "driver/plan/plan.h"

// Drops the diagnostics that the baseline in their settings lists.
bool baseline_apply(GPtrArray *diagnostics, const GPtrArray *jobs, GError **error);

// Records the diagnostics in the baseline that the jobs' settings name. Entries for the files and rules
// that this run left out stay, so that linting one folder loses nothing.
bool baseline_write(const GPtrArray *diagnostics, const Plan *plan, const GPtrArray *jobs, GError **error);
