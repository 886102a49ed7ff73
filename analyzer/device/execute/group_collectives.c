#include "analyzer/device/execute/group_collectives.h"

#include "analyzer/device/execute/unseen.h"

#include <string.h>

const char *group_function_name(const IrNode *call) {
    return strrchr(call->function->name, ':') + 1;
}

Value group_operand(Machine *machine, const IrNode *call, const Value *operands, uint32_t position) {
    const IrType *type = call->children[position]->type;
    if (type->kind != TYPE_POINTER) return operands[position];
    if (ir_is_aggregate(type->element)) return machine_opaque(machine);
    return g_str_has_suffix(type->name, "&") || type->element->library == LIBRARY_GROUP
               ? machine_load(machine, call, operands[position], type->element)
               : operands[position];
}

// Unknown if the mask has no such lane.
static Scalar lane_of_rank(uint32_t mask, int64_t rank) {
    for (int64_t i = 0; mask && i < rank; i++) mask &= mask - 1;
    return mask && rank >= 0 ? scalar_exact(__builtin_ctz(mask))
                             : scalar_unknown(hash_mix((uint64_t)rank, 0), MARK_OPAQUE);
}

// A coalesced group counts its own members, where the instruction counts lanes.
static Value source_lanes(const WarpCall *call, WarpOperation operation, Value operand) {
    Machine *machine = call->execution->machine;
    const Value sources = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) {
        const Scalar *mask = value_at(&call->masks, lane);
        const Scalar *by = value_at(&operand, lane);
        const int64_t own = rank_in_mask((uint32_t)mask->number, lane);
        const int64_t distance = (int32_t)by->number;
        int64_t rank = operation == WARP_SHUFFLE_UP ? own - distance : own + distance;
        if (rank < 0 || rank >= __builtin_popcount((uint32_t)mask->number)) rank = own;
        sources.lanes[lane] =
            lane_of_rank((uint32_t)mask->number, operation == WARP_SHUFFLE ? distance : rank);
        if (mask->certainty == EXACT && by->certainty == EXACT) continue;
        const uint64_t asked = operation == WARP_SHUFFLE ? by->fingerprint : lane;
        sources.lanes[lane] = scalar_unknown(hash_mix(mask->fingerprint, asked), MARK_OPAQUE);
    }
    return sources;
}

static Value shuffle(const WarpCall *call, uint32_t tile_size, WarpOperation operation, Value value,
                     Value operand) {
    return tile_size ? warp_shuffle(call, operation, value, operand, scalar_exact(tile_size))
                     : warp_shuffle(call, WARP_SHUFFLE, value, source_lanes(call, operation, operand),
                                    scalar_exact(WARP_LANES));
}

// Turns a bit for each lane into a bit for each rank.
static Value by_rank(const WarpCall *call, Value ballots) {
    Machine *machine = call->execution->machine;
    FOR_EACH_LANE(machine, lane) {
        Scalar *ballot = &ballots.lanes[lane];
        const uint32_t mask = (uint32_t)value_at(&call->masks, lane)->number;
        if (ballot->certainty == UNKNOWN || mask == UINT32_MAX) continue;
        uint32_t packed = 0;
        for (uint32_t bits = (uint32_t)ballot->number & mask; bits; bits &= bits - 1)
            packed |= 1U << rank_in_mask(mask, (uint32_t)__builtin_ctz(bits));
        ballot->number = packed;
        ballot->fingerprint = packed;
    }
    return ballots;
}

static Value vote_on(const WarpCall *call, Vote vote, Value value, const Value *operands) {
    Machine *machine = call->execution->machine;
    const Value result = warp_vote(call, vote, value);
    if (vote == VOTE_MATCH_ALL && call->node->count > 2)
        machine_store(machine, call->node, operands[2], &IR_INT,
                      machine_unary(machine, OP_CONVERT, &IR_UNSIGNED, &IR_BOOL, result));
    return vote == VOTE_ANY || vote == VOTE_ALL ? result : by_rank(call, result);
}

static Value fold_over(const WarpCall *call, FoldKind kind, Value value) {
    const IrNode *node = call->node;
    const IrType *functor = node->count > 2 ? node->children[2]->type->element : NULL;
    Fold fold = fold_named(kind, functor ? functor->name : "cooperative_groups::plus<>", node->type);
    if (kind == FOLD_EXCLUSIVE && fold.op != OP_ADD) fold.type = NULL;
    // From compute capability 8.0 one instruction reduces integers, and it leaves out lanes that have exited.
    return warp_fold(call, fold, value, kind != FOLD_TOTAL || !fold.type);
}

Value execute_group_collective(const WarpCall *call, uint32_t tile_size, const Value *operands) {
    static const char *const SHUFFLES[] = {"shfl", "shfl_up", "shfl_down", "shfl_xor"};
    static const char *const FOLDS[] = {
        [FOLD_TOTAL] = "reduce", [FOLD_INCLUSIVE] = "inclusive_scan", [FOLD_EXCLUSIVE] = "exclusive_scan"};
    Machine *machine = call->execution->machine;
    const IrNode *node = call->node;
    const char *name = group_function_name(node);
    if (node->count < 2 || node->type->kind == TYPE_VOID) {
        if (node->count) escape_pointer(call->execution, operands[node->count - 1], UNSEEN_CODE);
        return machine_opaque(machine);
    }
    const Value value = group_operand(machine, node, operands, 1);
    Vote vote = VOTE_BALLOT;
    if (vote_named(name, &vote)) return vote_on(call, vote, value, operands);
    for (uint32_t i = 0; node->count > 2 && i < G_N_ELEMENTS(SHUFFLES); i++)
        if (g_str_equal(name, SHUFFLES[i]))
            return shuffle(call, tile_size, WARP_SHUFFLE + i, value, operands[2]);
    for (FoldKind kind = FOLD_TOTAL; kind <= FOLD_EXCLUSIVE; kind++)
        if (g_str_equal(name, FOLDS[kind])) return fold_over(call, kind, value);
    return machine_opaque(machine);
}
