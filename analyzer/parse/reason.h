// Words the reason that a file is partial.
#pragma once

#include <glib.h>
#include <stdbool.h>

// One line on the first fault among `errors` (of ParseError) and the flag that may mend it; NULL if none of
// them is the user's.
char *reason_describe(const GArray *errors, const char *linted_path, bool has_toolkit);
