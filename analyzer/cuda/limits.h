// Hardware limits, from the technical specifications in the CUDA Programming Guide.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    WARP_LANES = 32,
    MAX_BLOCK_THREADS = 1024,
    MAX_BLOCK_Z = 64,
    MAX_GRID_X = INT32_MAX,
    MAX_GRID_YZ = 65535,
    DEFAULT_SHARED_BYTES = 48 * 1024,
    DEFAULT_HEAP_BYTES = 8 * 1024 * 1024,
    // Few GPUs in use hold fewer threads at once.
    RESIDENT_THREADS = 16384,
};

static inline bool is_shuffle_width(int64_t width) {
    return width >= 1 && width <= WARP_LANES && !(width & (width - 1));
}

// The most shared memory that a block can opt in to. `architecture` is such as 86, or 0 for the largest.
int64_t shared_bytes_limit(int architecture);
