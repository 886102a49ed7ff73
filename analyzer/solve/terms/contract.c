#include "analyzer/solve/terms/contract.h"

// A larger number comes from the range of a type, or from a hash, and not from the kernel's needs.
static const Wide MAX_PLAUSIBLE = (Wide)1 << 30;
static const Wide MAX_PLAUSIBLE_FACTOR = (Wide)1 << 20;
enum { MAX_CLAUSE_TERMS = 64 };

Contract *contract_new(Terms *terms, uint32_t launch_count) {
    Contract *contract = g_new(Contract, 1);
    *contract = (Contract){.terms = terms,
                           .launch_count = launch_count,
                           .clauses = g_array_new(false, false, sizeof(Clause)),
                           .quantities = g_ptr_array_new(),
                           .phrases = g_ptr_array_new_with_free_func(g_free),
                           .examples = (1U << EXAMPLE_FILLS * CLAMP(launch_count, 1, EXAMPLE_LAUNCHES)) - 1,
                           .relations = terms->one};
    return contract;
}

void contract_free(Contract *contract) {
    if (!contract) return;
    g_array_unref(contract->clauses);
    g_ptr_array_unref(contract->quantities);
    g_ptr_array_unref(contract->phrases);
    g_free(contract);
}

const Term *contract_quantity(Contract *contract, Quantity draft, Wide low, Wide high) {
    const Term *variable = quantity_new(contract->terms, draft, contract->launch_count, low, high);
    g_ptr_array_add(contract->quantities, (void *)variable);
    return variable;
}

void contract_say(Contract *contract, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_ptr_array_add(contract->phrases, g_strdup_vprintf(format, values));
    va_end(values);
}

ContractMark contract_mark(const Contract *contract) {
    return contract ? (ContractMark){contract->clauses->len, contract->examples, contract->relations}
                    : (ContractMark){0};
}

void contract_take_back(Contract *contract, ContractMark mark) {
    if (!contract) return;
    g_array_set_size(contract->clauses, mark.clause_count);
    contract->examples = mark.examples;
    contract->relations = mark.relations;
}

// By how much the clause holds. False if that can't be worked out.
static bool slack_of(Terms *terms, const Clause *clause, Valuation valuation, Wide *slack) {
    Wide lesser = 0, greater = 0;
    const bool is_known = term_evaluate(terms, clause->lesser, valuation, &lesser) &&
                          term_evaluate(terms, clause->greater, valuation, &greater);
    *slack = is_known ? greater - lesser : 0;
    return is_known;
}

static bool is_plausible(const Clause *clause, const GPtrArray *inside) {
    for (guint i = 0; i < inside->len; i++) {
        const Term *term = inside->pdata[i];
        if (term->kind == TERM_APPLY || term->kind == TERM_WRAP ||
            (term->kind == TERM_VARIABLE && !term->quantity))
            return false;
        if (term->kind != TERM_SUM || (clause->kind == CLAUSE_FITS && term == clause->greater)) continue;
        if (term->constant > MAX_PLAUSIBLE || term->constant < -MAX_PLAUSIBLE) return false;
        FOR_EACH_PART(part, term_summands(term))
        if (part->factor > MAX_PLAUSIBLE_FACTOR || part->factor < -MAX_PLAUSIBLE_FACTOR) return false;
    }
    return inside->len <= MAX_CLAUSE_TERMS;
}

// Values that were only tried count where both sides follow from the same run-time sizes.
static bool is_telling(const Clause *clause, const GPtrArray *inside, uint32_t launch) {
    uint32_t once = 0, twice = 0;
    bool is_exact = true;
    for (guint i = 0; i < inside->len; i++) {
        const Quantity *quantity = ((const Term *)inside->pdata[i])->quantity;
        if (!quantity || quantity->seen[launch].certainty == EXACT) continue;
        is_exact = false;
        twice |= once & quantity->seen[launch].sizes;
        once |= quantity->seen[launch].sizes;
    }
    return is_exact || (clause->kind != CLAUSE_FITS && once && once == twice && !(once & GUESSED_SIZE));
}

static bool is_breached(const Contract *contract, const Clause *clause, const GPtrArray *inside) {
    for (uint32_t launch = 0; launch < contract->launch_count; launch++) {
        Wide slack = 0;
        if (slack_of(contract->terms, clause, (Valuation){true, launch}, &slack) && slack < 0 &&
            is_telling(clause, inside, launch))
            return true;
    }
    return false;
}

static bool meets_all(const Contract *contract, uint32_t example) {
    for (guint i = 0; i < contract->clauses->len; i++) {
        Wide slack = 0;
        if (!slack_of(contract->terms, &g_array_index(contract->clauses, Clause, i),
                      (Valuation){false, example}, &slack) ||
            slack < 0)
            return false;
    }
    return true;
}

// A stride or a length that the launches leave open is raised until the example meets the last clause.
static bool can_meet(const Contract *contract, const Clause *clause, uint32_t example) {
    Wide slack = 0;
    if (!slack_of(contract->terms, clause, (Valuation){false, example}, &slack)) return false;
    if (slack >= 0 || clause->kind != CLAUSE_RELATION) return slack >= 0;
    const Parts parts = term_summands(term_subtract(contract->terms, clause->greater, clause->lesser));
    FOR_EACH_PART(part, parts) {
        Quantity *quantity = part->term->quantity;
        if (!quantity || quantity->kind != QUANTITY_SIZE || part->factor < 0) continue;
        const Wide before = quantity->examples[example];
        quantity->examples[example] -= wide_floor_divide(slack, part->factor);
        if (quantity->examples[example] <= part->term->high && meets_all(contract, example)) return true;
        quantity->examples[example] = before;
    }
    return false;
}

static bool is_implied(const Contract *contract, const Clause *clause) {
    for (guint i = contract->clauses->len; i-- > 0;) {
        const Clause *other = &g_array_index(contract->clauses, Clause, i);
        if (other->greater == clause->greater && !(clause->lesser->leaves & ~other->lesser->leaves) &&
            term_subtract(contract->terms, other->lesser, clause->lesser)->low >= 0)
            return true;
    }
    return false;
}

bool contract_assume(Contract *contract, ClauseKind kind, const Term *lesser, const Term *greater) {
    if (!contract || !lesser || !greater || lesser->varies || greater->varies) return false;
    Terms *terms = contract->terms;
    const Clause clause = {kind, lesser, greater};
    const Term *holds = term_at_most(terms, lesser, greater);
    if (term_is_number(holds)) return holds == terms->one;
    if (is_implied(contract, &clause)) return true;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) inside = g_ptr_array_new();
    term_collect(lesser, seen, inside);
    term_collect(greater, seen, inside);
    if (!is_plausible(&clause, inside)) return false;
    if (is_breached(contract, &clause, inside)) {
        contract->breached = arena_copy(terms->arena, &clause, sizeof clause);
        return false;
    }
    const ContractMark before = contract_mark(contract);
    g_array_append_val(contract->clauses, clause);
    for (uint32_t example = 0; example < EXAMPLE_COUNT; example++)
        if (contract->examples >> example & 1 && !can_meet(contract, &clause, example))
            contract->examples &= ~(1U << example);
    if (kind == CLAUSE_RELATION) contract->relations = term_and(terms, contract->relations, holds);
    if (contract->examples) return true;
    contract_take_back(contract, before);
    return false;
}
