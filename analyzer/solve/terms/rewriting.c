// Rebuilds terms with other variables.
#include "analyzer/solve/terms/terms.h"

static const Term *rebuild(Terms *terms, const Term *term, const Term *const *operands) {
    const Term *result = term->kind == TERM_SUM ? term_number(terms, term->constant) : terms->one;
    switch (term->kind) {
    case TERM_SUM:
        for (uint32_t i = 0; i < term->count; i++)
            result = term_add_scaled(terms, result, term->parts[i].factor, operands[i]);
        return result;
    case TERM_PRODUCT:
        for (uint32_t i = 0; i < term->count; i++) result = term_multiply(terms, result, operands[i]);
        return result;
    case TERM_ALL:
        for (uint32_t i = 0; i < term->count; i++) result = term_and(terms, result, operands[i]);
        return result;
    case TERM_QUOTIENT: return term_quotient(terms, operands[0], operands[1]);
    case TERM_REMAINDER: return term_remainder(terms, operands[0], operands[1]);
    case TERM_WRAP: return term_wrap(terms, operands[0], term->low, term->high);
    case TERM_MINIMUM: return term_minimum(terms, operands[0], operands[1]);
    case TERM_MAXIMUM: return term_maximum(terms, operands[0], operands[1]);
    case TERM_CHOICE: return term_choice(terms, operands[0], operands[1], operands[2]);
    case TERM_NOT_NEGATIVE: return term_not_negative(terms, operands[0]);
    case TERM_IS_ZERO: return term_is_zero(terms, operands[0]);
    case TERM_NOT: return term_not(terms, operands[0]);
    default: break;
    }
    const Term draft = {.kind = TERM_APPLY,
                        .low = term->low,
                        .high = term->high,
                        .constant = term->constant,
                        .ceiling = term->ceiling,
                        .object = term->object};
    return term_compound(terms, draft, operands, term->count);
}

typedef struct {
    Terms *terms;
    GHashTable *done;
    uint32_t oldest;          // No older variable is replaced.
    unsigned varies, becomes; // For renaming.
} Rewriting;

static const Term *rewrite(const Rewriting *rewriting, const Term *term) {
    if (term->newest < rewriting->oldest || (rewriting->varies && !(term->varies & rewriting->varies)))
        return term;
    const Term *result = g_hash_table_lookup(rewriting->done, term);
    if (result) return result;
    if (term->kind == TERM_VARIABLE) {
        if (!rewriting->varies) return term;
        Term *twin =
            term_variable(rewriting->terms, term->varies & rewriting->becomes, term->low, term->high);
        twin->ceiling = term->ceiling;
        twin->original = term;
        result = twin;
    } else {
        g_autofree const Term **operands = g_new0(const Term *, term->count + 3);
        bool is_changed = false;
        for (uint32_t i = 0; i < term->count; i++) {
            operands[i] = rewrite(rewriting, term_operand(term, i));
            is_changed |= operands[i] != term_operand(term, i);
        }
        result = is_changed ? rebuild(rewriting->terms, term, operands) : term;
    }
    g_hash_table_insert(rewriting->done, (void *)term, (void *)result);
    return result;
}

const Term *term_substitute(Terms *terms, const Term *term, GHashTable *replacements) {
    return rewrite(&(Rewriting){.terms = terms, .done = replacements, .oldest = 1}, term);
}

const Term *term_replace(Terms *terms, const Term *term, const Term *variable, const Term *value) {
    if (term->newest < variable->id || !(term->leaves & variable->leaves)) return term;
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(done, (void *)variable, (void *)value);
    return rewrite(&(Rewriting){.terms = terms, .done = done, .oldest = variable->id}, term);
}

const Term *term_rename(Terms *terms, const Term *term, unsigned varies, unsigned becomes,
                        GHashTable *names) {
    return rewrite(&(Rewriting){terms, names, 1, varies, becomes}, term);
}
