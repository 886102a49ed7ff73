#include "analyzer/eval/symbols.h"

#include "analyzer/eval/operators.h"
#include "analyzer/ir/query.h"

enum {
    MAX_CARRIED = 16,
    MAX_TERM_DEPTH = 200,
    MAX_CANDIDATES = 96,
    MAX_INDIRECT_TRIES = 3,
    MAX_SEARCH_WORK = 2000
};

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

static Term *term_at(const Symbols *symbols, uint32_t index) {
    return &g_array_index(symbols->terms, Term, index);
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

// An enum from out of sight is one of its constants.
static bool can_be(const Symbol *symbol, int64_t value) {
    const int64_t cases = symbol->type->case_count;
    return cases ? value >= 0 && value < cases : type_holds(symbol->type, value);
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

static const Term *without_conversions(const Symbols *symbols, const Term *term) {
    while (!term->symbol && term->op == OP_CONVERT && term->to->kind == TYPE_INTEGER)
        term = term_at(symbols, term->left.term);
    return term;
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

static void collect(Symbols *symbols, uint32_t index, GPtrArray *found, GArray *numbers) {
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
    collect(symbols, operands[0].term, found, numbers);
    collect(symbols, operands[1].term, found, numbers);
}

void symbols_in(Symbols *symbols, Scalar scalar, GPtrArray *found) {
    symbols->visit++;
    collect(symbols, scalar.term, found, NULL);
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

static void set_searching(Symbols *symbols, bool is_searching) {
    symbols->is_searching = is_searching;
    symbols->valuation++;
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

static bool is_met(Symbols *symbols, Condition condition) {
    const Scalar value = symbols_value(symbols, condition.scalar);
    return value.certainty != UNKNOWN && (value.number != 0) == condition.truth;
}

bool symbols_satisfy(Symbols *symbols, Scalar condition, bool truth) {
    set_searching(symbols, true);
    const bool met = is_met(symbols, (Condition){condition, truth});
    set_searching(symbols, false);
    return met;
}

static void assign(Symbols *symbols, Symbol *symbol, int64_t value) {
    symbol->value = value;
    symbols->valuation++;
}

Scalar symbols_value_at(Symbols *symbols, Scalar scalar, Symbol *symbol, int64_t value) {
    if (!can_be(symbol, value)) return scalar;
    const int64_t old = symbol->value;
    assign(symbols, symbol, value);
    const Scalar result = symbols_value(symbols, scalar);
    assign(symbols, symbol, old);
    return result;
}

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
    collect(symbols, condition.scalar.term, found, numbers);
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
    if (!extent || !extent->dimensions || extent->is_fixed || !value.term) return false;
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
    const bool replaces_left = can_replace(symbols, left, term.right);
    if (can_replace(symbols, right, term.left) && (!replaces_left || right->age > left->age))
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

// The symbol that a term is, but for conversions and constants.
static Symbol *sole_symbol(const Symbols *symbols, Scalar scalar) {
    const Term *term = term_at(symbols, scalar.term);
    if (!scalar.term || term->symbol || (term->left.term && term->right.term)) return term->symbol;
    return sole_symbol(symbols, term->left.term ? term->left : term->right);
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
    const bool is_sum = term->op == OP_ADD || term->op == OP_SUBTRACT || term->op == OP_CONVERT;
    collect_minor(symbols, term->left, is_sum && (is_beside_minor || (right && takes_away)), found);
    collect_minor(symbols, term->right, false, found);
}

void symbols_minor_in(Symbols *symbols, Scalar scalar, GPtrArray *found) {
    symbols->visit++;
    collect_minor(symbols, scalar, false, found);
}

const GPtrArray *symbols_reset_bits(Symbols *symbols) {
    for (guint i = 0; i < symbols->with_bits->len; i++) ((Symbol *)symbols->with_bits->pdata[i])->bit = 0;
    g_ptr_array_set_size(symbols->with_bits, 0);
    symbols->valuation++;
    return symbols->with_bits;
}

uint32_t symbols_lost_bits(const Symbols *symbols) {
    uint32_t bits = 0;
    for (guint i = 0; i < symbols->with_bits->len; i++) {
        const Symbol *symbol = symbols->with_bits->pdata[i];
        if (symbol->is_lost) bits |= symbol->bit;
    }
    return bits;
}

uint32_t symbols_zero_bits(const Symbols *symbols) {
    uint32_t bits = 0;
    for (guint i = 0; i < symbols->with_bits->len; i++) {
        const Symbol *symbol = symbols->with_bits->pdata[i];
        if (symbol->is_size && !symbol->value) bits |= symbol->bit;
    }
    return bits;
}

// The last bit is shared by all the symbols that came too late for their own.
enum { OWN_BITS = 31 };

uint32_t symbols_gpu_bits(const Symbols *symbols) {
    uint32_t bits = 0;
    for (guint i = 0; i < MIN(symbols->with_bits->len, OWN_BITS); i++) {
        const Symbol *symbol = symbols->with_bits->pdata[i];
        if (symbol->source == SOURCE_GPU) bits |= symbol->bit;
    }
    return bits;
}

uint32_t symbols_typed_in_bits(const Symbols *symbols, uint32_t others) {
    uint32_t earliest_free_age = 0;
    // Whatever came from out of sight may follow from the GPU, however early it came.
    bool has_unknown_source = false;
    for (guint i = 0; i < symbols->with_bits->len; i++) {
        const Symbol *symbol = symbols->with_bits->pdata[i];
        if (!(symbol->bit & others) || symbol->source == SOURCE_TYPED_IN || symbol->source == SOURCE_GPU)
            continue;
        earliest_free_age = MAX(earliest_free_age, symbol->age);
        has_unknown_source = true;
    }
    uint32_t bits = has_unknown_source ? 0 : symbols_gpu_bits(symbols);
    for (guint i = 0; i < MIN(symbols->with_bits->len, OWN_BITS); i++) {
        const Symbol *symbol = symbols->with_bits->pdata[i];
        if (symbol->source == SOURCE_TYPED_IN && symbol->age >= earliest_free_age) bits |= symbol->bit;
    }
    return bits;
}

void symbols_mark_lost(Symbols *symbols, Scalar added) {
    term_at(symbols, added.term)->symbol->is_lost = true;
}
