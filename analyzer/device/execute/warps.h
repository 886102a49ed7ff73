// What the lanes of a warp do together. Each names its partners by a mask, and only a sync orders memory.
#pragma once

#include "analyzer/device/execute/execution.h"
#include "analyzer/device/execute/folds.h"

// A call that the active lanes make.
typedef struct {
    Execution *execution;
    const IrNode *node;
    Value masks;
} WarpCall;

typedef enum { VOTE_BALLOT, VOTE_ANY, VOTE_ALL, VOTE_MATCH_ANY, VOTE_MATCH_ALL } Vote;

Value execute_warp_call(Execution *execution, const IrNode *node, const Value *operands);

// The result of __syncthreads_count, _and and _or, once the barrier is passed.
Value block_vote(const Execution *execution, const IrNode *node, const Value *operands);

// Starts a call, and has its masks checked.
WarpCall warp_meet(Execution *execution, const IrNode *node, Value masks);

// False if the name, without its scope, is that of no vote.
bool vote_named(const char *name, Vote *vote);
Value warp_vote(const WarpCall *call, Vote vote, Value value);
Value warp_shuffle(const WarpCall *call, WarpOperation operation, Value value, Value operand, Scalar width);
// With `by_shuffles`, a lane that is named but has exited spoils the result.
Value warp_fold(const WarpCall *call, Fold fold, Value value, bool by_shuffles);
void warp_sync(const WarpCall *call);

// In each lane, the mask of its warp's active lanes,
Value active_masks(Execution *execution);
// and that of its run of `width` lanes, a power of two.
Value segment_masks(Machine *machine, uint32_t width);

// `lane / divisor % modulus` in each lane.
Value lane_numbers(Machine *machine, uint32_t divisor, uint32_t modulus);
