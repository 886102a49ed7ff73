// Every access lies inside the object that its pointer was derived from.
#include "analyzer/solve/check/checks.h"

#include "analyzer/solve/terms/ranges.h"

// How far back an equal access is looked for.
enum { RECENT_TOUCHES = 32 };

static bool is_extent(const Term *bytes) {
    return bytes->quantity && bytes->quantity->kind == QUANTITY_EXTENT;
}

static const Term *extents_so_far(const Inquiry *inquiry, const Term *bytes) {
    const GArray *clauses = inquiry->scene->contract->clauses;
    const Term *all = inquiry->terms->one;
    for (guint i = 0; i < clauses->len; i++) {
        const Clause *clause = &g_array_index(clauses, Clause, i);
        if (clause->greater == bytes)
            all = term_and(inquiry->terms, all, term_at_most(inquiry->terms, clause->lesser, bytes));
    }
    return all;
}

// Shows that `value <= limit`, where the limit is the same for all threads, or else makes the contract say
// so.
static bool keeps_to(Inquiry *inquiry, const Term *guard, const Term *value, const Term *limit) {
    Terms *terms = inquiry->terms;
    Contract *contract = inquiry->scene->contract;
    const Term *given = inquiry_given(inquiry, guard);
    const Term *exceeds = term_and(terms, guard, term_not(terms, term_at_most(terms, value, limit)));
    if (exceeds == terms->zero) return true;
    if (is_extent(limit))
        return contract_assume(contract, CLAUSE_EXTENT, range_above(terms, given, value), limit) ||
               inquiry_rules_out(inquiry, term_and(terms, exceeds, extents_so_far(inquiry, limit)));
    return range_shows(terms, given, term_subtract(terms, limit, value)) ||
           inquiry_rules_out(inquiry, exceeds) ||
           (contract && contract_assume(contract, CLAUSE_RELATION, range_above(terms, given, value), limit));
}

// The contract may bound the values in the buffers that an index is read from.
static bool learn_ranges(Inquiry *inquiry, const Touch *touch, const Term *source) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) inside = g_ptr_array_new();
    term_collect(source, seen, inside);
    for (guint i = 0; i < inside->len; i++) {
        const Term *term = inside->pdata[i];
        if (term->kind != TERM_APPLY || !term->object || term->object->kind != OBJECT_BUFFER ||
            g_hash_table_contains(inquiry->lessons->ranges, term->object))
            continue;
        const DataRange range = range_shows(inquiry->terms, touch->guard, term) ? DATA_CAPPED : DATA_INDICES;
        g_hash_table_insert(inquiry->lessons->ranges, term->object, GUINT_TO_POINTER(range));
        inquiry->has_learnt = true;
    }
    return inquiry->has_learnt;
}

static bool is_in_bounds(Inquiry *inquiry, const Touch *touch) {
    Terms *terms = inquiry->terms;
    const Object *object = touch->object;
    if (!object->bytes) return inquiry_rules_out(inquiry, touch->guard);
    return (object->kind != OBJECT_HEAP || keeps_to(inquiry, touch->guard, terms->one, object->address)) &&
           keeps_to(inquiry, touch->guard, term_scale(terms, -1, touch->offset), terms->zero) &&
           keeps_to(inquiry, touch->guard, term_plus(terms, touch->offset, touch->bytes), object->bytes);
}

static bool is_repeat(const GArray *touches, guint position) {
    const Touch *touch = &g_array_index(touches, Touch, position);
    for (guint i = position - MIN(position, RECENT_TOUCHES); i < position; i++) {
        const Touch *other = &g_array_index(touches, Touch, i);
        if (other->object == touch->object && other->offset == touch->offset &&
            other->guard == touch->guard && other->bytes >= touch->bytes)
            return true;
    }
    return false;
}

Obstacle check_bounds(Inquiry *inquiry) {
    const GArray *touches = inquiry->trace->touches;
    Contract *contract = inquiry->scene->contract;
    for (guint i = 0; i < touches->len; i++) {
        const Touch *touch = &g_array_index(touches, Touch, i);
        if (contract) contract->breached = NULL;
        inquiry->nodes[0] = touch->node;
        if (is_repeat(touches, i) || (inquiry_has_budget(inquiry) && is_in_bounds(inquiry, touch))) continue;
        if (contract && contract->breached) {
            g_autofree char *need = clause_text(inquiry->terms, contract->breached);
            return obstacle_at(inquiry->stage, touch->node, "the proof needs %s, and a launch gives less",
                               need);
        }
        if (contract && !learn_ranges(inquiry, touch, touch->offset))
            learn_ranges(inquiry, touch, touch->guard);
        return obstacle_at(inquiry->stage, touch->node, "this access is not shown to stay inside '%s'",
                           touch->object->name);
    }
    return (Obstacle){0};
}
