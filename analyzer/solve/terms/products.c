// What the solver is told of products, which to it are only variables. Most are a stride times an index, and
// what matters is that a step of the index moves the product by the whole stride.
#include "analyzer/solve/terms/solver.h"

enum { MAX_LEMMAS = 160, MAX_DIGIT_DEPTH = 4 };

static bool is_mixed(const Term *monomial) {
    return monomial->kind == TERM_PRODUCT && monomial->varies;
}

static bool has_atom(const Term *monomial, const Term *wanted) {
    FOR_EACH_PART(atom, term_atoms(monomial))
    if (atom->term == wanted) return true;
    return false;
}

// The launch-wide atoms that all the sum's varying products with `atom` have.
static const Term *stride_with(Terms *terms, const Term *sum, const Term *first, const Term *atom) {
    const Term *stride = terms->one, *last = NULL;
    FOR_EACH_PART(other, term_atoms(first)) {
        bool is_shared = !other->term->varies && other->term->low >= 0 && other->term != last;
        FOR_EACH_PART(part, term_summands(sum))
        if (is_mixed(part->term) && has_atom(part->term, atom))
            is_shared &= has_atom(part->term, other->term);
        if (is_shared) stride = term_multiply(terms, stride, other->term);
        last = other->term;
    }
    return stride;
}

static void visit_digits(Terms *terms, const Term *sum, DigitVisitor visit, void *context, GHashTable *seen,
                         int depth) {
    if (depth == MAX_DIGIT_DEPTH || !g_hash_table_add(seen, (void *)sum)) return;
    g_autoptr(GPtrArray) strides = g_ptr_array_new();
    FOR_EACH_PART(part, term_summands(sum))
    FOR_EACH_PART(atom, term_atoms(part->term)) {
        if (!is_mixed(part->term) || atom->term->varies || atom->term->low < 0) continue;
        const Term *stride = stride_with(terms, sum, part->term, atom->term), *low = NULL;
        if (g_ptr_array_find(strides, stride, NULL)) continue;
        g_ptr_array_add(strides, (void *)stride);
        const Term *high = term_split(terms, sum, stride, &low);
        visit(stride, high, low, context);
        visit_digits(terms, high, visit, context, seen, depth + 1);
        visit_digits(terms, low, visit, context, seen, depth + 1);
    }
}

void product_digits(Terms *terms, const Term *sum, DigitVisitor visit, void *context) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    visit_digits(terms, sum, visit, context, seen, 0);
}

typedef struct {
    Terms *terms;
    GPtrArray *lemmas;
} Lemmas;

static void add_lemma(const Lemmas *lemmas, const Term *lemma) {
    if (lemma != lemmas->terms->one && lemmas->lemmas->len < MAX_LEMMAS &&
        !g_ptr_array_find(lemmas->lemmas, lemma, NULL))
        g_ptr_array_add(lemmas->lemmas, (void *)lemma);
}

// The stride is not negative.
static void add_steps(const Lemmas *lemmas, const Term *stride, const Term *index) {
    Terms *terms = lemmas->terms;
    if (lemmas->lemmas->len >= MAX_LEMMAS || term_is_number(index)) return;
    const Term *product = term_multiply(terms, stride, index);
    const Term *rises =
        term_implies(terms, term_at_most(terms, terms->one, index), term_at_most(terms, stride, product));
    const Term *falls = term_implies(terms, term_not(terms, term_not_negative(terms, index)),
                                     term_at_most(terms, term_add(terms, product, stride), terms->zero));
    const Term *stays = term_implies(terms, term_is_zero(terms, index), term_is_zero(terms, product));
    add_lemma(lemmas, term_and(terms, term_and(terms, rises, falls), stays));
}

static void add_digit(const Term *stride, const Term *high, G_GNUC_UNUSED const Term *low, void *context) {
    const Lemmas *lemmas = context;
    Terms *terms = lemmas->terms;
    const Term *varying = terms->zero;
    FOR_EACH_PART(part, term_summands(high))
    if (part->term->varies) varying = term_add_scaled(terms, varying, part->factor, part->term);
    const Term *index = term_divide_exactly(terms, varying, term_number(terms, term_common_factor(varying)));
    if (index) add_steps(lemmas, stride, index);
    if (high != varying) add_steps(lemmas, stride, high);
}

static void add_ceilings(const Lemmas *lemmas, const Term *product) {
    Terms *terms = lemmas->terms;
    FOR_EACH_PART(atom, term_atoms(product)) {
        const Term *others = term_divide_exactly(terms, product, atom->term);
        if (!others || others->low < 0) continue;
        if (atom->term->ceiling)
            add_lemma(lemmas,
                      term_at_most(terms, product, term_multiply(terms, others, atom->term->ceiling)));
        else if (atom->term->varies && atom->term->high <= UINT16_MAX)
            add_lemma(lemmas, term_at_most(terms, product, term_scale(terms, atom->term->high, others)));
    }
}

static const Term *varying_atoms(Terms *terms, const Term *product, const Term **stride) {
    const Term *index = terms->one;
    *stride = terms->one;
    FOR_EACH_PART(atom, term_atoms(product)) {
        const Term **side = atom->term->varies ? &index : stride;
        *side = term_multiply(terms, *side, atom->term);
    }
    return index;
}

// Two threads' copies of one product.
static void add_pair(const Lemmas *lemmas, const Term *a, const Term *b) {
    Terms *terms = lemmas->terms;
    if (a->count != b->count || a->varies != b->varies) return;
    const Term *stride = NULL, *other = NULL;
    const Term *first = varying_atoms(terms, a, &stride), *second = varying_atoms(terms, b, &other);
    if (stride != other || first->kind != second->kind || first->high != second->high) return;
    if (stride != terms->one && stride->low >= 0)
        add_steps(lemmas, stride, term_subtract(terms, first, second));
    if (first->kind != TERM_PRODUCT) return;
    const Term *same = terms->one;
    for (uint32_t i = 0; i < first->count; i++)
        same = term_and(terms, same, term_equal(terms, term_operand(first, i), term_operand(second, i)));
    add_lemma(lemmas, term_implies(terms, same, term_equal(terms, first, second)));
}

void product_lemmas(Terms *terms, const GPtrArray *inside, GPtrArray *found) {
    Lemmas lemmas = {terms, found};
    g_autoptr(GPtrArray) products = g_ptr_array_new();
    for (guint i = 0; i < inside->len; i++)
        if (is_mixed(inside->pdata[i])) g_ptr_array_add(products, inside->pdata[i]);
    for (guint i = 0; i < inside->len && products->len; i++) {
        const Term *term = inside->pdata[i];
        if (term->kind == TERM_IS_ZERO) product_digits(terms, term_operand(term, 0), add_digit, &lemmas);
    }
    for (guint i = 0; i < products->len && found->len < MAX_LEMMAS; i++) {
        add_ceilings(&lemmas, products->pdata[i]);
        for (guint j = 0; j < i; j++) add_pair(&lemmas, products->pdata[j], products->pdata[i]);
    }
}
