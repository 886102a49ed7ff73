// What stands behind Symbols, for the files that implement symbols.h.
#pragma once

#include "analyzer/eval/operators.h"
#include "analyzer/eval/symbols.h"

enum { MAX_CARRIED = 16, MAX_CANDIDATES = 96 };

typedef struct {
    Symbol *symbol; // For a leaf.
    IrOperator op;
    const IrType *type, *to;
    Scalar left, right;
    Scalar value;
    uint32_t valued_at, visited_at, depth;
} Term;

typedef struct {
    Scalar scalar;
    bool truth;
} Condition;

typedef struct {
    Symbol *symbol;
    int64_t old;
    bool was_fixed;
} Change;

struct Symbols {
    GArray *terms, *conditions, *changes;
    GPtrArray *all, *with_bits;
    uint32_t valuation, visit;
    bool is_searching; // Every symbol has its value, and none needs a bit.
    int64_t work, work_limit;
};

static inline Term *term_at(const Symbols *symbols, uint32_t index) {
    return &g_array_index(symbols->terms, Term, index);
}

// An enum from out of sight is one of its constants.
static inline bool can_be(const Symbol *symbol, int64_t value) {
    const int64_t cases = symbol->type->case_count;
    if (symbol->is_natural && value < 0) return false;
    return cases ? value >= 0 && value < cases : type_holds(symbol->type, value);
}

static inline const Term *without_conversions(const Symbols *symbols, const Term *term) {
    while (!term->symbol && term->op == OP_CONVERT && term->to->kind == TYPE_INTEGER)
        term = term_at(symbols, term->left.term);
    return term;
}

static inline void set_searching(Symbols *symbols, bool is_searching) {
    symbols->is_searching = is_searching;
    symbols->valuation++;
}

static inline bool is_met(Symbols *symbols, Condition condition) {
    const Scalar value = symbols_value(symbols, condition.scalar);
    return value.certainty != UNKNOWN && (value.number != 0) == condition.truth;
}

static inline void assign(Symbols *symbols, Symbol *symbol, int64_t value) {
    symbol->value = value;
    symbols->valuation++;
}

// Appends the symbols below a term that this visit has not seen, and to `numbers` the values of its operands.
void terms_collect(Symbols *symbols, uint32_t index, GPtrArray *found, GArray *numbers);
