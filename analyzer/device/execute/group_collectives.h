// The shuffles, votes, reductions and scans of a cooperative group that lies within a warp.
#pragma once

#include "analyzer/device/execute/warps.h"

// `tile_size` is 0 for a coalesced group. The first operand is the group.
Value execute_group_collective(const WarpCall *call, uint32_t tile_size, const Value *operands);

// A function's name without its namespace and class.
const char *group_function_name(const IrNode *call);

// The operand's value, also where it is passed by reference. Unknown for an aggregate.
Value group_operand(Machine *machine, const IrNode *call, const Value *operands, uint32_t position);

// How many of the mask's lanes lie below `lane`.
static inline uint32_t rank_in_mask(uint32_t mask, uint32_t lane) {
    return (uint32_t)__builtin_popcount(mask & ((1U << lane % WARP_LANES) - 1));
}
