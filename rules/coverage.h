// The kernels and gaps of one file, as docs/coverage.md describes them.
#pragma once

#include "analyzer/host/facts.h"

#include <jansson.h>

// An object with the fields that they add to the worker's answer.
json_t *coverage_json(const Facts *facts);
