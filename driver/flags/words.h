// The ways nvcc cuts text into words, as `nvcc --dryrun` shows them. In both, a backslash takes the next
// character as it is, double quotes protect separators, and single quotes mean nothing.
#pragma once

#include <glib.h>
#include <stdbool.h>

// One option's value, cut at commas: -DA=1,B=2 defines two macros.
GStrv split_list(const char *value, bool keep_quotes);

// An options file, cut at white space.
GStrv split_options_file(const char *text);
