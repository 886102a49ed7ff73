// Votes, shuffles and __syncwarp.
#pragma once

#include "analyzer/device/execute/execution.h"

Value execute_warp_call(Execution *execution, const IrNode *node, const Value *operands);

// An unknown value that each `width` lanes in a row agree on.
Value combine_lanes(Machine *machine, Value value, uint32_t width);

// `lane / divisor % modulus` in each lane.
Value lane_numbers(Machine *machine, uint32_t divisor, uint32_t modulus);
