#include "analyzer/solve/terms/ranges.h"

#include "analyzer/solve/terms/quantities.h"

enum { MAX_FACTS = 64, MAX_DEPTH = 28, SEARCH_WORK = 2500 };

typedef struct {
    Terms *terms;
    const Term *facts[MAX_FACTS]; // Each is at least 0.
    uint32_t fact_count;
    int64_t work_limit; // Past it, the first way that leads anywhere is taken.
} Search;

// One branch of the search, for an upper bound.
typedef struct {
    uint64_t used; // The facts that are spent.
    int depth;
    bool has_target; // It is enough to get down to 0, and launch-wide atoms are eliminated too.
} Branch;

static void add_fact(Search *search, const Term *fact) {
    if (search->fact_count < MAX_FACTS) search->facts[search->fact_count++] = fact;
}

static void add_facts(Search *search, const Term *condition) {
    const Parts conjuncts = term_conjuncts(condition);
    for (uint32_t i = conjuncts.count; i-- > 0;) {
        const Term *conjunct = conjuncts.at[i].term;
        if (conjunct->kind == TERM_NOT_NEGATIVE || conjunct->kind == TERM_IS_ZERO)
            add_fact(search, term_operand(conjunct, 0));
        if (conjunct->kind == TERM_IS_ZERO)
            add_fact(search, term_scale(search->terms, -1, term_operand(conjunct, 0)));
    }
}

static const Term *above(Search *search, const Term *term, Branch branch);

static const Term *negated(const Search *search, const Term *term) {
    return term ? term_scale(search->terms, -1, term) : NULL;
}

static bool shows(Search *search, const Term *term, Branch branch) {
    if (term->low >= 0 || term->high < 0) return term->low >= 0;
    branch.has_target = true;
    const Term *bound = above(search, negated(search, term), branch);
    return bound && bound->high <= 0;
}

static const Term *newest_atom(const Term *sum, bool must_vary) {
    const Term *newest = NULL;
    FOR_EACH_PART(part, term_summands(sum))
    FOR_EACH_PART(atom, term_atoms(part->term)) {
        const Term *other = atom->term;
        if (must_vary && !other->varies) continue;
        if (!newest || (!other->varies == !newest->varies ? other->id > newest->id : other->varies != 0))
            newest = other;
    }
    return newest;
}

// The term is `weight * atom + rest`, where `atom` is negated if need be, so that the weight is not negative.
typedef struct {
    Search *search;
    Branch branch;
    const Term *term, *weight, *atom, *rest;
    const Term *best;
} Step;

static bool is_done(const Step *step) {
    const Search *search = step->search;
    if (step->branch.has_target && step->best && step->best->high <= 0) return true;
    return search->terms->work > search->work_limit && (step->best || step->branch.has_target);
}

static void keep_better(Step *step, const Term *bound) {
    if (!bound) return;
    if (!step->best || (step->branch.has_target ? bound->high < step->best->high
                                                : is_usually_less(step->search->terms, bound, step->best)))
        step->best = bound;
}

static const Term *with_atom(const Step *step, const Term *value) {
    Terms *terms = step->search->terms;
    return term_add(terms, step->rest, term_multiply(terms, step->weight, value));
}

// `limit`, which may be NULL, is at least the atom.
static void try_limit(Step *step, const Term *limit, Branch branch) {
    if (limit && limit != step->atom && !is_done(step))
        keep_better(step, above(step->search, with_atom(step, limit), branch));
}

static void try_fact(Step *step, const Term *fact, Branch branch, bool may_round) {
    Terms *terms = step->search->terms;
    if (is_done(step)) return;
    // The fact says that `slope * atom <= room`.
    const Term *room = NULL;
    const Term *slope = negated(step->search, term_split(terms, fact, step->atom, &room));
    if (slope->low < 0 || slope == terms->zero) return;
    const Term *multiple = term_divide_exactly(terms, step->weight, slope);
    if (multiple && (term_is_number(slope) || multiple->low >= 0))
        keep_better(step, above(step->search,
                                term_add(terms, step->term, term_multiply(terms, multiple, fact)), branch));
    if (may_round && slope != terms->one && slope->low >= 1)
        try_limit(step, term_quotient(terms, room, slope), branch);
}

// The atom is `yes` where the condition holds, and otherwise `no`.
static void try_cases(Step *step, const Term *condition, const Term *yes, const Term *no) {
    Search *search = step->search;
    const Term *bounds[2] = {NULL, NULL};
    const uint32_t fact_count = search->fact_count;
    for (int side = 0; side < 2 && !is_done(step); side++) {
        add_facts(search, side ? term_not(search->terms, condition) : condition);
        bounds[side] = above(search, with_atom(step, side ? no : yes), step->branch);
        search->fact_count = fact_count;
        if (!bounds[side] || (step->branch.has_target && bounds[side]->high > 0)) return;
    }
    if (bounds[1]) keep_better(step, term_maximum(search->terms, bounds[0], bounds[1]));
}

static void try_quotient(Step *step, const Term *quotient, Wide sign) {
    Search *search = step->search;
    Terms *terms = search->terms;
    const Term *dividend = term_operand(quotient, 0), *divisor = term_operand(quotient, 1);
    const Term *left = term_subtract(terms, dividend, term_multiply(terms, divisor, quotient));
    if ((dividend->varies ? !divisor->varies : term_is_number(divisor)) && !is_done(step)) {
        Branch plain = step->branch;
        plain.has_target = !dividend->varies;
        const Term *end = above(search, term_scale(terms, sign, dividend), plain);
        if (end)
            try_limit(step,
                      term_scale(terms, sign, term_quotient(terms, term_scale(terms, sign, end), divisor)),
                      step->branch);
    }
    try_fact(step, sign > 0 ? left : term_subtract(terms, term_plus(terms, divisor, -1), left), step->branch,
             false);
    if (sign > 0 && dividend->low >= 0 && (step->branch.has_target || !term_is_number(divisor)))
        try_limit(step, dividend, step->branch);
}

static void try_remainder(Step *step, const Term *remainder, Wide sign) {
    Terms *terms = step->search->terms;
    const Term *dividend = term_operand(remainder, 0), *divisor = term_operand(remainder, 1);
    if (sign > 0) try_limit(step, term_plus(terms, divisor, -1), step->branch);
    // Beside its quotient, it may add up to the dividend again.
    const Term *quotient = term_quotient(terms, dividend, divisor), *unused = NULL;
    const Term *exact = term_subtract(terms, dividend, term_multiply(terms, divisor, quotient));
    if (quotient->kind == TERM_QUOTIENT && term_split(terms, step->rest, quotient, &unused) != terms->zero)
        try_limit(step, term_scale(terms, sign, exact), step->branch);
    else if (sign > 0 && dividend->low >= 0 && step->branch.has_target)
        try_limit(step, dividend, step->branch);
}

static void try_meaning(Step *step, const Term *atom, Wide sign) {
    Search *search = step->search;
    Terms *terms = search->terms;
    if (is_done(step)) return;
    if (atom->ceiling && sign > 0) try_limit(step, atom->ceiling, step->branch);
    if (atom->kind == TERM_QUOTIENT) try_quotient(step, atom, sign);
    if (atom->kind == TERM_REMAINDER) try_remainder(step, atom, sign);
    if (atom->kind == TERM_WRAP) {
        const Term *inner = term_operand(atom, 0);
        if (shows(search, term_plus(terms, inner, -atom->low), step->branch) &&
            ((sign > 0 && !step->branch.has_target) ||
             shows(search, term_subtract(terms, term_number(terms, atom->high), inner), step->branch)))
            try_limit(step, term_scale(terms, sign, inner), step->branch);
    }
    if (atom->kind == TERM_CHOICE)
        try_cases(step, term_operand(atom, 0), term_scale(terms, sign, term_operand(atom, 1)),
                  term_scale(terms, sign, term_operand(atom, 2)));
    if (atom->kind != TERM_MINIMUM && atom->kind != TERM_MAXIMUM) return;
    const Term *a = term_scale(terms, sign, term_operand(atom, 0));
    const Term *b = term_scale(terms, sign, term_operand(atom, 1));
    if ((atom->kind == TERM_MINIMUM) == (sign > 0)) {
        try_limit(step, b, step->branch);
        try_limit(step, a, step->branch);
    } else {
        try_cases(step, term_at_most(terms, b, a), a, b);
    }
}

// Where the weight's sign is unknown, its parts may still have one each.
static bool isolate(Step *step, const Term *atom, Wide *sign) {
    Search *search = step->search;
    Terms *terms = search->terms;
    const Term *weight = term_split(terms, step->term, atom, &step->rest);
    *sign = weight->high <= 0 ? -1 : 1;
    if (weight->low < 0 && weight->high > 0 && !shows(search, weight, step->branch)) {
        const Part *first = term_summands(weight).at;
        if (first->term->low < 0) return false;
        const Term *piece = term_scale(terms, first->factor, first->term);
        step->rest = term_subtract(terms, step->term, term_multiply(terms, piece, atom));
        weight = piece;
        *sign = first->factor < 0 ? -1 : 1;
    }
    step->weight = term_scale(terms, *sign, weight);
    step->atom = term_scale(terms, *sign, atom);
    return true;
}

static const Term *above(Search *search, const Term *term, Branch branch) {
    Terms *terms = search->terms;
    if (branch.has_target && term->high <= 0) return term;
    const Term *atom = newest_atom(term, !branch.has_target);
    if (!atom) return term;
    if (++branch.depth > MAX_DEPTH || terms->work > search->work_limit + SEARCH_WORK) return NULL;
    Step step = {.search = search, .branch = branch, .term = term};
    Wide sign = 1;
    if (!isolate(&step, atom, &sign)) return NULL;
    for (uint32_t i = 0; i < search->fact_count; i++) {
        const uint64_t bit = (uint64_t)1 << i;
        if (branch.used & bit || (search->facts[i]->leaves & atom->leaves) != atom->leaves) continue;
        // Only a fact that brings a newer atom back could lead in a circle.
        Branch onward = branch;
        if (newest_atom(search->facts[i], false) != atom) onward.used |= bit;
        try_fact(&step, search->facts[i], onward, true);
    }
    try_meaning(&step, atom, sign);
    // The range of a type says little, and its powers soon outgrow any number.
    const bool is_huge =
        step.atom->high > UINT16_MAX && (step.weight->high > UINT32_MAX || (step.best && !branch.has_target));
    const bool is_covered = sign > 0 && atom->ceiling && step.best && !branch.has_target;
    if (step.atom->high <= UINT64_MAX && !is_covered && !is_huge)
        try_limit(&step, term_number(terms, step.atom->high), branch);
    return step.best;
}

// A search that outgrows the numbers fails alone.
static const Term *search_above(Terms *terms, const Term *given, const Term *term, bool has_target) {
    Search search;
    search.terms = terms;
    search.fact_count = 0;
    search.work_limit = terms->work + SEARCH_WORK;
    const bool was_spoilt = terms->is_spoilt;
    add_facts(&search, given);
    const Term *bound = above(&search, term, (Branch){.has_target = has_target});
    if (terms->is_spoilt) bound = NULL;
    terms->is_spoilt = was_spoilt;
    return bound;
}

bool range_shows(Terms *terms, const Term *given, const Term *term) {
    if (term->low >= 0 || given == terms->zero) return true;
    const Term *bound = term->high < 0 ? NULL : search_above(terms, given, term_scale(terms, -1, term), true);
    return bound && bound->high <= 0;
}

const Term *range_above(Terms *terms, const Term *given, const Term *term) {
    return term->varies ? search_above(terms, given, term, false) : term;
}

const Term *range_below(Terms *terms, const Term *given, const Term *term) {
    const Term *bound = range_above(terms, given, term_scale(terms, -1, term));
    return bound ? term_scale(terms, -1, bound) : NULL;
}
