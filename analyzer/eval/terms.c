// How each unknown follows from the symbols, and its value under those that are tried.
#include "analyzer/eval/terms.h"

#include "analyzer/ir/query.h"

enum { MAX_TERM_DEPTH = 200 };

static void symbol_free(void *data) {
    Symbol *symbol = data;
    if (symbol->conditions) g_array_unref(symbol->conditions);
    g_free(symbol);
}

Symbols *symbols_new(void) {
    Symbols *symbols = g_new(Symbols, 1);
    *symbols = (Symbols){.terms = g_array_new(false, true, sizeof(Term)),
                         .conditions = g_array_new(false, false, sizeof(Condition)),
                         .changes = g_array_new(false, false, sizeof(Change)),
                         .all = g_ptr_array_new_with_free_func(symbol_free),
                         .with_bits = g_ptr_array_new(),
                         .valuation = 1};
    g_array_set_size(symbols->terms, 1);
    return symbols;
}

void symbols_free(Symbols *symbols) {
    g_array_unref(symbols->terms);
    g_array_unref(symbols->conditions);
    g_array_unref(symbols->changes);
    g_ptr_array_unref(symbols->all);
    g_ptr_array_unref(symbols->with_bits);
    g_free(symbols);
}

int64_t symbols_work(const Symbols *symbols) {
    return symbols->work;
}

bool symbols_derivation(const Symbols *symbols, Scalar scalar, Derivation *derivation) {
    const Term *term = term_at(symbols, scalar.term);
    *derivation = (Derivation){term->op, term->type, term->to, term->left, term->right};
    return !term->symbol;
}

Scalar symbols_condition(const Symbols *symbols, guint index, bool *truth) {
    const Condition *condition = &g_array_index(symbols->conditions, Condition, index);
    *truth = condition->truth;
    return condition->scalar;
}

static uint32_t add_term(Symbols *symbols, Term term) {
    if (symbols->terms->len == MAX_TERMS) return 0;
    g_array_append_val(symbols->terms, term);
    return symbols->terms->len - 1;
}

Scalar symbols_add(Symbols *symbols, Symbol symbol, unsigned marks) {
    symbol.fingerprint = hash_mix(symbols->all->len, USUAL_SIZE) | 1;
    symbol.age = symbols->all->len;
    if (!symbol.value) symbol.value = USUAL_SIZE;
    while (!can_be(&symbol, symbol.value)) symbol.value /= 4;
    Symbol *kept = g_memdup2(&symbol, sizeof symbol);
    g_ptr_array_add(symbols->all, kept);
    Scalar scalar = scalar_unknown(symbol.fingerprint, marks);
    scalar.term = kept->term = add_term(symbols, (Term){.symbol = kept});
    return scalar;
}

void symbols_derive(Symbols *symbols, Scalar *result, IrOperator op, const IrType *type, const IrType *to,
                    const Scalar *left, const Scalar *right) {
    const Scalar none = scalar_exact(0);
    if (!right) right = &none;
    result->term = 0;
    if (result->certainty == EXACT || (!left->term && !right->term) ||
        (!left->term && left->certainty != EXACT) || (!right->term && right->certainty != EXACT))
        return;
    if ((left->region || right->region) && op > OP_SUBTRACT && op != OP_CONVERT &&
        left->region != right->region)
        return;
    const uint32_t depth = 1 + MAX(term_at(symbols, left->term)->depth, term_at(symbols, right->term)->depth);
    if (depth < MAX_TERM_DEPTH)
        result->term = add_term(
            symbols,
            (Term){.op = op, .type = type, .to = to, .left = *left, .right = *right, .depth = depth});
}

Symbol *symbols_leaf(const Symbols *symbols, Scalar scalar) {
    return without_conversions(symbols, term_at(symbols, scalar.term))->symbol;
}

static bool is_read_by(const Symbol *symbol, const IrNode *value) {
    value = ir_without_conversions(value);
    // A helper that reads an option knows it only as its `value`.
    if (value->kind == IR_CALL && value->function->body && symbol->origin) {
        const SourceRange body = value->function->body_range;
        const SourceRange origin = symbol->origin->range;
        return origin.file == body.file && body.line <= origin.line && origin.line <= body.end_line;
    }
    return value->kind == IR_IF
               ? is_read_by(symbol, value->children[1]) || is_read_by(symbol, value->children[2])
               : value == symbol->origin;
}

void symbols_name(Symbols *symbols, Scalar stored, const IrNode *store) {
    Symbol *symbol = without_conversions(symbols, term_at(symbols, stored.term))->symbol;
    const IrNode *address = store->children[0];
    const char *name = address->kind == IR_VARIABLE || address->kind == IR_FIELD ? ir_name_of(address) : NULL;
    if (!symbol || !name || !is_read_by(symbol, store->children[1])) return;
    symbol->name = name;
    symbol->is_stored = true;
}

static Scalar symbol_value(Symbols *symbols, Symbol *symbol) {
    if (symbol->is_fixed || symbols->is_searching) return scalar_exact(symbol->value);
    // A negative size gets a path through a branch, but is nothing to blame the code for.
    if (symbol->is_size ? symbol->value < 0 : !symbol->conditions)
        return scalar_unknown(symbol->fingerprint, 0);
    if (!symbol->bit) {
        symbol->bit = 1U << MIN(symbols->with_bits->len, 31);
        g_ptr_array_add(symbols->with_bits, symbol);
    }
    return (Scalar){.number = symbol->value,
                    .fingerprint = symbol->fingerprint,
                    .sizes = symbol->bit,
                    .certainty = TRIED};
}

static void revalue(Symbols *symbols, Term *term);

// In place, since a search values thousands of terms, and copying a scalar that was just changed is slow.
static inline void put_value(Symbols *symbols, const Scalar *scalar, Scalar *value) {
    Term *term = term_at(symbols, scalar->term);
    if (scalar->term && term->valued_at != symbols->valuation) revalue(symbols, term);
    *value = scalar->term ? term->value : *scalar;
    value->region = scalar->region;
    value->marks = scalar->marks;
    if (scalar->term) value->suspicion = 0;
}

static void revalue(Symbols *symbols, Term *term) {
    symbols->work++;
    term->valued_at = symbols->valuation;
    if (term->symbol) {
        term->value = symbol_value(symbols, term->symbol);
        return;
    }
    Scalar left, right;
    put_value(symbols, &term->left, &left);
    put_value(symbols, &term->right, &right);
    term->value = term->op < OP_CONVERT ? scalar_binary(term->op, term->type, &left, &right)
                                        : scalar_unary(term->op, term->type, term->to, &left);
    // A value that was chosen here must not be chosen so as to overflow.
    if (symbols->is_searching && term->value.marks & MARK_WRAPPED) term->value.certainty = UNKNOWN;
}

Scalar symbols_value(Symbols *symbols, Scalar scalar) {
    Scalar value;
    put_value(symbols, &scalar, &value);
    return value;
}

void terms_collect(Symbols *symbols, uint32_t index, GPtrArray *found, GArray *numbers) {
    Term *term = term_at(symbols, index);
    if (!index || term->visited_at == symbols->visit) return;
    term->visited_at = symbols->visit;
    symbols->work++;
    if (term->symbol) {
        if (!g_ptr_array_find(found, term->symbol, NULL)) g_ptr_array_add(found, term->symbol);
        return;
    }
    const Scalar operands[] = {term->left, term->right};
    for (size_t i = 0; numbers && term->type->kind != TYPE_REAL && i < G_N_ELEMENTS(operands); i++) {
        const Scalar value = symbols_value(symbols, operands[i]);
        if (numbers->len < MAX_CANDIDATES / 8) g_array_append_val(numbers, value.number);
    }
    terms_collect(symbols, operands[0].term, found, numbers);
    terms_collect(symbols, operands[1].term, found, numbers);
}

void symbols_in(Symbols *symbols, Scalar scalar, GPtrArray *found) {
    symbols->visit++;
    terms_collect(symbols, scalar.term, found, NULL);
}

static void collect_terms(Symbols *symbols, uint32_t index, GArray *found) {
    Term *term = term_at(symbols, index);
    if (!index || term->visited_at == symbols->visit) return;
    term->visited_at = symbols->visit;
    symbols->work++;
    collect_terms(symbols, term->left.term, found);
    collect_terms(symbols, term->right.term, found);
    g_array_append_val(found, index);
}

void symbols_terms_in(Symbols *symbols, Scalar scalar, GArray *found) {
    symbols->visit++;
    collect_terms(symbols, scalar.term, found);
}

int64_t symbols_number(Symbols *symbols, Scalar scalar) {
    set_searching(symbols, true);
    const int64_t number = symbols_value(symbols, scalar).number;
    set_searching(symbols, false);
    return number;
}

Scalar symbols_settle(Symbols *symbols, Scalar scalar) {
    if (!scalar.term) return scalar;
    const Scalar value = symbols_value(symbols, scalar);
    return value.certainty == EXACT ? value : scalar;
}

Scalar symbols_index_in(const Symbols *symbols, Scalar offset, int64_t *base, int64_t *stride) {
    *base = 0;
    *stride = 1;
    for (const Term *term = term_at(symbols, offset.term);
         *stride == 1 && !term->symbol && (term->op == OP_ADD || term->op == OP_MULTIPLY) &&
         !(term->left.term && term->right.term);
         term = term_at(symbols, offset.term)) {
        const int64_t constant = term->left.term ? term->right.number : term->left.number;
        if (!fingerprint_is_constant((uint64_t)constant) || (term->op == OP_MULTIPLY && constant < 1)) break;
        *(term->op == OP_ADD ? base : stride) = term->op == OP_ADD ? *base + constant : constant;
        offset = term->left.term ? term->left : term->right;
    }
    offset.region = 0;
    return offset;
}

bool symbols_satisfy(Symbols *symbols, Scalar condition, bool truth) {
    set_searching(symbols, true);
    const bool met = is_met(symbols, (Condition){condition, truth});
    set_searching(symbols, false);
    return met;
}

Scalar symbols_value_at(Symbols *symbols, Scalar scalar, Symbol *symbol, int64_t value) {
    if (!can_be(symbol, value)) return scalar;
    const int64_t old = symbol->value;
    assign(symbols, symbol, value);
    const Scalar result = symbols_value(symbols, scalar);
    assign(symbols, symbol, old);
    return result;
}

// The symbol that a term is, but for conversions and constants.
static Symbol *sole_symbol(const Symbols *symbols, Scalar scalar) {
    const Term *term = term_at(symbols, scalar.term);
    if (!scalar.term || term->symbol || (term->left.term && term->right.term)) return term->symbol;
    return sole_symbol(symbols, term->left.term ? term->left : term->right);
}

// The two factors of a product that is taken away, as in `width - (dilation * (window - 1) + 1)`.
static void collect_factors(const Symbols *symbols, Scalar scalar, GPtrArray *found) {
    const Term *term = term_at(symbols, scalar.term);
    if (!scalar.term || term->symbol) return;
    if (!term->left.term || !term->right.term) {
        collect_factors(symbols, term->left.term ? term->left : term->right, found);
        return;
    }
    Symbol *const factors[] = {sole_symbol(symbols, term->left), sole_symbol(symbols, term->right)};
    for (size_t i = 0; term->op == OP_MULTIPLY && factors[0] && factors[1] && i < G_N_ELEMENTS(factors); i++)
        if (!g_ptr_array_find(found, factors[i], NULL)) g_ptr_array_add(found, factors[i]);
}

static void collect_minor(Symbols *symbols, Scalar scalar, bool is_beside_minor, GPtrArray *found) {
    Term *term = term_at(symbols, scalar.term);
    if (!scalar.term || term->symbol || term->visited_at == symbols->visit) return;
    term->visited_at = symbols->visit;
    const bool takes_away = term->op == OP_SUBTRACT || term->op == OP_DIVIDE;
    Symbol *right = term->left.term ? sole_symbol(symbols, term->right) : NULL;
    if (right && (takes_away || (term->op == OP_ADD && is_beside_minor)) &&
        !g_ptr_array_find(found, right, NULL))
        g_ptr_array_add(found, right);
    const guint known = found->len;
    if (term->op == OP_SUBTRACT && term->left.term) collect_factors(symbols, term->right, found);
    const bool has_minor = found->len > known || (right && takes_away);
    const bool is_sum = term->op == OP_ADD || term->op == OP_SUBTRACT || term->op == OP_CONVERT;
    collect_minor(symbols, term->left, is_sum && (is_beside_minor || has_minor), found);
    collect_minor(symbols, term->right, false, found);
}

void symbols_minor_in(Symbols *symbols, Scalar scalar, GPtrArray *found) {
    symbols->visit++;
    collect_minor(symbols, scalar, false, found);
}

void symbols_mark_lost(Symbols *symbols, Scalar added) {
    term_at(symbols, added.term)->symbol->is_lost = true;
}
