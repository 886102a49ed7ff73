// Reads a header that the build would make, such as config.h, from its template.
#pragma once

#include "analyzer/parse/parse.h"

// The one template in the project's tree that the header would be made from, or NULL.
const char *generated_template(const ParseOptions *options, const char *name);

// The header as a build with no options would make it, with every line in its place. NULL if the build writes
// code into it, and not just the values of macros.
GBytes *generated_text(const ParseOptions *options, const char *template_path);
