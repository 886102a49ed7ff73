// `cudalint confirm`: lints, then tries to reproduce each finding on the GPU.
#pragma once

#include <glib.h>

// `argv[0]` is the command's name. Returns the lint's exit status.
int confirm_command(char **argv, GError **error);
