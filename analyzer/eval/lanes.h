// Sets of a block's threads, and values that may differ between them.
#pragma once

#include "analyzer/cuda/limits.h"
#include "analyzer/eval/scalar.h"

enum { MAX_WARPS = MAX_BLOCK_THREADS / WARP_LANES };

typedef struct {
    uint32_t warps[MAX_WARPS];
} LaneSet;

// Only the entries of active lanes mean anything.
typedef struct {
    Scalar one;
    Scalar *lanes; // NULL when every lane has `one`.
} Value;

static inline Value value_uniform(Scalar scalar) {
    return (Value){.one = scalar};
}
static inline const Scalar *value_at(const Value *value, uint32_t lane) {
    return value->lanes ? &value->lanes[lane] : &value->one;
}

// Each applies an operator in the lanes listed, and says whether any result has MARK_WRAPPED.
bool lanes_binary(IrOperator op, const IrType *type, const Value *left, const Value *right,
                  const uint16_t *lanes, uint32_t count, Scalar *results);
bool lanes_unary(IrOperator op, const IrType *from, const IrType *to, const Value *operand,
                 const uint16_t *lanes, uint32_t count, Scalar *results);

static inline bool lanes_have(const LaneSet *set, uint32_t lane) {
    return set->warps[lane / WARP_LANES] >> lane % WARP_LANES & 1;
}
static inline void lanes_add(LaneSet *set, uint32_t lane) {
    set->warps[lane / WARP_LANES] |= 1U << lane % WARP_LANES;
}

static inline void lanes_unite(LaneSet *set, const LaneSet *other) {
    for (int i = 0; i < MAX_WARPS; i++) set->warps[i] |= other->warps[i];
}

static inline void lanes_remove(LaneSet *set, const LaneSet *other) {
    for (int i = 0; i < MAX_WARPS; i++) set->warps[i] &= ~other->warps[i];
}

static inline bool lanes_within(const LaneSet *set, const LaneSet *other) {
    uint32_t outside = 0;
    for (int i = 0; i < MAX_WARPS; i++) outside |= set->warps[i] & ~other->warps[i];
    return !outside;
}

static inline uint32_t lanes_count(const LaneSet *set) {
    uint32_t count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(set->warps); i++)
        count += (uint32_t)__builtin_popcount(set->warps[i]);
    return count;
}
static inline bool lanes_any(const LaneSet *set) {
    return !lanes_within(set, &(LaneSet){0});
}

// The lowest lane of a set that isn't empty.
static inline uint32_t lanes_first(const LaneSet *set) {
    uint32_t warp = 0;
    while (!set->warps[warp]) warp++;
    return warp * WARP_LANES + (uint32_t)__builtin_ctz(set->warps[warp]);
}
