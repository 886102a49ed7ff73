// How compute-sanitizer is called, and which of its reports count as a finding's symptom.
#pragma once

#include "driver/confirm/program.h"

// The options that come before the executable, ending in NULL.
const char *const *sanitizer_options(Sanitizer sanitizer);

// The first report in `output` of the fault that the program's sanitizer looks for, on one line; or NULL.
// With `on_flagged_line`, only a report that names one of the finding's lines counts.
char *sanitizer_report(const Program *program, const char *output, bool on_flagged_line);
