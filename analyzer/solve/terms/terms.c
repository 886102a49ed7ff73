// Makes each term once, and rebuilds terms with other variables.
#include "analyzer/solve/terms/terms.h"

#include "analyzer/ir/hash.h"

static guint hash_term(const void *key) {
    const Term *term = key;
    uint64_t hash = hash_mix(term->kind, (uint64_t)term->constant);
    for (uint32_t i = 0; i < term->count; i++)
        hash = hash_mix(hash + (uint64_t)term->parts[i].factor, term->parts[i].term->id);
    return (guint)hash;
}

static gboolean same_term(const void *left, const void *right) {
    const Term *a = left, *b = right;
    if (a->kind != b->kind || a->constant != b->constant || a->count != b->count || a->low != b->low ||
        a->high != b->high || a->ceiling != b->ceiling || a->object != b->object)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->parts[i].term != b->parts[i].term || a->parts[i].factor != b->parts[i].factor) return false;
    return true;
}

Terms *terms_new(void) {
    Terms *terms = g_new(Terms, 1);
    *terms = (Terms){.arena = arena_new(), .known = g_hash_table_new(hash_term, same_term)};
    terms->zero = term_number(terms, 0);
    terms->one = term_number(terms, 1);
    return terms;
}

void terms_free(Terms *terms) {
    g_hash_table_unref(terms->known);
    arena_free(terms->arena);
    g_free(terms);
}

static Term *keep(Terms *terms, const Term *draft) {
    Term *term = arena_copy(terms->arena, draft, sizeof *draft);
    term->id = ++terms->count;
    term->whole = (Part){1, term};
    return term;
}

Term *term_variable(Terms *terms, unsigned varies, Wide low, Wide high) {
    Term *term = keep(terms, &(Term){.kind = TERM_VARIABLE, .varies = varies, .low = low, .high = high});
    term->newest = term->id;
    term->leaves = (uint64_t)1 << term->id % 61;
    return term;
}

const Term *term_intern(Terms *terms, const Term *draft) {
    terms->work += 1 + draft->count / 4;
    Term *term = g_hash_table_lookup(terms->known, draft);
    if (term) return term;
    term = keep(terms, draft);
    term->parts =
        draft->count ? arena_copy(terms->arena, draft->parts, draft->count * sizeof(Part)) : &term->whole;
    for (uint32_t i = 0; i < term->count; i++) {
        const Term *operand = term_operand(term, i);
        term->newest = MAX(term->newest, operand->newest);
        term->varies |= operand->varies;
        term->leaves |= operand->leaves;
        term->has_address |= operand->has_address && term->kind < TERM_NOT_NEGATIVE;
    }
    g_hash_table_add(terms->known, term);
    return term;
}

const Term *term_compound(Terms *terms, Term draft, const Term *const *operands, uint32_t count) {
    if (draft.low == draft.high) return term_number(terms, draft.low);
    g_autofree Part *parts = g_new(Part, count + 1);
    for (uint32_t i = 0; i < count; i++) parts[i] = (Part){1, operands[i]};
    draft.parts = parts;
    draft.count = count;
    return term_intern(terms, &draft);
}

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

void term_collect(const Term *term, GHashTable *seen, GPtrArray *found) {
    if (!g_hash_table_add(seen, (void *)term)) return;
    for (uint32_t i = 0; i < term->count; i++) term_collect(term_operand(term, i), seen, found);
    g_ptr_array_add(found, (void *)term);
}
