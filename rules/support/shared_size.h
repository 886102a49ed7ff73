// The dynamic shared memory that a launch needs, as an expression that can be written at the launch.
#pragma once

#include "rules/support/report.h"
#include "rules/support/written.h"

// The text, such as "threads * sizeof(T)", is enough for every build, instantiation and caller. NULL where
// that can't be shown. The report owns it. Its value goes into the finding's witness.
const char *say_shared_size(Report *report, Written *written, Finding *finding, const Hazard *overrun);
