// What CUB's block and warp collectives do, as their headers have it from CUDA 11 to 13.
#pragma once

#include "analyzer/ir/ir.h"

typedef enum { CUB_REDUCE, CUB_SCAN, CUB_LOAD, CUB_STORE, CUB_EXCHANGE } CubRole;

// Which threads hand values to each other through the temporary storage.
typedef enum { CUB_NOBODY, CUB_EACH_WARP, CUB_ALL } CubExchange;

// Which items of a tile a thread loads or stores: a run of them, or one in each stripe.
typedef enum { CUB_BLOCKED, CUB_STRIPED, CUB_WARP_STRIPED } CubArrangement;

typedef struct {
    CubRole role;
    CubExchange exchange;
    CubArrangement arrangement;
    bool is_warp_wide; // Its threads are a logical warp, and not the block.
    bool is_raking;    // One warp does the work, so a block of one warp needs no barrier.
    int64_t shape[3];
    uint32_t threads;
} CubCollective;

// For a method or a constructor. False if its class, or its algorithm, is not in the table.
bool cub_describe(const IrFunction *function, CubCollective *collective);
