// A contract in plain words.
#include "analyzer/solve/terms/contract.h"

#include <inttypes.h>

typedef enum { BINDS_LOOSELY, BINDS_AS_SUM, BINDS_AS_PRODUCT, BINDS_TIGHTLY } Binding;

static void append_term(GString *out, const Term *term, Binding outer);

static void append_summand(GString *out, Wide factor, const Term *term, bool is_first) {
    g_string_append(out, factor < 0 ? (is_first ? "-" : " - ") : (is_first ? "" : " + "));
    const uint64_t size = (uint64_t)(factor < 0 ? -factor : factor);
    if (size != 1 || !term) g_string_append_printf(out, "%" PRIu64 "%s", size, term ? " * " : "");
    if (!term) return;
    const bool stands_alone = size == 1 && !(is_first && factor < 0);
    append_term(out, term, stands_alone || term->kind == TERM_PRODUCT ? BINDS_AS_PRODUCT : BINDS_TIGHTLY);
}

static void append_sum(GString *out, const Term *sum) {
    const gsize start = out->len;
    for (int sign = 1; sign >= -1; sign -= 2) {
        FOR_EACH_PART(part, term_summands(sum))
        if (part->factor * sign > 0) append_summand(out, part->factor, part->term, out->len == start);
        if (sum->constant * sign > 0) append_summand(out, sum->constant, NULL, out->len == start);
    }
    if (out->len == start) g_string_append_c(out, '0');
}

static void append_joined(GString *out, const Term *term, const char *between, Binding binding) {
    for (uint32_t i = 0; i < term->count; i++) {
        if (i) g_string_append(out, term->kind == TERM_CHOICE && i == 2 ? " : " : between);
        append_term(out, term_operand(term, i), binding);
    }
}

static Binding binding_of(const Term *term) {
    switch (term->kind) {
    case TERM_SUM: return term_is_number(term) && term->constant >= 0 ? BINDS_TIGHTLY : BINDS_AS_SUM;
    case TERM_PRODUCT:
    case TERM_QUOTIENT:
    case TERM_REMAINDER: return BINDS_AS_PRODUCT;
    case TERM_VARIABLE:
    case TERM_MINIMUM:
    case TERM_MAXIMUM: return BINDS_TIGHTLY;
    default: return BINDS_LOOSELY;
    }
}

static void append_term(GString *out, const Term *term, Binding outer) {
    const bool is_call = term->kind == TERM_MINIMUM || term->kind == TERM_MAXIMUM;
    const bool is_enclosed = is_call || binding_of(term) < outer;
    if (is_call) g_string_append(out, term->kind == TERM_MINIMUM ? "min" : "max");
    if (is_enclosed) g_string_append_c(out, '(');
    switch (term->kind) {
    case TERM_SUM: append_sum(out, term); break;
    case TERM_VARIABLE: g_string_append(out, term->quantity->name); break;
    case TERM_PRODUCT: append_joined(out, term, " * ", BINDS_TIGHTLY); break;
    case TERM_QUOTIENT: append_joined(out, term, " / ", BINDS_TIGHTLY); break;
    case TERM_REMAINDER: append_joined(out, term, " % ", BINDS_TIGHTLY); break;
    case TERM_CHOICE: append_joined(out, term, " ? ", BINDS_AS_SUM); break;
    case TERM_ALL: append_joined(out, term, " && ", BINDS_AS_SUM); break;
    default: append_joined(out, term, ", ", BINDS_AS_SUM); break;
    }
    if (term->kind == TERM_NOT_NEGATIVE) g_string_append(out, " >= 0");
    if (term->kind == TERM_IS_ZERO || term->kind == TERM_NOT) g_string_append(out, " == 0");
    if (is_enclosed) g_string_append_c(out, ')');
}

static void append_extent(GString *out, Terms *terms, const Clause *clause) {
    static const char *const COUNTED[] = {"float", "double", "int", "char", "bool", "long", "short", NULL};
    const Quantity *extent = clause->greater->quantity;
    const IrType *element = extent->element;
    const Term *count = element && element->size > 1
                            ? term_divide_exactly(terms, clause->lesser, term_number(terms, element->size))
                            : NULL;
    const char *unit = "byte";
    if (count) {
        unit = g_str_has_prefix(element->name, "const ") ? element->name + sizeof "const" : element->name;
        if (!g_strv_contains(COUNTED, unit)) unit = "element";
    }
    g_string_append(out, "at least ");
    append_term(out, count ? count : clause->lesser, BINDS_AS_SUM);
    g_string_append_printf(out, " %s%s", unit, (count ? count : clause->lesser) == terms->one ? "" : "s");
    g_string_append_printf(out, element ? " in '%s'" : " of %s", extent->name);
}

static void append_relation(GString *out, Terms *terms, const Clause *clause) {
    const Term *slack = term_subtract(terms, clause->greater, clause->lesser);
    const Term *condition = term_not_negative(terms, slack);
    if (condition->kind == TERM_NOT_NEGATIVE) slack = term_operand(condition, 0);
    const Term *left = terms->zero;
    FOR_EACH_PART(part, term_summands(slack))
    if (part->factor > 0) left = term_add_scaled(terms, left, part->factor, part->term);
    const bool is_cap = left == terms->zero;
    if (is_cap) left = term_number(terms, term_offset(slack));
    const Term *right = term_subtract(terms, left, slack);
    append_term(out, is_cap ? right : left, BINDS_AS_SUM);
    g_string_append(out, is_cap ? " <= " : " >= ");
    append_term(out, is_cap ? left : right, BINDS_AS_SUM);
}

static const char *limit_name(Wide limit) {
    if (limit == INT32_MAX) return "INT_MAX";
    if (limit == UINT32_MAX) return "UINT_MAX";
    if (limit == INT64_MAX) return "INT64_MAX";
    return limit == UINT64_MAX ? "UINT64_MAX" : NULL;
}

char *clause_text(Terms *terms, const Clause *clause) {
    GString *out = g_string_new(NULL);
    if (clause->kind == CLAUSE_EXTENT) {
        append_extent(out, terms, clause);
    } else if (clause->kind == CLAUSE_FITS && limit_name(clause->greater->low)) {
        append_term(out, clause->lesser, BINDS_AS_SUM);
        g_string_append_printf(out, " <= %s", limit_name(clause->greater->low));
    } else {
        append_relation(out, terms, clause);
    }
    return g_string_free(out, false);
}

static bool is_never_below_one(const Contract *contract, const Quantity *quantity) {
    for (uint32_t i = 0; i < EXAMPLE_COUNT; i++)
        if (quantity->examples[i] < 1) return false;
    for (uint32_t i = 0; quantity->seen && i < contract->launch_count; i++)
        if (quantity->seen[i].certainty != UNKNOWN && quantity->seen[i].number < 1) return false;
    return true;
}

// Sizes that are multiplied are said to be positive. Then a product is at least each of its factors, and most
// clauses follow from the few largest.
static GHashTable *find_positive(const Contract *contract) {
    GHashTable *positive = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < contract->clauses->len; i++)
        FOR_EACH_PART(part, term_summands(g_array_index(contract->clauses, Clause, i).lesser))
    FOR_EACH_PART(atom, term_atoms(part->term)) {
        const Quantity *quantity = atom->term->quantity;
        if (part->term != atom->term && quantity && quantity->kind == QUANTITY_SIZE && atom->term->low == 0 &&
            is_never_below_one(contract, quantity))
            g_hash_table_add(positive, (void *)atom->term);
    }
    return positive;
}

// Each clause's lesser side, over variables that start at 0.
static GPtrArray *shifted_sides(const Contract *contract, GHashTable *positive) {
    Terms *terms = contract->terms;
    g_autoptr(GHashTable) shifts = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < contract->quantities->len; i++) {
        const Term *variable = contract->quantities->pdata[i];
        if (variable->low == 1 || g_hash_table_contains(positive, variable))
            g_hash_table_insert(shifts, (void *)variable,
                                (void *)term_plus(terms, term_variable(terms, 0, 0, variable->high - 1), 1));
    }
    GPtrArray *sides = g_ptr_array_new();
    for (guint i = 0; i < contract->clauses->len; i++)
        g_ptr_array_add(sides, (void *)term_substitute(
                                   terms, g_array_index(contract->clauses, Clause, i).lesser, shifts));
    return sides;
}

static bool follows_from_another(const Contract *contract, const GPtrArray *sides, guint position) {
    Terms *terms = contract->terms;
    const Clause *clause = &g_array_index(contract->clauses, Clause, position);
    for (guint i = 0; i < sides->len && !terms->is_spoilt; i++) {
        const Clause *other = &g_array_index(contract->clauses, Clause, i);
        if (i != position && sides->pdata[i] && other->kind >= clause->kind &&
            term_subtract(terms, clause->greater, other->greater)->low >= 0 &&
            term_subtract(terms, sides->pdata[i], sides->pdata[position])->low >= 0)
            return !terms->is_spoilt;
    }
    return false;
}

void contract_describe(Contract *contract, GPtrArray *phrases) {
    for (guint i = 0; i < contract->phrases->len; i++)
        g_ptr_array_add(phrases, g_strdup(contract->phrases->pdata[i]));
    g_autoptr(GHashTable) positive = find_positive(contract);
    for (guint i = 0; i < contract->quantities->len; i++) {
        const Term *variable = contract->quantities->pdata[i];
        const Quantity *quantity = variable->quantity;
        if (g_hash_table_contains(positive, variable))
            g_ptr_array_add(phrases, g_strdup_printf("%s >= 1", quantity->name));
        else if (quantity->kind == QUANTITY_SIZE && variable->low == 0 && quantity->element->is_signed)
            g_ptr_array_add(phrases, g_strdup_printf("%s >= 0", quantity->name));
    }
    g_autoptr(GPtrArray) sides = shifted_sides(contract, positive);
    for (ClauseKind kind = CLAUSE_RELATION; kind <= CLAUSE_EXTENT; kind++) {
        for (guint i = 0; i < sides->len; i++) {
            const Clause *clause = &g_array_index(contract->clauses, Clause, i);
            if (clause->kind != kind) continue;
            if (follows_from_another(contract, sides, i))
                sides->pdata[i] = NULL;
            else
                g_ptr_array_add(phrases, clause_text(contract->terms, clause));
        }
    }
}
