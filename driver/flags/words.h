// The ways that text is cut into words. nvcc's are as `nvcc --dryrun` shows them: a backslash takes the next
// character as it is, double quotes protect separators, and single quotes mean nothing.
#pragma once

#include <glib.h>
#include <stdbool.h>

// One option's value, cut at commas: -DA=1,B=2 defines two macros.
GStrv split_list(const char *value, bool keep_quotes);

// An options file, cut at white space.
GStrv split_options_file(const char *text);

// NVCC_PREPEND_FLAGS or NVCC_APPEND_FLAGS, cut at blanks. Quotes and backslashes stay in the words.
// `text` may be NULL.
GStrv split_flags_variable(const char *text);

// A compile database's "command". Its specification knows only double quotes and backslashes, but many tools
// write shell's single quotes too; so those count unless they are unpaired or stand as in /home/o'neil.
GStrv split_database_command(const char *text);
