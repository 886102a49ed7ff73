#pragma once

#include "analyzer/device/execute/events.h"

// At most how many bytes beyond its known part the address may lie, by its types, masks and arrays.
// The machine stands at the access. INT64_MAX if nothing limits it.
int64_t access_span(const Machine *machine, const Instruction *access);
