// Reads .cudalint.yaml. Whatever in it is not used gives an error or a warning.
#pragma once

#include "driver/plan/settings.h"

// Lays the file over `settings`. The error names the file and the line.
bool settings_read_file(Settings *settings, const char *path, GError **error);
