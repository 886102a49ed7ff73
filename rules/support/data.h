// The data with which a hazard was met, in words and in its witness.
#pragma once

#include "rules/support/report.h"

// ", when idx[0] and idx[1] are equal", or "".
const char *say_data(Report *report, const Hazard *hazard);

// The data is told in the parameters' names, so the buffer that it leads to should be too.
Buffer buffer_as_kernel_names_it(const Hazard *hazard);

json_t *data_json(const Hazard *hazard);
