// The terms that are no polynomials, each simplified as far as intervals allow.
#include "analyzer/solve/terms/terms.h"

static const Term *pair(Terms *terms, TermKind kind, Wide low, Wide high, const Term *a, const Term *b) {
    return term_compound(terms, (Term){.kind = kind, .low = low, .high = high}, (const Term *[]){a, b}, 2);
}

static const Term *condition_on(Terms *terms, TermKind kind, const Term *operand) {
    return term_compound(terms, (Term){.kind = kind, .high = 1}, &operand, 1);
}

// The quotient as a polynomial, or NULL. A divisor that isn't positive makes the result meaningless, and the
// encoder divides only where it has shown that it is.
static const Term *plain_quotient(Terms *terms, const Term *dividend, const Term *divisor) {
    const Term *rest = NULL;
    const Term *whole = term_split(terms, dividend, divisor, &rest);
    const Wide least = MAX(divisor->low, 1);
    if (rest->low == -UNBOUNDED || rest->high == UNBOUNDED) return NULL;
    const Wide first = wide_floor_divide(rest->low, least);
    const bool is_settled = term_is_number(divisor) || first == 0 || first == -1;
    return is_settled && first == wide_floor_divide(rest->high, least) ? term_plus(terms, whole, first)
                                                                       : NULL;
}

const Term *term_quotient(Terms *terms, const Term *dividend, const Term *divisor) {
    if (divisor->high < 1) return terms->zero;
    const Term *plain = plain_quotient(terms, dividend, divisor);
    if (plain) return plain;
    if (dividend->kind == TERM_QUOTIENT)
        return term_quotient(terms, term_operand(dividend, 0),
                             term_multiply(terms, term_operand(dividend, 1), divisor));
    const Wide least = MAX(divisor->low, 1);
    Wide low = wide_floor_divide(dividend->low, dividend->low < 0 ? least : divisor->high);
    Wide high = wide_floor_divide(dividend->high, dividend->high < 0 ? divisor->high : least);
    if (dividend->low == -UNBOUNDED) low = -UNBOUNDED;
    if (dividend->high == UNBOUNDED) high = UNBOUNDED;
    return divisor->low < 1 ? pair(terms, TERM_QUOTIENT, MIN(low, 0), MAX(high, 0), dividend, divisor)
                            : pair(terms, TERM_QUOTIENT, low, high, dividend, divisor);
}

const Term *term_remainder(Terms *terms, const Term *dividend, const Term *divisor) {
    if (divisor->high < 1) return terms->zero;
    const Term *plain = plain_quotient(terms, dividend, divisor);
    if (plain) return term_subtract(terms, dividend, term_multiply(terms, plain, divisor));
    if (dividend->kind == TERM_REMAINDER && term_divide_exactly(terms, term_operand(dividend, 1), divisor))
        return term_remainder(terms, term_operand(dividend, 0), divisor);
    const Wide high = divisor->high == UNBOUNDED ? UNBOUNDED : divisor->high - 1;
    return pair(terms, TERM_REMAINDER, 0, dividend->low >= 0 ? MIN(high, dividend->high) : high, dividend,
                divisor);
}

const Term *term_recombined(Terms *terms, const Term *sum) {
    FOR_EACH_PART(part, term_summands(sum))
    FOR_EACH_PART(atom, term_atoms(part->term)) {
        if (atom->term->kind != TERM_REMAINDER) continue;
        const Term *dividend = term_operand(atom->term, 0), *divisor = term_operand(atom->term, 1),
                   *rest = NULL, *others = NULL;
        const Term *quotient = term_quotient(terms, dividend, divisor);
        const Term *weight = term_split(terms, sum, atom->term, &rest);
        if (quotient->kind == TERM_QUOTIENT &&
            term_split(terms, rest, quotient, &others) == term_multiply(terms, weight, divisor))
            return term_recombined(terms, term_add(terms, others, term_multiply(terms, weight, dividend)));
    }
    return sum;
}

const Term *term_wrap(Terms *terms, const Term *term, Wide low, Wide high) {
    const Wide length = high - low + 1;
    if (term->low > -UNBOUNDED && term->high < UNBOUNDED) {
        const Wide turns = wide_floor_divide(term->low - low, length);
        if (turns == wide_floor_divide(term->high - low, length))
            return term_plus(terms, term, -turns * length);
    }
    return term_compound(terms, (Term){.kind = TERM_WRAP, .low = low, .high = high}, &term, 1);
}

const Term *term_minimum(Terms *terms, const Term *a, const Term *b) {
    const Term *excess = term_subtract(terms, a, b);
    if (excess->high <= 0 || excess->low >= 0) return excess->high <= 0 ? a : b;
    return pair(terms, TERM_MINIMUM, MIN(a->low, b->low), MIN(a->high, b->high), a, b);
}

const Term *term_maximum(Terms *terms, const Term *a, const Term *b) {
    const Term *excess = term_subtract(terms, a, b);
    if (excess->high <= 0 || excess->low >= 0) return excess->high <= 0 ? b : a;
    return pair(terms, TERM_MAXIMUM, MAX(a->low, b->low), MAX(a->high, b->high), a, b);
}

// The parts that two sums share.
static const Term *common_parts(Terms *terms, const Term *a, const Term *b) {
    const Term *common = terms->zero;
    FOR_EACH_PART(left, term_summands(a))
    FOR_EACH_PART(right, term_summands(b))
    if (left->term == right->term && left->factor == right->factor)
        common = term_add_scaled(terms, common, left->factor, left->term);
    return common;
}

const Term *term_choice(Terms *terms, const Term *condition, const Term *yes, const Term *no) {
    if (yes == no || term_is_number(condition)) return condition == terms->zero ? no : yes;
    if (term_is_condition(yes) && term_is_condition(no)) {
        if (yes == terms->one) return term_or(terms, condition, no);
        if (no == terms->one) return term_implies(terms, condition, yes);
        return term_or(terms, term_and(terms, condition, yes),
                       term_and(terms, term_not(terms, condition), no));
    }
    const Term *common = common_parts(terms, yes, no);
    yes = term_subtract(terms, yes, common);
    no = term_subtract(terms, no, common);
    // A factor that stays outside keeps an address's alignment in sight.
    const Wide factor = wide_gcd(wide_gcd(term_common_factor(yes), term_offset(yes)),
                                 wide_gcd(term_common_factor(no), term_offset(no)));
    yes = term_divide_exactly(terms, yes, term_number(terms, factor));
    no = term_divide_exactly(terms, no, term_number(terms, factor));
    if (!yes || !no) {
        terms->is_spoilt = true;
        return common;
    }
    const Term draft = {.kind = TERM_CHOICE, .low = MIN(yes->low, no->low), .high = MAX(yes->high, no->high)};
    return term_add_scaled(terms, common, factor,
                           term_compound(terms, draft, (const Term *[]){condition, yes, no}, 3));
}

// The sum's parts over their common factor, and its constant over the same, rounded down.
static const Term *reduced(Terms *terms, const Term *sum, Wide factor) {
    if (factor == 1) return sum;
    const Term *rest = NULL;
    const Term *whole = term_split(terms, sum, term_number(terms, factor), &rest);
    return term_plus(terms, whole, wide_floor_divide(term_offset(sum), factor));
}

const Term *term_not_negative(Terms *terms, const Term *term) {
    if (term->low >= 0 || term->high < 0) return term->low >= 0 ? terms->one : terms->zero;
    term = reduced(terms, term, term_common_factor(term));
    const Parts parts = term_summands(term);
    if (parts.count == 1 && term_is_condition(parts.at[0].term))
        return parts.at[0].factor > 0 ? parts.at[0].term : term_not(terms, parts.at[0].term);
    return condition_on(terms, TERM_NOT_NEGATIVE, term);
}

const Term *term_is_zero(Terms *terms, const Term *term) {
    if (term->low >= 0) return term_not_negative(terms, term_scale(terms, -1, term));
    if (term->high <= 0) return term_not_negative(terms, term);
    const Wide factor = term_common_factor(term);
    if (term_offset(term) % factor) return terms->zero;
    term = reduced(terms, term, factor);
    return condition_on(terms, TERM_IS_ZERO,
                        term_summands(term).at[0].factor < 0 ? term_scale(terms, -1, term) : term);
}

const Term *term_not(Terms *terms, const Term *condition) {
    if (term_is_number(condition)) return condition == terms->zero ? terms->one : terms->zero;
    if (condition->kind == TERM_NOT) return term_operand(condition, 0);
    if (condition->kind == TERM_NOT_NEGATIVE)
        return term_not_negative(terms,
                                 term_subtract(terms, term_number(terms, -1), term_operand(condition, 0)));
    return condition_on(terms, TERM_NOT, condition);
}

static bool has_conjunct(const Term *condition, const Term *wanted) {
    FOR_EACH_PART(part, term_conjuncts(condition))
    if (part->term == wanted) return true;
    return false;
}

const Term *term_and(Terms *terms, const Term *a, const Term *b) {
    if (a == terms->zero || b == terms->one) return a;
    if (b == terms->zero || a == terms->one) return b;
    g_autofree const Term **all = g_new(const Term *, term_conjuncts(a).count + term_conjuncts(b).count);
    uint32_t count = 0;
    FOR_EACH_PART(part, term_conjuncts(a)) all[count++] = part->term;
    FOR_EACH_PART(part, term_conjuncts(b)) {
        if (has_conjunct(a, term_not(terms, part->term))) return terms->zero;
        if (!has_conjunct(a, part->term)) all[count++] = part->term;
    }
    return count == 1 ? a : term_compound(terms, (Term){.kind = TERM_ALL, .high = 1}, all, count);
}

// What both require stays a conjunct, where the reasoning about ranges can see it.
const Term *term_or(Terms *terms, const Term *a, const Term *b) {
    if (a == terms->one || b == terms->zero) return a;
    if (b == terms->one || a == terms->zero) return b;
    const Term *both = terms->one, *only_a = terms->one, *only_b = terms->one;
    FOR_EACH_PART(part, term_conjuncts(a)) {
        const Term **side = has_conjunct(b, part->term) ? &both : &only_a;
        *side = term_and(terms, *side, part->term);
    }
    FOR_EACH_PART(part, term_conjuncts(b))
    if (!has_conjunct(a, part->term)) only_b = term_and(terms, only_b, part->term);
    return term_and(terms, both,
                    term_not(terms, term_and(terms, term_not(terms, only_a), term_not(terms, only_b))));
}

const Term *term_compare(Terms *terms, IrOperator op, const Term *a, const Term *b) {
    switch (op) {
    case OP_LESS: return term_not(terms, term_at_most(terms, b, a));
    case OP_LESS_EQUAL: return term_at_most(terms, a, b);
    case OP_GREATER: return term_not(terms, term_at_most(terms, a, b));
    case OP_GREATER_EQUAL: return term_at_most(terms, b, a);
    case OP_EQUAL: return term_equal(terms, a, b);
    default: return term_not(terms, term_equal(terms, a, b));
    }
}
