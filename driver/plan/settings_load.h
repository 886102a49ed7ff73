// Makes settings from the defaults, a file and the command line, in that order.
#pragma once

#include "driver/plan/settings.h"

// `path` is NULL for the defaults.
Settings *settings_load(const char *path, const Options *options, GError **error);
