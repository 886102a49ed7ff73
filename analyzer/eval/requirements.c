// What a path requires of its symbols. Values that meet it are found by trying likely ones.
#include "analyzer/eval/terms.h"

enum { MAX_INDIRECT_TRIES = 3, MAX_SEARCH_WORK = 2000 };

// How many of the symbol's conditions fail, counting up to two, and the first that does.
static int count_broken(Symbols *symbols, const Symbol *symbol, Condition *first) {
    int broken = 0;
    for (guint i = 0; symbol->conditions && i < symbol->conditions->len && broken < 2; i++) {
        const Condition condition =
            g_array_index(symbols->conditions, Condition, g_array_index(symbol->conditions, guint, i));
        if (!is_met(symbols, condition) && broken++ == 0) *first = condition;
    }
    return broken;
}

// Round and large values come first, since they are the ones that code is written for.
static GArray *candidates_from(const GArray *numbers) {
    GArray *values = g_array_new(false, false, sizeof(int64_t));
    for (int64_t power = USUAL_SIZE; power > 0; power /= 2) g_array_append_val(values, power);
    for (int64_t power = 2 * (int64_t)USUAL_SIZE; power <= (int64_t)1 << 34; power *= 2)
        g_array_append_val(values, power);
    for (guint i = 0; i < numbers->len; i++) {
        const int64_t number = g_array_index(numbers, int64_t, i);
        const int64_t near[] = {number, (int64_t)((uint64_t)number * 256), (int64_t)((uint64_t)number + 1),
                                (int64_t)((uint64_t)number - 1)};
        g_array_append_vals(values, near, G_N_ELEMENTS(near));
    }
    const int64_t last[] = {0, -1};
    return g_array_append_vals(values, last, G_N_ELEMENTS(last));
}

// In the order in which they are tried. A size of 0 gets past many a check, but leaves nothing to run.
typedef enum { MEND_ALONE, MEND_WITH_ANOTHER, MEND_BY_EMPTYING } Mending;

// Changes one symbol, but not `kept`, so that the condition holds. MEND_WITH_ANOTHER may break one other
// condition, and mends that in turn.
static bool mend(Symbols *symbols, Condition condition, const Symbol *kept, Mending how) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(int64_t));
    symbols->visit++;
    terms_collect(symbols, condition.scalar.term, found, numbers);
    g_autoptr(GArray) values = candidates_from(numbers);
    int tries = 0;
    for (guint i = 0;
         i < values->len * found->len && tries < MAX_INDIRECT_TRIES && symbols->work < symbols->work_limit;
         i++) {
        Symbol *symbol = found->pdata[i % found->len];
        const int64_t value = g_array_index(values, int64_t, i / found->len);
        const int64_t old = symbol->value;
        const bool empties = symbol->is_size && value <= 0;
        if (symbol == kept || symbol->is_fixed || !can_be(symbol, value) ||
            (!kept && empties != (how == MEND_BY_EMPTYING)))
            continue;
        assign(symbols, symbol, value);
        Condition other = {0};
        const int broken = is_met(symbols, condition) ? count_broken(symbols, symbol, &other) : 2;
        if (broken == 0) return true;
        if (how != MEND_ALONE && broken == 1) {
            tries++;
            if (mend(symbols, other, symbol, MEND_ALONE)) return true;
        }
        assign(symbols, symbol, old);
    }
    return false;
}

// A product is 1, or a sum 0, only if every part is.
static bool mend_all_alike(Symbols *symbols, Condition condition) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(symbols, condition.scalar, found);
    if (found->len < 2 || found->len > MAX_CARRIED) return false;
    int64_t old[MAX_CARRIED];
    for (guint i = 0; i < found->len; i++) old[i] = ((const Symbol *)found->pdata[i])->value;
    for (int64_t value = 1; value >= 0; value--) {
        for (guint i = 0; i < found->len; i++)
            if (!((const Symbol *)found->pdata[i])->is_fixed) assign(symbols, found->pdata[i], value);
        int broken = 0;
        for (guint i = 0; i < found->len; i++)
            broken += count_broken(symbols, found->pdata[i], &(Condition){0});
        if (!broken) return true;
    }
    for (guint i = 0; i < found->len; i++) assign(symbols, found->pdata[i], old[i]);
    return false;
}

// The symbol that `condition` equates with a constant, if any.
static Symbol *fixed_by(const Symbols *symbols, Condition condition) {
    const Term *term = term_at(symbols, condition.scalar.term);
    if (term->symbol) return term->symbol->type->kind == TYPE_BOOL ? term->symbol : NULL;
    if (term->op < OP_EQUAL || term->op > OP_NOT_EQUAL || (term->left.term && term->right.term)) return NULL;
    const bool equates = (term->op == OP_EQUAL) == condition.truth;
    const Scalar constant = term->left.term ? term->right : term->left;
    const Scalar operand = term->left.term ? term->left : term->right;
    if (term->type->kind == TYPE_BOOL)
        return fixed_by(symbols, (Condition){operand, equates == (constant.number != 0)});
    return equates ? without_conversions(symbols, term_at(symbols, operand.term))->symbol : NULL;
}

void symbols_define(Symbols *symbols, Symbol *symbol, Scalar value) {
    Term *leaf = term_at(symbols, symbol->term);
    if (leaf->symbol != symbol) return;
    *leaf =
        (Term){.op = OP_CONVERT, .type = &IR_LONG, .to = &IR_LONG, .left = value, .right = scalar_exact(0)};
    symbols->valuation++;
    g_autoptr(GArray) conditions = g_steal_pointer(&symbol->conditions);
    for (guint i = 0; conditions && i < conditions->len; i++) {
        const Condition condition =
            g_array_index(symbols->conditions, Condition, g_array_index(conditions, guint, i));
        symbols_require(symbols, condition.scalar, condition.truth);
    }
}

static bool can_replace(Symbols *symbols, const Symbol *extent, Scalar value) {
    if (!extent->dimensions || extent->is_fixed || !value.term) return false;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(symbols, value, found);
    for (guint i = 0; i < found->len; i++)
        if (found->pdata[i] == extent || !((const Symbol *)found->pdata[i])->is_size) return false;
    return true;
}

// An equality makes a tensor's extent one with what it is compared to. Of two extents the older stays.
static void merge_extents(Symbols *symbols, Condition condition) {
    const Term term = *term_at(symbols, condition.scalar.term);
    if (term.symbol || term.op < OP_EQUAL || term.op > OP_NOT_EQUAL) return;
    const bool equates = (term.op == OP_EQUAL) == condition.truth;
    if (term.type->kind == TYPE_BOOL && !term.right.term) {
        merge_extents(symbols, (Condition){term.left, equates == (term.right.number != 0)});
        return;
    }
    if (!equates) return;
    Symbol *left = symbols_leaf(symbols, term.left);
    Symbol *right = symbols_leaf(symbols, term.right);
    if (left && right && left->dimensions && right->dimensions)
        left->dimensions->is_compared = right->dimensions->is_compared = true;
    const bool replaces_left = left && can_replace(symbols, left, term.right);
    if (right && can_replace(symbols, right, term.left) && (!replaces_left || right->age > left->age))
        symbols_define(symbols, right, term.left);
    else if (replaces_left)
        symbols_define(symbols, left, term.right);
}

bool symbols_require(Symbols *symbols, Scalar scalar, bool truth) {
    const Condition condition = {scalar, truth};
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(symbols, scalar, found);
    const guint index = symbols->conditions->len;
    g_array_append_val(symbols->conditions, condition);
    for (guint i = 0; i < found->len; i++) {
        Symbol *symbol = found->pdata[i];
        if (!symbol->conditions) symbol->conditions = g_array_new(false, false, sizeof(guint));
        g_array_append_val(symbol->conditions, index);
    }
    set_searching(symbols, true);
    bool met = is_met(symbols, condition);
    for (Mending how = MEND_ALONE; !met && how <= MEND_BY_EMPTYING; how++) {
        symbols->work_limit = symbols->work + MAX_SEARCH_WORK;
        met = mend(symbols, condition, NULL, how);
    }
    met = met || mend_all_alike(symbols, condition);
    set_searching(symbols, false);
    for (guint i = 0; !met && i < found->len; i++) {
        Symbol *symbol = found->pdata[i];
        if (!g_array_set_size(symbol->conditions, symbol->conditions->len - 1)->len)
            g_clear_pointer(&symbol->conditions, g_array_unref);
    }
    Symbol *fixed = met ? fixed_by(symbols, condition) : NULL;
    if (fixed) fixed->is_fixed = true;
    if (met) merge_extents(symbols, condition);
    return met;
}
