// Makes each term once.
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
    for (uint32_t i = 0; i < draft->count; i++) {
        const Term *operand = term_operand(term, i);
        term->newest = MAX(term->newest, operand->newest);
        term->varies |= operand->varies;
        term->leaves |= operand->leaves;
        term->has_address |= operand->has_address && term->kind < TERM_NOT_NEGATIVE;
    }
    g_hash_table_add(terms->known, term);
    return term;
}

Wide checked_factor(Terms *terms, Wide factor) {
    if (factor < MAX_FACTOR && factor > -MAX_FACTOR) return factor;
    terms->is_spoilt = true;
    return 1;
}

const Term *term_number(Terms *terms, Wide number) {
    const Wide held = checked_factor(terms, number);
    return term_intern(terms, &(Term){.kind = TERM_SUM, .constant = held, .low = held, .high = held});
}

const Term *term_compound(Terms *terms, Term draft, const Term *const *operands, uint32_t count) {
    if (draft.low == draft.high) return term_number(terms, draft.low);
    g_autofree Part *parts = g_new(Part, count + 1);
    for (uint32_t i = 0; i < count; i++) parts[i] = (Part){1, operands[i]};
    draft.parts = parts;
    draft.count = count;
    return term_intern(terms, &draft);
}

void term_collect(const Term *term, GHashTable *seen, GPtrArray *found) {
    if (!g_hash_table_add(seen, (void *)term)) return;
    for (uint32_t i = 0; i < term->count; i++) term_collect(term_operand(term, i), seen, found);
    g_ptr_array_add(found, (void *)term);
}
