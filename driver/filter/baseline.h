// A baseline lists the findings that a project has chosen to live with. One entry hides one finding, so a
// copy of an old bug is new, and so is a new launch under which an old kernel goes wrong.
#pragma once

#include "driver/filter/diagnostic.h"
#include "driver/plan/plan.h"

// Drops the diagnostics that the baseline in their settings lists, and adds to `remarks`, which is of char *,
// a sentence for each baseline that has stale entries. Under --write-baseline it records the diagnostics
// first, and keeps each entry that this run could not have found again.
bool baseline_apply(GPtrArray *diagnostics, const Plan *plan, const GPtrArray *jobs, const Options *options,
                    GPtrArray *remarks, GError **error);
