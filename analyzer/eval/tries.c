// Giving symbols other values for a while, within what the path requires.
#include "analyzer/eval/terms.h"

static bool has_changed(const Symbols *symbols, const Symbol *symbol, guint mark) {
    for (guint i = mark; i < symbols->changes->len; i++)
        if (g_array_index(symbols->changes, Change, i).symbol == symbol) return true;
    return false;
}

static bool give(Symbols *symbols, Symbol *symbol, int64_t value, guint mark);

// Mends an equality by giving the symbol that is one side of it the value of the other.
static bool carry_along(Symbols *symbols, Condition condition, guint mark) {
    const Term *term = term_at(symbols, condition.scalar.term);
    if (term->symbol || term->op < OP_EQUAL || term->op > OP_NOT_EQUAL) return false;
    const bool equates = (term->op == OP_EQUAL) == condition.truth;
    if (term->type->kind == TYPE_BOOL && !term->right.term)
        return carry_along(symbols, (Condition){term->left, equates == (term->right.number != 0)}, mark);
    const Scalar sides[] = {term->left, term->right};
    for (size_t i = 0; equates && i < G_N_ELEMENTS(sides); i++) {
        Symbol *symbol =
            sides[i].term ? without_conversions(symbols, term_at(symbols, sides[i].term))->symbol : NULL;
        const Scalar value = symbols_value(symbols, sides[!i]);
        if (symbol && value.certainty != UNKNOWN && !has_changed(symbols, symbol, mark))
            return give(symbols, symbol, value.number, mark) && is_met(symbols, condition);
    }
    return false;
}

static bool give(Symbols *symbols, Symbol *symbol, int64_t value, guint mark) {
    if (symbol->is_fixed || !can_be(symbol, value) || symbols->changes->len - mark > MAX_CARRIED)
        return false;
    g_array_append_vals(symbols->changes, &(Change){symbol, symbol->value, false}, 1);
    assign(symbols, symbol, value);
    for (guint i = 0; symbol->conditions && i < symbol->conditions->len; i++) {
        const Condition condition =
            g_array_index(symbols->conditions, Condition, g_array_index(symbol->conditions, guint, i));
        if (!is_met(symbols, condition) && !carry_along(symbols, condition, mark)) return false;
    }
    return true;
}

bool symbols_try(Symbols *symbols, Symbol *symbol, int64_t value) {
    if (value == symbol->value) return true;
    const guint mark = symbols_mark(symbols);
    set_searching(symbols, true);
    const bool allowed = give(symbols, symbol, value, mark);
    if (!allowed) symbols_untry_since(symbols, mark);
    set_searching(symbols, false);
    return allowed;
}

void symbols_try_each(Symbols *symbols, const GPtrArray *list, int64_t value) {
    for (guint i = 0; i < list->len; i++)
        if (((Symbol *)list->pdata[i])->is_size) symbols_try(symbols, list->pdata[i], value);
}

void symbols_fix(Symbols *symbols, Symbol *symbol) {
    g_array_append_vals(symbols->changes, &(Change){symbol, symbol->value, symbol->is_fixed}, 1);
    symbol->is_fixed = true;
    symbols->valuation++;
}

guint symbols_mark(const Symbols *symbols) {
    return symbols->changes->len;
}

void symbols_untry_since(Symbols *symbols, guint mark) {
    for (; symbols->changes->len > mark; symbols->changes->len--) {
        const Change *change = &g_array_index(symbols->changes, Change, symbols->changes->len - 1);
        change->symbol->is_fixed = change->was_fixed;
        assign(symbols, change->symbol, change->old);
    }
}

void symbols_untry(Symbols *symbols) {
    symbols_untry_since(symbols, 0);
}
