// The fixes that rules propose: vetted, then printed as a patch or applied in place. Only the edited bytes
// change, so encoding and line ends stay as they were.
#pragma once

#include "driver/filter/diagnostic.h"
#include "driver/plan/plan.h"

// Takes its fix away from each diagnostic, saying why, if it edits a file outside the project, or if the
// mended text still has the finding, has a new one or parses less well. `jobs` are those that gave
// `diagnostics`. Fails, leaving no fix, if the mended text can't be linted at all.
bool fixes_vet(GPtrArray *diagnostics, Plan *plan, const GPtrArray *jobs, const Options *options,
               GError **error);

// Whether the diagnostic has a fix that passes that trial on its own, in `jobs` alone.
bool fix_passes_trial(Diagnostic *diagnostic, const GPtrArray *jobs, Sources *sources,
                      const Options *options);

void fixes_print_diff(const GPtrArray *diagnostics, Sources *sources, GString *out);

// Adds to `fixed` how many findings were mended, and names each file. A file that can't be written, or that
// has changed since `analysed_at`, is left as it is with an error said, and makes the result false.
bool fixes_apply(const GPtrArray *diagnostics, Sources *sources, gint64 analysed_at, unsigned *fixed);
