// Looks for run-time sizes that are large enough for something to overflow, and yet make sense.
#pragma once

#include "analyzer/eval/inputs.h"

// No buffer is taken to be larger than the memory of an H100.
static const int64_t LARGEST_BUFFER = INT64_C(80) * 1000 * 1000 * 1000;

typedef struct {
    Symbols *symbols;
    const GPtrArray *growing; // The sizes that the overflow depends on.
    const GPtrArray *all;     // With those that are only to be kept small.
    InputTest is_allowed;     // Asked at each step.
    InputTest overflows;
    InputTest is_witness; // Asked once it overflows; it may still change the values.
    void *context;
} Growth;

// Doubles the sizes in turn, and then each alone. Leaves tried the values for which `is_witness` held.
bool grow_sizes(const Growth *growth);
