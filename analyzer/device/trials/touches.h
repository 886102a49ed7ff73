// Which bytes of one buffer the blocks of a launch write, or read, at sizes that are exact.
#pragma once

#include "analyzer/device/trials/probe.h"

typedef struct {
    const Probe *probe;
    LaunchFact *fact;
    uint32_t region;
    bool writes; // Otherwise it is about reads.
} TouchQuery;

typedef enum { UNTOUCHED, TOUCHED, MAYBE_TOUCHED } Touch;

// Finds the block's access at the lowest offset, and the end of the highest. `end` may be NULL.
Touch touches_of_block(const TouchQuery *query, const int64_t index[3], Access *lowest, int64_t *end);

// Whether any block of the grid touches the byte at `offset`.
Touch touches_of_grid(const TouchQuery *query, int64_t offset);
