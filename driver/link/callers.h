// Finds the files, not yet parsed, whose text says that they use what others define.
#pragma once

#include "driver/link/atlas.h"

// Appends each Source that may be in a program with the parsed `source`, and use it. Its job is told of
// those that are too large to parse.
void callers_of(const Atlas *atlas, const Source *source, GPtrArray *callers);

// Appends each file that is asked for and unparsed, and that seems to call CUDA code or be called by it.
void callers_among_plain_files(const Atlas *atlas, GPtrArray *callers);
