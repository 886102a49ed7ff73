// Terms over the mathematical integers. Each is made once, so equal terms are the same pointer. Sums and
// products are kept as polynomials in normal form, and every term knows an interval that holds its value.
// A condition is a term whose value is 0 or 1.
#pragma once

#include "analyzer/ir/ir.h"

__extension__ typedef __int128 Wide;

// An interval's end that stands for no limit.
#define UNBOUNDED ((Wide)1 << 120)

typedef enum {
    TERM_SUM,     // `constant` plus each part's factor times its term, which is a product or an atom.
    TERM_PRODUCT, // Of atoms, which are all the kinds below.
    TERM_VARIABLE,
    TERM_APPLY,     // An unknown function, which `constant` names, of the parts.
    TERM_QUOTIENT,  // Rounded down. It and the next are 0 unless the divisor is positive.
    TERM_REMAINDER, // Never negative.
    TERM_WRAP,      // The one number in the term's interval that equals the part modulo its length.
    TERM_MINIMUM,
    TERM_MAXIMUM,
    TERM_CHOICE, // condition, then, else
    // Conditions.
    TERM_NOT_NEGATIVE,
    TERM_IS_ZERO,
    TERM_NOT,
    TERM_ALL,
} TermKind;

// What a value may differ with, within one launch.
typedef enum {
    VARIES_BY_BLOCK = 1 << 0,
    VARIES_BY_ROUND = 1 << 1,
    VARIES_BY_THREAD = 1 << 2,
    VARIES_UNSETTLED = 1 << 3, // Stands for a variable of a loop whose invariant is still being sought.
    VARIES_AT_ALL = (1 << 4) - 1,
} Variance;

typedef struct Term Term;
typedef struct Object Object;
typedef struct Quantity Quantity;

typedef struct {
    Wide factor;
    const Term *term;
} Part;

struct Term {
    TermKind kind;
    uint32_t id;
    uint32_t newest;  // The greatest id of a variable in it.
    unsigned varies;  // Of Variance.
    uint64_t leaves;  // A bit for each variable in it; several share a bit.
    bool has_address; // Its value may be computed from an object's address.
    Wide low, high, constant;
    const Part *parts;
    uint32_t count;
    Part whole;           // The term itself, as the one part of a sum.
    const Term *ceiling;  // A variable or an unknown function is at most this, if it is set.
    const Term *original; // Of a variable that was renamed.
    Object *object;       // That a variable is the address of, or that an unknown function reads.
    Quantity *quantity;   // For a variable that a contract can name.
};

typedef struct {
    Arena *arena;
    GHashTable *known;
    uint32_t count;
    int64_t work;
    bool is_spoilt; // A number outgrew `Wide`, so nothing may be concluded.
    const Term *zero, *one;
} Terms;

Terms *terms_new(void);
void terms_free(Terms *terms);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terms, terms_free)

// Leaves room to add factors, and to compare them with UNBOUNDED.
static const Wide MAX_FACTOR = (Wide)1 << 110;

// terms.c
Wide checked_factor(Terms *terms, Wide factor); // One that is too large spoils the terms.
// polynomials.c
const Term *term_number(Terms *terms, Wide number);
Term *term_variable(Terms *terms, unsigned varies, Wide low, Wide high);
const Term *term_intern(Terms *terms, const Term *draft); // Copies the draft and its parts if it is new.
const Term *term_compound(Terms *terms, Term draft, const Term *const *operands, uint32_t count);

// Adds the term and all below it to `seen`, and those that are new there to `found`, operands first.
void term_collect(const Term *term, GHashTable *seen, GPtrArray *found);

// rewriting.c
// A hash table from variables to what replaces them, to which the terms that are rebuilt are added.
const Term *term_substitute(Terms *terms, const Term *term, GHashTable *replacements);
const Term *term_replace(Terms *terms, const Term *term, const Term *variable, const Term *value);
// The same, with a new variable for each that has one of the `varies` bits, of variance `becomes & its own`.
const Term *term_rename(Terms *terms, const Term *term, unsigned varies, unsigned becomes, GHashTable *names);

const Term *term_add_scaled(Terms *terms, const Term *a, Wide factor, const Term *b); // a + factor * b
const Term *term_multiply(Terms *terms, const Term *a, const Term *b);
// Splits `sum` into `divisor * quotient + rest`, taking the parts that the one-part divisor divides.
const Term *term_split(Terms *terms, const Term *sum, const Term *divisor, const Term **rest);
const Term *term_divide_exactly(Terms *terms, const Term *sum, const Term *divisor); // NULL if it can't.
Wide term_common_factor(const Term *sum); // Of its parts, without the constant; 0 if it has none.
Wide wide_gcd(Wide a, Wide b);
Wide wide_floor_divide(Wide a, Wide positive);

// operators.c
const Term *term_quotient(Terms *terms, const Term *dividend, const Term *divisor);
const Term *term_remainder(Terms *terms, const Term *dividend, const Term *divisor);
// The sum with each `x / d * d + x % d` in it put together again. Its divisors must be positive.
const Term *term_recombined(Terms *terms, const Term *sum);
const Term *term_wrap(Terms *terms, const Term *term, Wide low, Wide high);
const Term *term_minimum(Terms *terms, const Term *a, const Term *b);
const Term *term_maximum(Terms *terms, const Term *a, const Term *b);
const Term *term_choice(Terms *terms, const Term *condition, const Term *yes, const Term *no);
const Term *term_not_negative(Terms *terms, const Term *term);
const Term *term_is_zero(Terms *terms, const Term *term);
const Term *term_compare(Terms *terms, IrOperator op, const Term *a, const Term *b);
const Term *term_not(Terms *terms, const Term *condition);
const Term *term_and(Terms *terms, const Term *a, const Term *b);
const Term *term_or(Terms *terms, const Term *a, const Term *b);

typedef struct {
    const Part *at;
    uint32_t count;
} Parts;

// NOLINTBEGIN(bugprone-macro-parentheses): `part` is declared here.
#define FOR_EACH_PART(part, list)                                                                            \
    for (const Part *part = (list).at, *part##_end = part + (list).count; part < part##_end; part++)
// NOLINTEND(bugprone-macro-parentheses)

static inline Parts term_parts_if(const Term *term, TermKind kind) {
    return term->kind == kind ? (Parts){term->parts, term->count} : (Parts){&term->whole, 1};
}
static inline Parts term_summands(const Term *term) {
    return term_parts_if(term, TERM_SUM);
}
static inline Parts term_atoms(const Term *monomial) {
    return term_parts_if(monomial, TERM_PRODUCT);
}
static inline Parts term_conjuncts(const Term *condition) {
    return term_parts_if(condition, TERM_ALL);
}
static inline const Term *term_operand(const Term *term, uint32_t position) {
    return term->parts[position].term;
}
static inline Wide term_offset(const Term *term) {
    return term->kind == TERM_SUM ? term->constant : 0;
}
static inline bool term_is_number(const Term *term) {
    return term->kind == TERM_SUM && !term->count;
}
static inline bool term_is_condition(const Term *term) {
    return term->kind >= TERM_NOT_NEGATIVE || (term_is_number(term) && term->low >= 0 && term->low <= 1);
}
static inline const Term *term_add(Terms *terms, const Term *a, const Term *b) {
    return term_add_scaled(terms, a, 1, b);
}
static inline const Term *term_subtract(Terms *terms, const Term *a, const Term *b) {
    return term_add_scaled(terms, a, -1, b);
}
static inline const Term *term_scale(Terms *terms, Wide factor, const Term *term) {
    return term_add_scaled(terms, terms->zero, factor, term);
}
static inline const Term *term_plus(Terms *terms, const Term *term, Wide number) {
    return term_add_scaled(terms, term, number, terms->one);
}
static inline const Term *term_at_most(Terms *terms, const Term *a, const Term *b) {
    return term_not_negative(terms, term_subtract(terms, b, a));
}
static inline const Term *term_equal(Terms *terms, const Term *a, const Term *b) {
    return term_is_zero(terms, term_subtract(terms, a, b));
}
static inline const Term *term_truth(Terms *terms, const Term *term) {
    return term_is_condition(term) ? term : term_not(terms, term_is_zero(terms, term));
}
static inline const Term *term_implies(Terms *terms, const Term *premise, const Term *conclusion) {
    return term_or(terms, term_not(terms, premise), conclusion);
}
