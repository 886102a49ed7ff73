#include "analyzer/eval/operators.h"

#include "analyzer/eval/fingerprints.h"

#include <math.h>
#include <string.h>

// A 32-bit unsigned value this near the top is taken for a small negative number, as in `threadIdx.x - 1`.
static const int64_t NEGATIVE_UNSIGNED = ((int64_t)1 << 32) - ((int64_t)1 << 24);

static int64_t wrap(uint64_t number, const IrType *type) {
    switch (type->size) {
    case 1: return type->is_signed ? (int8_t)number : (int64_t)(uint8_t)number;
    case 2: return type->is_signed ? (int16_t)number : (int64_t)(uint16_t)number;
    case 4: return type->is_signed ? (int32_t)number : (int64_t)(uint32_t)number;
    default: return (int64_t)number;
    }
}

bool type_holds(const IrType *type, int64_t number) {
    if (type->kind == TYPE_BOOL) return number == 0 || number == 1;
    return wrap((uint64_t)number, type) == number && (type->is_signed || number >= 0);
}

static int64_t as_intended(int64_t number, const IrType *type) {
    return type->size == 4 && number >= NEGATIVE_UNSIGNED ? (int32_t)number : number;
}

static bool exceeds(int64_t intended, const IrType *type) {
    return type->size == 4 && (intended < INT32_MIN || intended > (type->is_signed ? INT32_MAX : UINT32_MAX));
}

static Scalar combined(const Scalar *a, const Scalar *b) {
    return (Scalar){.sizes = a->sizes | b->sizes,
                    .suspicion = a->suspicion ? a->suspicion : b->suspicion,
                    .certainty = MAX(a->certainty, b->certainty),
                    .marks = (a->marks | b->marks) & ~MARK_PASSING};
}

static Scalar with_number(Scalar result, int64_t number) {
    result.number = number;
    if (result.certainty == EXACT) result.fingerprint = (uint64_t)number;
    return result;
}

static Scalar made_exact(Scalar result, int64_t number) {
    result.certainty = EXACT;
    result.sizes = 0;
    result.marks &= MARK_BLOCK | MARK_GUESS | MARK_CAUSES;
    return with_number(result, number);
}

static Scalar made_unknown(Scalar result) {
    result.certainty = UNKNOWN;
    result.number = 0;
    return result;
}

// Whether the unknowns have cancelled. A run makes millions of fingerprints, and one in 2^23 passes for a
// constant by chance; so it must be far smaller still, or agree with the number that the tried sizes give.
static bool has_cancelled(uint64_t fingerprint, Certainty certainty, uint64_t tried) {
    enum { SURE_BITS = 26 };
    return fingerprint + (UINT64_C(1) << SURE_BITS) < UINT64_C(2) << SURE_BITS ||
           (certainty == TRIED && fingerprint == tried && fingerprint_is_constant(fingerprint));
}

static int order_of(const IrType *type, const Scalar *a, const Scalar *b) {
    if (type->kind == TYPE_REAL)
        return (scalar_as_real(*a) > scalar_as_real(*b)) - (scalar_as_real(*a) < scalar_as_real(*b));
    if (type->is_signed || a->region) return (a->number > b->number) - (a->number < b->number);
    return ((uint64_t)a->number > (uint64_t)b->number) - ((uint64_t)a->number < (uint64_t)b->number);
}

// The most that an integer can be, or INT64_MAX.
static int64_t cap_of(const Scalar *scalar) {
    const bool is_capped = scalar->certainty == EXACT || scalar->marks & MARK_CAPPED;
    return is_capped && !scalar->region && scalar->number > 0 ? scalar->number : INT64_MAX;
}

// Whether `low` is unknown, and yet so far below `high` that `low op high` is the same whatever it is.
static bool is_settled_by_cap(const Scalar *low, const Scalar *high, bool tie_is_alike) {
    return low->marks & MARK_CAPPED && high->certainty == EXACT && cap_of(low) < INT64_MAX &&
           cap_of(low) - tie_is_alike < high->number;
}

static Scalar compare(IrOperator op, const IrType *type, const Scalar *a, const Scalar *b) {
    Scalar result = combined(a, b);
    if (result.suspicion >= FIRST_RANGE_SUSPICION) result.suspicion = 0;
    const bool tests_equality = op >= OP_EQUAL;
    uint64_t difference = a->fingerprint - b->fingerprint;
    if (a->region != b->region) {
        // Whether a pointer is null doesn't depend on how far it has been moved.
        result.marks &= ~(MARK_BLOCK | MARK_AXES | MARK_ROUND | MARK_UNEVEN);
        const bool both_known = (a->region || scalar_is(*a, 0)) && (b->region || scalar_is(*b, 0));
        if (tests_equality && both_known && !((a->marks | b->marks) & MARK_MAYBE_NULL))
            return made_exact(result, op == OP_NOT_EQUAL);
        result = made_unknown(result);
        difference = hash_mix(a->region, a->region ? 0 : a->fingerprint) -
                     hash_mix(b->region, b->region ? 0 : b->fingerprint);
    } else if (result.certainty == EXACT) {
        return with_number(result, comparison_holds(op, order_of(type, a, b)));
    } else if (type->kind != TYPE_REAL && !fingerprint_is_constant(a->fingerprint) &&
               has_cancelled(difference, result.certainty, (uint64_t)a->number - (uint64_t)b->number)) {
        return made_exact(result,
                          comparison_holds(op, ((int64_t)difference > 0) - ((int64_t)difference < 0)));
    } else if (type->kind == TYPE_INTEGER && !type->is_signed && scalar_is(*b, 0) &&
               (op == OP_LESS || op == OP_GREATER_EQUAL)) {
        return made_exact(result, op == OP_GREATER_EQUAL);
    } else if (is_settled_by_cap(a, b, op == OP_GREATER || op == OP_LESS_EQUAL)) {
        return made_exact(result, comparison_holds(op, -1));
    } else if (is_settled_by_cap(b, a, op == OP_LESS || op == OP_GREATER_EQUAL)) {
        return made_exact(result, comparison_holds(op, 1));
    }
    result.number = result.certainty == TRIED && comparison_holds(op, order_of(type, a, b));
    if (type->kind == TYPE_BOOL && tests_equality && b->certainty == EXACT) {
        result.fingerprint = (op == OP_EQUAL) == (b->number != 0) ? a->fingerprint : 1 - a->fingerprint;
        return result;
    }
    result.fingerprint = test_fingerprint(op, difference);
    if (tests_equality && result.certainty == UNKNOWN) result.marks |= MARK_EQUALITY;
    return result;
}

static Scalar real_binary(IrOperator op, const IrType *type, const Scalar *a, const Scalar *b) {
    Scalar result = combined(a, b);
    result.fingerprint = real_fingerprint(op, a, b);
    if (result.certainty == UNKNOWN || type->library) return made_unknown(result);
    const double left = scalar_as_real(*a);
    const double right = scalar_as_real(*b);
    double real = 0;
    switch (op) {
    case OP_ADD: real = left + right; break;
    case OP_SUBTRACT: real = left - right; break;
    case OP_MULTIPLY: real = left * right; break;
    case OP_DIVIDE: real = left / right; break;
    case OP_MINIMUM: real = fmin(left, right); break;
    case OP_MAXIMUM: real = fmax(left, right); break;
    case OP_POWER: real = pow(left, right); break;
    default: return made_unknown(result);
    }
    return with_number(result, scalar_real(type->size == 4 ? (float)real : real).number);
}

// A product of tried values that would pass for a small negative number, or of two sizes that leaves 64 bits.
static bool is_misleading_product(const IrType *type, const Scalar *a, const Scalar *b) {
    int64_t product = 0;
    const bool wraps =
        __builtin_mul_overflow(as_intended(a->number, type), as_intended(b->number, type), &product);
    return (type->size == 4 && product >= NEGATIVE_UNSIGNED) || (wraps && a->sizes && b->sizes);
}

// Addition, subtraction, multiplication and a shift by a known count, which fingerprints follow.
static Scalar ring_binary(IrOperator op, const IrType *type, const Scalar *a, const Scalar *b) {
    Scalar result = combined(a, b);
    const int64_t left = as_intended(a->number, type);
    const int64_t right = op == OP_SHIFT_LEFT ? b->number : as_intended(b->number, type);
    const uint64_t intended = ring(op, (uint64_t)left, (uint64_t)right);
    const bool overflows = exceeds((int64_t)intended, type) && !a->region && !b->region;
    if (result.certainty == EXACT) {
        result.marks |= overflows ? MARK_WRAPPED : 0;
        return with_number(result, wrap(intended, type));
    }
    result.fingerprint = ring(op, a->certainty == EXACT ? (uint64_t)left : a->fingerprint,
                              b->certainty == EXACT ? (uint64_t)right : b->fingerprint);
    if (has_cancelled(result.fingerprint, result.certainty, intended) &&
        !(fingerprint_is_constant(a->fingerprint) && fingerprint_is_constant(b->fingerprint)))
        return made_exact(result, wrap(result.fingerprint, type));
    // A value that was only tried proves nothing by overflowing, or by being less than another.
    const bool takes_other_size = op == OP_SUBTRACT && !type->is_signed && (int64_t)intended < 0 &&
                                  b->sizes & ~a->sizes && a->sizes && a->certainty != EXACT &&
                                  !(result.marks & MARK_BLOCK);
    const bool misleads = op == OP_MULTIPLY && is_misleading_product(type, a, b);
    return overflows || misleads || takes_other_size ? made_unknown(result)
                                                     : with_number(result, wrap(intended, type));
}

static bool divide(IrOperator op, const IrType *type, int64_t left, int64_t right, uint64_t *number) {
    if (right == 0 || (type->is_signed && right == -1 && left == INT64_MIN)) return false;
    if (type->is_signed)
        *number = (uint64_t)(op == OP_DIVIDE ? left / right : left % right);
    else
        *number = op == OP_DIVIDE ? (uint64_t)left / (uint64_t)right : (uint64_t)left % (uint64_t)right;
    return true;
}

static uint64_t magnitude(const IrType *type, int64_t number) {
    return type->is_signed && number < 0 ? -(uint64_t)number : (uint64_t)number;
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

static bool compute(IrOperator op, const IrType *type, const Scalar *a, const Scalar *b, uint64_t *number) {
    const uint64_t left = (uint64_t)a->number;
    const uint64_t right = (uint64_t)b->number;
    switch (op) {
    case OP_DIVIDE:
    case OP_REMAINDER: return divide(op, type, a->number, b->number, number);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        if (right >= (uint64_t)MIN(type->size, 8) * 8) return false;
        if (op == OP_SHIFT_LEFT)
            *number = left << right;
        else
            *number = type->is_signed ? (uint64_t)(a->number >> right) : left >> right;
        return true;
    case OP_AND: *number = left & right; return true;
    case OP_OR: *number = left | right; return true;
    case OP_XOR: *number = left ^ right; return true;
    case OP_MINIMUM:
    case OP_MAXIMUM: *number = (order_of(type, a, b) < 0) == (op == OP_MINIMUM) ? left : right; return true;
    case OP_COMMON_DIVISOR:
        *number = common_divisor(magnitude(type, a->number), magnitude(type, b->number));
        return true;
    default: return false;
    }
}

static Scalar other_binary(IrOperator op, const IrType *type, const Scalar *a, const Scalar *b) {
    Scalar result = combined(a, b);
    // The row of a flat index that has wrapped is wrong too.
    const bool finds_row = op == OP_DIVIDE && a->certainty == EXACT && a->marks & MARK_BLOCK;
    if (result.suspicion >= FIRST_RANGE_SUSPICION && !finds_row) result.suspicion = 0;
    const bool is_uneven = op == OP_REMAINDER || op == OP_COMMON_DIVISOR || (op >= OP_AND && op <= OP_XOR);
    if (is_uneven && (result.marks & (MARK_BLOCK | MARK_ROUND) || result.sizes) && !scalar_is(*b, 0xffffff))
        result.marks |= MARK_UNEVEN;
    uint64_t number = 0;
    const bool computed =
        result.certainty != UNKNOWN && !a->region && !b->region && compute(op, type, a, b, &number);
    if (computed && result.certainty == EXACT) return with_number(result, wrap(number, type));
    if ((op == OP_DIVIDE && scalar_is(*b, 1)) || (op == OP_SHIFT_RIGHT && scalar_is(*b, 0))) return *a;
    if ((op == OP_REMAINDER && scalar_is(*b, 1)) || (op <= OP_AND && scalar_is(*a, 0)) ||
        (op == OP_AND && scalar_is(*b, 0)))
        return made_exact(result, 0);
    result.fingerprint = uninterpreted(op, a, b);
    if (!computed && op == OP_MINIMUM && MIN(cap_of(a), cap_of(b)) < INT32_MAX) {
        result.marks |= MARK_CAPPED;
        return with_number(made_unknown(result), MIN(cap_of(a), cap_of(b)));
    }
    if (!computed) return made_unknown(result);
    // A thread's index is below any size that was tried, and keeps its fingerprint through `% n` and `min`.
    if (op == OP_MINIMUM || op == OP_MAXIMUM || (op == OP_REMAINDER && (int64_t)number == a->number))
        result.fingerprint = (int64_t)number == a->number ? a->fingerprint : b->fingerprint;
    // Half of a block's width is as plain a number as the width.
    if (a->fingerprint == (uint64_t)a->number && b->fingerprint == (uint64_t)b->number)
        result.fingerprint = (uint64_t)wrap(number, type);
    // A size keeps its fingerprint through the mask of a 24-bit multiplication.
    if (op == OP_AND && scalar_is(*b, 0xffffff) && (int64_t)number == a->number) return *a;
    // One size divided by another is seldom 0 or 1 in earnest, though it is when both are given one value.
    const bool is_other_size =
        !fingerprint_is_constant(a->fingerprint) ? a->sizes & ~b->sizes : a->sizes && !number;
    if (op == OP_DIVIDE && number <= 1 && is_other_size && !fingerprint_is_constant(b->fingerprint) &&
        !(a->marks & MARK_BLOCK) && a->fingerprint != b->fingerprint)
        return made_unknown(result);
    return with_number(result, wrap(number, type));
}

Scalar scalar_binary(IrOperator op, const IrType *type, const Scalar *left, const Scalar *right) {
    if (ir_is_comparison(op)) return compare(op, type, left, right);
    if (type->kind == TYPE_REAL) return real_binary(op, type, left, right);
    const bool shifts = op == OP_SHIFT_LEFT && right->certainty == EXACT && right->number >= 0 &&
                        right->number < MIN(type->size, 8) * 8;
    if (!left->region && !right->region)
        return op <= OP_MULTIPLY || shifts ? ring_binary(op, type, left, right)
                                           : other_binary(op, type, left, right);

    const bool moves =
        (op == OP_ADD && !(left->region && right->region)) || (op == OP_SUBTRACT && !right->region);
    if (!moves && !(op == OP_SUBTRACT && left->region == right->region))
        return other_binary(OP_POWER, type, left, right);
    Scalar result = ring_binary(op, &IR_LONG, left, right);
    if (moves) {
        result.region = left->region | right->region;
        result.marks |= (left->marks | right->marks) & MARK_MAYBE_NULL;
    }
    return result;
}

static Scalar convert_integer(const IrType *from, const IrType *to, Scalar result) {
    const int64_t number = result.number;
    if (result.region || to->size >= 8) return result;
    const bool overflows = exceeds(as_intended(number, from), to);
    if (result.certainty == EXACT) {
        result.marks |= overflows ? MARK_WRAPPED : 0;
        return with_number(result, wrap((uint64_t)number, to));
    }
    if (overflows || (to->size < 4 && !type_holds(to, number))) return made_unknown(result);
    return with_number(result, wrap((uint64_t)number, to));
}

static bool compute_real(IrOperator op, double real, double *result) {
    switch (op) {
    case OP_CONVERT: *result = real; return true;
    case OP_CEILING: *result = ceil(real); return true;
    case OP_FLOOR: *result = floor(real); return true;
    case OP_ABSOLUTE: *result = fabs(real); return true;
    case OP_SQUARE_ROOT: *result = sqrt(real); return true;
    case OP_LOG2: *result = log2(real); return true;
    default: return false;
    }
}

static int64_t compute_integer(IrOperator op, int64_t number) {
    const uint32_t bits = (uint32_t)number;
    switch (op) {
    case OP_COUNT_ONES: return __builtin_popcount(bits);
    case OP_FIRST_ONE: return __builtin_ffs((int)bits);
    case OP_LEADING_ZEROS: return bits ? __builtin_clz(bits) : 32;
    default: return number < 0 ? (int64_t)-(uint64_t)number : number;
    }
}

Scalar scalar_unary(IrOperator op, const IrType *from, const IrType *to, const Scalar *operand) {
    Scalar result = *operand;
    result.marks &= ~MARK_WRAPPED;
    const bool from_real = from->kind == TYPE_REAL;
    if (op == OP_CONVERT && !from_real && to->kind != TYPE_REAL) return convert_integer(from, to, result);

    result.term = result.region = 0;
    result.marks &= ~MARK_CAPPED;
    if (result.suspicion >= FIRST_RANGE_SUSPICION) result.suspicion = 0;
    result.fingerprint = unary_fingerprint(op, from, to, operand);
    if (result.certainty == UNKNOWN || operand->region) return made_unknown(result);
    if (op != OP_CONVERT && !from_real)
        return with_number(result, wrap((uint64_t)compute_integer(op, operand->number), to));
    double real = from->is_signed ? (double)operand->number : (double)(uint64_t)operand->number;
    if (!compute_real(op, from_real ? scalar_as_real(*operand) : real, &real)) return made_unknown(result);
    if (to->kind == TYPE_REAL)
        return with_number(result, scalar_real(to->size == 4 ? (float)real : real).number);
    return fabs(real) < 0x1p62 && type_holds(to, (int64_t)real) ? with_number(result, (int64_t)real)
                                                                : made_unknown(result);
}

Scalar scalar_either(const Scalar *a, const Scalar *b, uint64_t salt, unsigned marks) {
    if (scalar_same(a, b)) return a->certainty > b->certainty ? *a : *b;
    Scalar result = combined(a, b);
    const bool agree = result.certainty == TRIED && a->number == b->number && a->region == b->region;
    result = agree ? with_number(result, a->number) : made_unknown(result);
    result.fingerprint = hash_mix(hash_mix(a->fingerprint + a->region, b->fingerprint + b->region), salt);
    result.region = a->region == b->region ? a->region : 0;
    result.marks |= agree ? 0 : marks;
    return result;
}
