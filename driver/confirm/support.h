// The small CUDA helpers that generated programs share. Each program carries its own copy of those it uses,
// so that it stands alone.
#pragma once

#include <glib.h>
#include <stdbool.h>

// kFixed is true only in the control, and only with `may_be_fixed`.
void support_prepend_helpers(GString *code, unsigned seconds, bool may_be_fixed);
void support_append_includes(GString *source, const char *code);
