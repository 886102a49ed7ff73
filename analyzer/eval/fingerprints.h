// The fingerprint of each operator's result, for one lane and for many alike.
#pragma once

#include "analyzer/eval/scalar.h"

// Addition, subtraction, multiplication and a shift to the left, which fingerprints follow.
static inline uint64_t ring(IrOperator op, uint64_t a, uint64_t b) {
    switch (op) {
    case OP_ADD: return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_MULTIPLY: return a * b;
    default: return a << b;
    }
}

static inline uint64_t uninterpreted(IrOperator op, const Scalar *a, const Scalar *b) {
    const uint64_t left = hash_mix(a->fingerprint, a->region);
    const uint64_t right = hash_mix(b->fingerprint, b->region);
    const bool commutes = op == OP_ADD || op == OP_MULTIPLY || (op >= OP_AND && op <= OP_COMMON_DIVISOR);
    return commutes ? hash_mix(op, left + right) : hash_mix(left + op, right);
}

// Sums get equal fingerprints in any order, so a butterfly reduction is seen to agree in every lane.
static inline uint64_t real_fingerprint(IrOperator op, const Scalar *a, const Scalar *b) {
    return op == OP_ADD ? a->fingerprint + b->fingerprint : uninterpreted(op, a, b);
}

// For all but conversions between integers.
static inline uint64_t unary_fingerprint(IrOperator op, const IrType *from, const IrType *to,
                                         const Scalar *operand) {
    const bool keeps_value = op == OP_CONVERT && from->kind == TYPE_REAL && to->kind == TYPE_REAL;
    return keeps_value ? operand->fingerprint : hash_mix(operand->fingerprint, op);
}

// A test and its negation have fingerprints that add up to 1, however each is spelled.
static inline uint64_t test_fingerprint(IrOperator op, uint64_t difference) {
    switch (op) {
    case OP_LESS: return hash_mix(OP_LESS, difference);
    case OP_GREATER: return hash_mix(OP_LESS, -difference);
    case OP_GREATER_EQUAL: return 1 - hash_mix(OP_LESS, difference);
    case OP_LESS_EQUAL: return 1 - hash_mix(OP_LESS, -difference);
    case OP_EQUAL: return hash_mix(OP_EQUAL, MIN(difference, -difference));
    default: return 1 - hash_mix(OP_EQUAL, MIN(difference, -difference));
    }
}
