// Joins launches with kernels that other files define. Each file gives a summary, which can be cached.
#pragma once

#include "analyzer/host/facts.h"

#include <jansson.h>

json_t *cross_file_summary(const Facts *facts);

// Appends a Finding for each fault that shows only when the array of summaries is read together.
void cross_file_check(const json_t *summaries, GPtrArray *findings);
