// `cudalint confirm`: lints, then tries to reproduce each finding on the GPU.
#pragma once

#include "driver/lint.h"

// `argv[0]` is the command's name. Exits as the lint does.
ExitStatus confirm_command(char **argv, GError **error);
