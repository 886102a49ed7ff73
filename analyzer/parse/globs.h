#pragma once

#include <stdbool.h>

// Whether `text` matches one of the glob `patterns`, which end with NULL.
bool matches_any(const char *const *patterns, const char *text);
