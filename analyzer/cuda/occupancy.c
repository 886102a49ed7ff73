// The sizes are those of cuda_occupancy.h and of the CUDA Programming Guide's technical specifications.
#include "analyzer/cuda/occupancy.h"

#include "analyzer/cuda/limits.h"

#include <stddef.h>

static int64_t rounded_up(int64_t number, int64_t unit) {
    return (number + unit - 1) / unit * unit;
}

Occupancy occupancy_of(int architecture, int64_t threads, int64_t shared_bytes) {
    static const struct {
        int from;
        int64_t threads, blocks;
    } GPUS[] = {{110, 1536, 24}, {90, 2048, 32}, {89, 1536, 24}, {86, 1536, 16},
                {80, 2048, 32},  {75, 1024, 16}, {0, 2048, 32}};
    size_t row = 0;
    while (GPUS[row].from > architecture) row++;
    const int64_t reserved = architecture >= 80 ? 1024 : 0;
    const int64_t taken = rounded_up(shared_bytes + reserved, architecture >= 80 ? 128 : 256);
    const int64_t whole_warps = rounded_up(threads, WARP_LANES);

    Occupancy occupancy = {.blocks = GPUS[row].threads / whole_warps, .limit = LIMITED_BY_THREADS};
    if (GPUS[row].blocks < occupancy.blocks)
        occupancy = (Occupancy){.blocks = GPUS[row].blocks, .limit = LIMITED_BY_BLOCKS};
    const int64_t fitting = taken ? (shared_bytes_limit(architecture) + reserved) / taken : INT64_MAX;
    if (fitting < occupancy.blocks) occupancy = (Occupancy){.blocks = fitting, .limit = LIMITED_BY_SHARED};
    occupancy.percent = 100 * occupancy.blocks * whole_warps / GPUS[row].threads;
    return occupancy;
}
