// Sums and products in normal form: parts and atoms are sorted by id.
#include "analyzer/solve/terms/terms.h"

enum { MAX_PARTS = 96, MAX_DEGREE = 12 };

Wide wide_gcd(Wide a, Wide b) {
    while (b) {
        const Wide rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

Wide wide_floor_divide(Wide a, Wide positive) {
    return a / positive - (a % positive < 0);
}

static Wide saturating_times(Wide a, Wide b) {
    Wide product = 0;
    if (__builtin_mul_overflow(a, b, &product)) return (a < 0) == (b < 0) ? UNBOUNDED : -UNBOUNDED;
    return CLAMP(product, -UNBOUNDED, UNBOUNDED);
}

// A low end that is too high to hold, and a high end that is too low, are merely weakened.
static void set_interval(Term *draft, Wide low, Wide high) {
    draft->low = low <= -MAX_FACTOR ? -UNBOUNDED : MIN(low, MAX_FACTOR);
    draft->high = high >= MAX_FACTOR ? UNBOUNDED : MAX(high, -MAX_FACTOR);
}

static const Term *sum_of(Terms *terms, Wide constant, const Part *parts, uint32_t count) {
    if (count == 1 && !constant && parts[0].factor == 1) return parts[0].term;
    Term draft = {.kind = TERM_SUM, .constant = constant, .parts = parts, .count = count};
    Wide low = constant, high = constant;
    bool has_low = true, has_high = true;
    for (uint32_t i = 0; i < count; i++) {
        const Wide a = saturating_times(parts[i].factor, parts[i].term->low);
        const Wide b = saturating_times(parts[i].factor, parts[i].term->high);
        has_low &= MIN(a, b) > -UNBOUNDED;
        has_high &= MAX(a, b) < UNBOUNDED;
        low += MIN(a, b);
        high += MAX(a, b);
    }
    set_interval(&draft, has_low ? low : -UNBOUNDED, has_high ? high : UNBOUNDED);
    return term_intern(terms, &draft);
}

const Term *term_add_scaled(Terms *terms, const Term *a, Wide factor, const Term *b) {
    if (!factor || b == terms->zero) return a;
    const Parts left = term_summands(a), right = term_summands(b);
    if (left.count + right.count > MAX_PARTS) {
        terms->is_spoilt = true;
        return a;
    }
    Part parts[MAX_PARTS];
    uint32_t count = 0;
    for (uint32_t i = 0, j = 0; i < left.count || j < right.count;) {
        const Part *own = i < left.count ? &left.at[i] : NULL, *other = j < right.count ? &right.at[j] : NULL;
        Part part = {0, NULL};
        if (own && (!other || own->term->id <= other->term->id)) part = left.at[i++];
        if (other && (!part.term || part.term == other->term))
            part = (Part){part.factor + saturating_times(factor, other->factor), right.at[j++].term};
        if (part.factor) parts[count++] = (Part){checked_factor(terms, part.factor), part.term};
    }
    return sum_of(terms, checked_factor(terms, term_offset(a) + saturating_times(factor, term_offset(b))),
                  parts, count);
}

static const Term *product_of(Terms *terms, const Part *atoms, uint32_t count) {
    if (count <= 1) return count ? atoms[0].term : terms->one;
    Term draft = {.kind = TERM_PRODUCT, .parts = atoms, .count = count, .low = 1, .high = 1};
    for (uint32_t i = 0; i < count; i++) {
        const Term *atom = atoms[i].term;
        const Wide a = saturating_times(draft.low, atom->low), b = saturating_times(draft.low, atom->high);
        const Wide c = saturating_times(draft.high, atom->low), d = saturating_times(draft.high, atom->high);
        set_interval(&draft, MIN(MIN(a, b), MIN(c, d)), MAX(MAX(a, b), MAX(c, d)));
    }
    return term_intern(terms, &draft);
}

static const Term *multiply_monomials(Terms *terms, const Term *a, const Term *b) {
    const Parts left = term_atoms(a), right = term_atoms(b);
    if (left.count + right.count > MAX_DEGREE) {
        terms->is_spoilt = true;
        return a;
    }
    Part atoms[MAX_DEGREE];
    uint32_t count = 0;
    for (uint32_t i = 0, j = 0; i < left.count || j < right.count;) {
        const bool is_left =
            j == right.count || (i < left.count && left.at[i].term->id < right.at[j].term->id);
        atoms[count++] = is_left ? left.at[i++] : right.at[j++];
    }
    return product_of(terms, atoms, count);
}

const Term *term_multiply(Terms *terms, const Term *a, const Term *b) {
    if (term_is_number(a)) return term_scale(terms, a->constant, b);
    const Term *result = term_scale(terms, term_offset(b), a);
    FOR_EACH_PART(right, term_summands(b)) {
        result = term_add_scaled(terms, result, saturating_times(term_offset(a), right->factor), right->term);
        FOR_EACH_PART(left, term_summands(a))
        result = term_add_scaled(terms, result, saturating_times(left->factor, right->factor),
                                 multiply_monomials(terms, left->term, right->term));
    }
    return result;
}

// NULL if the divisor has an atom that the monomial lacks.
static const Term *divide_monomial(Terms *terms, const Term *monomial, const Term *divisor) {
    if ((monomial->leaves & divisor->leaves) != divisor->leaves) return NULL;
    const Parts wanted = term_atoms(divisor);
    Part left[MAX_DEGREE];
    uint32_t count = 0, matched = 0;
    FOR_EACH_PART(atom, term_atoms(monomial)) {
        if (matched < wanted.count && wanted.at[matched].term == atom->term)
            matched++;
        else
            left[count++] = *atom;
    }
    return matched == wanted.count ? product_of(terms, left, count) : NULL;
}

const Term *term_split(Terms *terms, const Term *sum, const Term *divisor, const Term **rest) {
    const Parts by = term_summands(divisor);
    const Wide factor = by.count ? by.at[by.count - 1].factor : divisor->constant;
    const Term *quotient = terms->zero;
    FOR_EACH_PART(part, term_summands(sum)) {
        if (!factor || (factor != 1 && part->factor % factor)) continue;
        const Term *left =
            by.count ? divide_monomial(terms, part->term, by.at[by.count - 1].term) : part->term;
        if (left) quotient = term_add_scaled(terms, quotient, part->factor / factor, left);
    }
    *rest =
        quotient == terms->zero ? sum : term_subtract(terms, sum, term_multiply(terms, quotient, divisor));
    return quotient;
}

const Term *term_divide_exactly(Terms *terms, const Term *sum, const Term *divisor) {
    const Term *rest = NULL;
    const Term *quotient = term_split(terms, sum, divisor, &rest);
    if (term_is_number(divisor) && term_is_number(rest) && divisor->constant &&
        rest->constant % divisor->constant == 0)
        return term_plus(terms, quotient, rest->constant / divisor->constant);
    return rest == terms->zero ? quotient : NULL;
}

Wide term_common_factor(const Term *sum) {
    Wide factor = 0;
    FOR_EACH_PART(part, term_summands(sum)) factor = factor == 1 ? 1 : wide_gcd(part->factor, factor);
    return factor;
}
