// The fixes that are certain, as a patch or applied in place. Only the edited bytes change, so encoding and
// line ends stay as they were. A finding's edits are taken together or, if one overlaps another's, not at
// all.
#pragma once

#include "driver/filter/diagnostic.h"

void fixes_print_diff(const GPtrArray *diagnostics, Sources *sources, GString *out);

// Adds to `fixed` how many findings were mended. A file that can't be written, or that has changed since
// `analysed_at`, is left as it is with an error said, and makes the result false.
bool fixes_apply(const GPtrArray *diagnostics, Sources *sources, gint64 analysed_at, unsigned *fixed);
