// Collects the jobs' findings, and those that take two files to see, as the settings want them.
#pragma once

#include "driver/filter/diagnostic.h"
#include "driver/plan/plan.h"

// Of Diagnostic *: sorted, and each once however many files include its line. `jobs` are those in use.
GPtrArray *gather_diagnostics(const Plan *plan, const GPtrArray *jobs);
