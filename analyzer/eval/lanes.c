// An operator in many lanes. The commonest cases are worked out here, straight into the result, and agree
// with operators.c, which does the rest: a kernel spends half its time on them.
#include "analyzer/eval/lanes.h"

#include "analyzer/eval/fingerprints.h"
#include "analyzer/eval/operators.h"

typedef enum { PLAIN_RING, PLAIN_COMPARISON, PLAIN_BITS, PLAIN_REAL, PLAIN_NONE } PlainKind;

static inline void put(Scalar *result, uint64_t number, uint64_t fingerprint, unsigned certainty,
                       const Scalar *a, const Scalar *b) {
    result->number = (int64_t)number;
    result->fingerprint = certainty == EXACT ? number : fingerprint;
    result->region = 0;
    result->term = 0;
    result->certainty = certainty;
    result->sizes = a->sizes | b->sizes;
    result->suspicion = 0;
    result->marks = (uint16_t)((a->marks | b->marks) & ~MARK_PASSING);
}

// Indices that are far from overflowing, and addresses.
static inline bool plain_ring(IrOperator op, uint64_t limit, const Scalar *a, const Scalar *b,
                              Scalar *result) {
    const uint64_t number = ring(op, (uint64_t)a->number, (uint64_t)b->number);
    const uint64_t fingerprint = ring(op, a->fingerprint, b->fingerprint);
    const unsigned certainty = MAX(a->certainty, b->certainty);
    if ((a->region && op != OP_ADD) || ((uint64_t)(a->number | b->number) | number) > limit ||
        (certainty != EXACT &&
         (fingerprint_is_constant(fingerprint) || (op == OP_SUBTRACT && (int64_t)number < 0) ||
          (op == OP_MULTIPLY && (uint64_t)(a->number | b->number) > INT32_MAX))))
        return false;
    put(result, number, fingerprint, certainty, a, b);
    result->region = a->region;
    if (a->region) result->marks |= (a->marks | b->marks) & MARK_MAYBE_NULL;
    return true;
}

static inline bool plain_comparison(IrOperator op, const Scalar *a, const Scalar *b, Scalar *result) {
    const unsigned certainty = MAX(a->certainty, b->certainty);
    const uint64_t difference = a->fingerprint - b->fingerprint;
    if (a->region || (a->number | b->number) < 0 || certainty == UNKNOWN ||
        (certainty == TRIED && (fingerprint_is_constant(difference) || !b->number)))
        return false;
    put(result, comparison_holds(op, (a->number > b->number) - (a->number < b->number)),
        certainty == EXACT ? 0 : test_fingerprint(op, difference), certainty, a, b);
    return true;
}

// A thread's index, taken apart.
static inline bool plain_bits(IrOperator op, const Scalar *a, const Scalar *b, Scalar *result) {
    const uint32_t left = (uint32_t)a->number;
    const uint32_t right = (uint32_t)b->number;
    if (a->region | a->certainty | b->certainty | a->marks | b->marks ||
        (uint64_t)(a->number | b->number) > INT32_MAX ||
        (op == OP_SHIFT_RIGHT ? right >= 32 : op != OP_AND && !right))
        return false;
    switch (op) {
    case OP_DIVIDE: put(result, left / right, 0, EXACT, a, b); return true;
    case OP_REMAINDER: put(result, left % right, 0, EXACT, a, b); return true;
    case OP_SHIFT_RIGHT: put(result, left >> right, 0, EXACT, a, b); return true;
    case OP_AND: put(result, left & right, 0, EXACT, a, b); return true;
    default: return false;
    }
}

// Arithmetic on data.
static inline bool plain_real(IrOperator op, const Scalar *a, const Scalar *b, Scalar *result) {
    if (a->certainty != UNKNOWN && b->certainty != UNKNOWN) return false;
    put(result, 0, real_fingerprint(op, a, b), UNKNOWN, a, b);
    return true;
}

typedef struct {
    const IrType *type;
    const Value *left, *right;
    const uint16_t *lanes;
    uint32_t count;
    Scalar *results;
} Batch;

static inline __attribute__((always_inline)) bool apply(PlainKind kind, IrOperator op, Batch batch) {
    const Scalar *left = batch.left->lanes ? batch.left->lanes : &batch.left->one;
    const Scalar *right = batch.right->lanes ? batch.right->lanes : &batch.right->one;
    const uint32_t left_mask = batch.left->lanes ? UINT32_MAX : 0;
    const uint32_t right_mask = batch.right->lanes ? UINT32_MAX : 0;
    const uint64_t limit = batch.type->size == IR_INT.size ? INT32_MAX : UINT64_MAX;
    bool has_wrapped = false;
    for (uint32_t i = 0; i < batch.count; i++) {
        const uint32_t lane = batch.lanes[i];
        const Scalar *a = &left[lane & left_mask];
        const Scalar *b = &right[lane & right_mask];
        Scalar *result = &batch.results[lane];
        if (!(a->suspicion | b->suspicion | b->region) &&
            ((kind == PLAIN_RING && plain_ring(op, limit, a, b, result)) ||
             (kind == PLAIN_COMPARISON && plain_comparison(op, a, b, result)) ||
             (kind == PLAIN_BITS && plain_bits(op, a, b, result)) ||
             (kind == PLAIN_REAL && plain_real(op, a, b, result))))
            continue;
        *result = scalar_binary(op, batch.type, a, b);
        has_wrapped |= result->marks & MARK_WRAPPED;
    }
    return has_wrapped;
}

bool lanes_binary(IrOperator op, const IrType *type, const Value *left, const Value *right,
                  const uint16_t *lanes, uint32_t count, Scalar *results) {
    const Batch batch = {type, left, right, lanes, count, results};
    if (type->kind == TYPE_REAL && !ir_is_comparison(op)) return apply(PLAIN_REAL, op, batch);
    if (type->kind != TYPE_INTEGER || (type->size != IR_INT.size && type->size != IR_LONG.size))
        return apply(PLAIN_NONE, op, batch);
    if (op == OP_ADD) return apply(PLAIN_RING, OP_ADD, batch);
    if (op == OP_MULTIPLY) return apply(PLAIN_RING, OP_MULTIPLY, batch);
    if (op == OP_SUBTRACT) return apply(PLAIN_RING, OP_SUBTRACT, batch);
    return ir_is_comparison(op) ? apply(PLAIN_COMPARISON, op, batch) : apply(PLAIN_BITS, op, batch);
}

bool lanes_unary(IrOperator op, const IrType *from, const IrType *to, const Value *operand,
                 const uint16_t *lanes, uint32_t count, Scalar *results) {
    const bool is_real = from->kind == TYPE_REAL || to->kind == TYPE_REAL;
    bool has_wrapped = false;
    for (uint32_t i = 0; i < count; i++) {
        const Scalar *a = &operand->lanes[lanes[i]];
        Scalar *result = &results[lanes[i]];
        if (is_real && a->certainty == UNKNOWN && !a->suspicion && !(a->marks & MARK_PASSING)) {
            put(result, 0, unary_fingerprint(op, from, to, a), UNKNOWN, a, a);
            continue;
        }
        *result = scalar_unary(op, from, to, a);
        has_wrapped |= result->marks & MARK_WRAPPED;
    }
    return has_wrapped;
}
