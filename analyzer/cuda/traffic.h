// What one warp's access costs the memory system, counted as the GPU's own counters do. docs/speed-advice.md
// has the method.
#pragma once

#include "analyzer/cuda/limits.h"

#include <stdbool.h>

enum { SECTOR_BYTES = 32, BANK_BYTES = 4, BANKS = 32, WIDEST_REQUEST = 16 };

typedef struct {
    int64_t offsets[WARP_LANES]; // From a base that is aligned as an allocation is.
    uint32_t lanes;              // A bit for each that takes part.
    int64_t bytes;               // Of each lane: a power of two, up to WIDEST_REQUEST.
    bool writes;
} WarpRequest;

typedef struct {
    int64_t taken, needed; // The latter if the same bytes lay side by side.
} RequestCost;

RequestCost request_sectors(const WarpRequest *request); // In global memory.
RequestCost request_passes(const WarpRequest *request);  // In shared memory.
