// One thread's value of one expression.
//
// Besides its number, a scalar has a fingerprint: the same arithmetic done with a random 64-bit number in
// place of each unknown. Equal polynomials have equal fingerprints, so `a + 4 * (n + 1)` and `4 * n + a + 4`
// are known to be the same address, and `n + 5` to exceed `n`, without knowing `n` and at the cost of one
// more multiplication.
#pragma once

#include "analyzer/ir/hash.h"
#include "analyzer/ir/ir.h"

#include <string.h>

typedef enum {
    EXACT,
    TRIED,   // The number follows from values tried for run-time sizes.
    UNKNOWN, // The number is only the known part of a sum.
} Certainty;

typedef enum {
    MARK_BLOCK = 1 << 0,      // Depends on blockIdx.
    MARK_DATA = 1 << 1,       // Depends on the contents of an array.
    MARK_OPAQUE = 1 << 2,     // Its fingerprint doesn't tell whether other threads have the same value.
    MARK_GUESS = 1 << 3,      // Holds only if a guess about data was right.
    MARK_EQUALITY = 1 << 4,   // An unknown test that may single out one case or one thread.
    MARK_MAYBE_NULL = 1 << 5, // A pointer that came from out of sight.
    MARK_WRAPPED = 1 << 6,    // The last operation overflowed 32 bits.
    MARK_OWN_DATA = 1 << 7,   // Depends on an element that each thread picks for itself.
    // The rest only tell what might make a condition go the other way.
    MARK_CHOSEN = 1 << 8,  // Depends on the side that was picked for an unknown condition.
    MARK_ROUND = 1 << 9,   // Depends on the counter of a loop that skipped rounds.
    MARK_UNEVEN = 1 << 10, // Doesn't grow steadily with blockIdx, the round or a size, as `n % 4` doesn't.
    MARK_BLOCK_X = 1 << 11,
    MARK_BLOCK_Y = 1 << 12,
    MARK_BLOCK_Z = 1 << 13,
    MARK_HOST_CHOICE = 1 << 14, // In a kernel, an argument that was MARK_CHOSEN on the host.
    MARK_CAPPED = 1 << 15,      // An unknown that is at most its known part, as `min(32, unknown)` is.
    MARK_PASSING = MARK_WRAPPED | MARK_MAYBE_NULL | MARK_CAPPED, // A result does not inherit these.
    MARK_AXES = MARK_BLOCK_X | MARK_BLOCK_Y | MARK_BLOCK_Z,
    MARK_CAUSES = MARK_CHOSEN | MARK_ROUND | MARK_UNEVEN | MARK_AXES | MARK_HOST_CHOICE,
} ScalarMark;

typedef struct {
    int64_t number;       // For a pointer the offset in bytes; for a real the bits of a double.
    uint64_t fingerprint; // The fingerprint; the number itself when that is exact.
    uint32_t region;      // What a pointer points into; 0 for none or unknown.
    uint32_t term : 24;   // On the host, how an unknown follows from run-time sizes; 0 if it doesn't.
    uint32_t certainty : 8;
    uint32_t sizes;     // A bit for each run-time size that a tried number depends on.
    uint16_t suspicion; // What is wrong with the value, should it be used; 0 for nothing.
    uint16_t marks;
} Scalar;

enum { MAX_TERMS = 1 << 24 };

// Suspicions from here up concern the size of an index, and lapse when it is hashed or cut down.
enum { FIRST_RANGE_SUSPICION = 0x8000 };

// A fingerprint this small can't be chance: the unknowns in it have cancelled.
static inline bool fingerprint_is_constant(uint64_t fingerprint) {
    return fingerprint + ((uint64_t)1 << 40) < (uint64_t)1 << 41;
}

static inline Scalar scalar_exact(int64_t number) {
    return (Scalar){.number = number, .fingerprint = (uint64_t)number};
}
static inline Scalar scalar_pointer(uint32_t region) {
    return (Scalar){.region = region};
}
static inline Scalar scalar_unknown(uint64_t fingerprint, unsigned marks) {
    return (Scalar){.fingerprint = fingerprint, .certainty = UNKNOWN, .marks = (uint16_t)marks};
}
// The same in place, which in a loop over lanes is several times faster than a copy.
static inline void scalar_make_unknown(Scalar *scalar, uint64_t fingerprint, unsigned marks) {
    *scalar = (Scalar){.certainty = UNKNOWN};
    scalar->fingerprint = fingerprint;
    scalar->marks = (uint16_t)marks;
}
static inline bool scalar_is(Scalar scalar, int64_t number) {
    return scalar.certainty == EXACT && !scalar.region && scalar.number == number;
}
static inline bool scalar_same(const Scalar *a, const Scalar *b) {
    return a->fingerprint == b->fingerprint && a->region == b->region && a->number == b->number;
}

// `order` is negative, zero or positive as the left operand is less, equal or greater.
static inline bool comparison_holds(IrOperator op, int order) {
    switch (op) {
    case OP_LESS: return order < 0;
    case OP_LESS_EQUAL: return order <= 0;
    case OP_GREATER: return order > 0;
    case OP_GREATER_EQUAL: return order >= 0;
    case OP_EQUAL: return order == 0;
    default: return order != 0;
    }
}

static inline Scalar scalar_real(double real) {
    int64_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return scalar_exact(bits);
}

static inline double scalar_as_real(Scalar scalar) {
    double real = 0;
    memcpy(&real, &scalar.number, sizeof real);
    return real;
}
