// How many of a launch's blocks a multiprocessor holds at once, if registers allow it.
#pragma once

#include <stdint.h>

// For a build that names no GPU.
enum { USUAL_ARCHITECTURE = 90 };

typedef enum { LIMITED_BY_THREADS, LIMITED_BY_BLOCKS, LIMITED_BY_SHARED } OccupancyLimit;

typedef struct {
    int64_t blocks;
    int64_t percent; // Of the warps that it can hold.
    OccupancyLimit limit;
} Occupancy;

// `threads` is from 1 to MAX_BLOCK_THREADS.
Occupancy occupancy_of(int architecture, int64_t threads, int64_t shared_bytes);
