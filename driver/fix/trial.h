// Lints the text that some fixes would give, and compares the answers with those for the text as it is.
#pragma once

#include "driver/filter/diagnostic.h"

// `diagnostics` have the fixes, and `jobs` are all that may read the files which those edit. Sets `objection`
// to why they shouldn't be made together, which the caller frees, or to NULL. Fails if the mended text can't
// be linted at all.
bool trial_run(const GPtrArray *diagnostics, const GPtrArray *jobs, Sources *sources, const Options *options,
               char **objection, GError **error);
