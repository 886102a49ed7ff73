// A block's place in its cluster, the cluster's barrier, and the shared memory of its other blocks.
#pragma once

#include "analyzer/device/execute/execution.h"

// An axis, or all three taken as one.
enum { ALL_AXES = 3 };

// The cluster's extent in blocks, the block's index in it, and its own index in the grid.
Value cluster_size(const Execution *execution, int axis);
Value cluster_rank(const Execution *execution, int axis);
Value cluster_index(const Execution *execution, int axis);

// The rank of one of the run's two blocks, or -1 if it isn't known.
int64_t rank_of_block(const Execution *execution, uint8_t block);

void sync_cluster(Execution *execution, const IrNode *node);

// The same address in the block of that rank. Each other block's array is a region of its own.
Value map_to_rank(Execution *execution, Value address, Value rank);

typedef struct {
    uint32_t region; // That stands for
    uint32_t own;    // this array of the running block's,
    int64_t rank;    // in that block; -1 if it is unknown.
} Peer;

// NULL for a region that isn't another block's.
const Peer *peer_of(const Execution *execution, uint32_t region);

// False for a call that has nothing to do with clusters.
bool execute_cluster_call(Execution *execution, const IrNode *node, const Value *operands, Value *result);
