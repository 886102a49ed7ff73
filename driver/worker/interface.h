// A file's interface in a worker's answer:
//
//     {"has_main": false, "uses_cuda": true, "steps": 0, "defined": {LINK_NAME: SYMBOL}, "needed": {...}}
//
// A symbol has "name", and "method", "kernel", "device" and "exclusive" where they are true. One that is
// needed also has "file" and "line".
#pragma once

#include "analyzer/link/interface.h"

#include <jansson.h>

// `steps` is what the file's analysis cost.
json_t *interface_json(const LinkInterface *interface, int64_t steps);
