// Fixes in the text of a kernel or of its launch. Each adds the finding's fix only where that is right for
// every build and every caller; docs/fixes.md has the conditions.
#pragma once

#include "rules/support/report.h"

void fix_race(Report *report, Finding *finding, const Hazard *conflict);          // A barrier.
void fix_overrun(Report *report, Finding *finding, const Hazard *overrun);        // A guard for the tail.
void fix_overflow(Report *report, Finding *finding, const Hazard *overflow);      // A widening cast.
void fix_floored_grid(Report *report, Finding *finding, const Hazard *shortfall); // Rounding up.
