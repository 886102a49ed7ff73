// Applies suppression comments.
#pragma once

#include "driver/filter/diagnostic.h"
#include "driver/plan/plan.h"

// Drops the diagnostics that a comment silences, and returns how many. Warns of comments that are malformed
// or name no rule. With `report_unused`, adds a diagnostic for each comment in an input that silenced
// nothing.
unsigned apply_suppressions(GPtrArray *diagnostics, const Plan *plan, bool report_unused);
