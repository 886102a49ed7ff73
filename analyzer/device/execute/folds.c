#include "analyzer/device/execute/folds.h"

#include "analyzer/eval/operators.h"

Fold fold_named(FoldKind kind, const char *name, const IrType *type) {
    static const struct {
        const char *pattern;
        IrOperator op;
    } OPERATIONS[] = {
        {"__reduce_add_sync", OP_ADD},
        {"__reduce_min_sync", OP_MINIMUM},
        {"__reduce_max_sync", OP_MAXIMUM},
        {"__reduce_and_sync", OP_AND},
        {"__reduce_or_sync", OP_OR},
        {"__reduce_xor_sync", OP_XOR},
        {"cooperative_groups::*plus<*", OP_ADD},
        {"cooperative_groups::*less<*", OP_MINIMUM},
        {"cooperative_groups::*greater<*", OP_MAXIMUM},
        {"cooperative_groups::*bit_and<*", OP_AND},
        {"cooperative_groups::*bit_or<*", OP_OR},
        {"cooperative_groups::*bit_xor<*", OP_XOR},
        {"cub::*::Sum", OP_ADD},
        {"cub::*clusiveSum", OP_ADD},
    };
    // A sum of reals depends on its order.
    for (size_t i = 0; type->kind == TYPE_INTEGER && i < G_N_ELEMENTS(OPERATIONS); i++)
        if (g_pattern_match_simple(OPERATIONS[i].pattern, name)) return (Fold){kind, type, OPERATIONS[i].op};
    return (Fold){.kind = kind};
}

// Equal operands give an equal total, so it is no more opaque than they are.
static Scalar fold_unknown(const Scalar *running, const Scalar *next, unsigned marks) {
    Scalar result = scalar_unknown(hash_mix(running->fingerprint, next->fingerprint),
                                   MARK_DATA | marks | ((running->marks | next->marks) & MARK_OPAQUE));
    result.suspicion = MAX(running->suspicion, next->suspicion);
    return result;
}

void fold_lanes(Fold fold, const uint16_t *lanes, uint32_t count, bool is_whole, const Value *value,
                Scalar *results) {
    // Two lanes' prefixes are equal wherever the data between them is neutral.
    const unsigned marks = is_whole && fold.kind == FOLD_TOTAL ? 0 : MARK_OPAQUE;
    const bool is_computed = is_whole && fold.type;
    Scalar running = is_computed ? scalar_exact(0) : scalar_unknown(hash_mix(fold.op, fold.kind), marks);
    for (uint32_t i = 0; i < count; i++) {
        const Scalar *next = value_at(value, lanes[i]);
        const Scalar before = running;
        if (!is_computed || running.certainty == UNKNOWN || next->certainty == UNKNOWN)
            running = fold_unknown(&running, next, marks);
        else
            running = i ? scalar_binary(fold.op, fold.type, &running, next) : *next;
        running.marks &= ~MARK_WRAPPED;
        results[lanes[i]] = fold.kind == FOLD_EXCLUSIVE ? before : running;
    }
    for (uint32_t i = 0; fold.kind == FOLD_TOTAL && i < count; i++) results[lanes[i]] = running;
}
