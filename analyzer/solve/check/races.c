// No two threads of a launch touch the same byte, one of them writing and not both atomically, unless a
// barrier lies between. The second thread has a twin of each variable of the first.
#include "analyzer/solve/check/checks.h"

#include "analyzer/solve/terms/ranges.h"

typedef enum { WARPS_UNASKED, WARPS_IN_STEP, WARPS_APART } WarpOrder;

typedef struct {
    Inquiry *inquiry;
    Terms *terms;
    GHashTable *twins[2]; // For a thread of any block, and of the same one.
    WarpOrder warps;
} Races;

static unsigned twinned(bool is_same_block) {
    return is_same_block ? VARIES_AT_ALL & ~VARIES_BY_BLOCK : VARIES_AT_ALL;
}

static const Term *twin_of(const Races *races, const Term *term, bool is_same_block) {
    return term_rename(races->terms, term, twinned(is_same_block), VARIES_AT_ALL,
                       races->twins[is_same_block]);
}

static const Term *same_index(const Races *races, const Term *const index[3], bool is_same_block) {
    Terms *terms = races->terms;
    const Term *same = terms->one;
    for (int axis = 0; axis < 3; axis++)
        same =
            term_and(terms, same, term_equal(terms, index[axis], twin_of(races, index[axis], is_same_block)));
    return same;
}

static void find_rounds(const Term *offset, const Term *other, GPtrArray *rounds) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) inside = g_ptr_array_new();
    term_collect(other, seen, inside);
    const guint first = inside->len;
    term_collect(offset, seen, inside);
    for (guint i = first; i < inside->len; i++) {
        const Term *term = inside->pdata[i];
        if (term->kind == TERM_VARIABLE && term->varies == VARIES_BY_ROUND)
            g_ptr_array_add(rounds, (void *)term);
    }
}

// The second access with the first one's names for its rounds, so that two like loops give the same terms.
static Touch in_rounds_of(Terms *terms, Touch second, const Touch *first) {
    if (!(first->offset->varies & second.offset->varies & VARIES_BY_ROUND) || first->offset == second.offset)
        return second;
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    find_rounds(second.offset, first->offset, own);
    find_rounds(first->offset, second.offset, others);
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    // They are swapped, since its guard may speak of both.
    for (guint i = 0; i < MIN(own->len, others->len); i++) {
        g_hash_table_insert(names, own->pdata[i], others->pdata[i]);
        g_hash_table_insert(names, others->pdata[i], own->pdata[i]);
    }
    second.offset = term_substitute(terms, second.offset, names);
    second.guard = term_substitute(terms, second.guard, names);
    second.phases[SCOPE_BLOCK] = term_substitute(terms, second.phases[SCOPE_BLOCK], names);
    return second;
}

// Both accesses are written as one address, with a digit for which of them it is and one for the byte.
static bool have_one_owner(const Races *races, const Touch *first, const Touch *other, bool may_assume) {
    Terms *terms = races->terms;
    const Touch second = in_rounds_of(terms, *other, first);
    const Term *distance = term_subtract(terms, second.offset, first->offset);
    if (distance->varies) return false;
    const Term *given = term_or(terms, first->guard, second.guard);
    const Term *phase =
        first->phases[SCOPE_BLOCK] == second.phases[SCOPE_BLOCK] ? second.phases[SCOPE_BLOCK] : NULL;
    const Term *address = term_add(
        terms, first->offset, term_multiply(terms, distance, term_variable(terms, VARIES_BY_THREAD, 0, 1)));
    const int64_t bytes = MAX(first->bytes, second.bytes);
    if (bytes > 1) address = term_add(terms, address, term_variable(terms, VARIES_BY_THREAD, 0, bytes - 1));
    return address_names_thread(races->inquiry, given, address, phase, first->object->kind == OBJECT_SHARED,
                                may_assume);
}

typedef struct {
    const Races *races;
    const Term *given;
    const Term *facts;
} DigitRanges;

static void add_range(DigitRanges *ranges, const Term *digit) {
    Terms *terms = ranges->races->terms;
    const Term *top = range_above(terms, ranges->given, digit),
               *bottom = range_below(terms, ranges->given, digit);
    if (top && top->high <= INT64_MAX * (Wide)INT32_MAX)
        ranges->facts = term_and(terms, ranges->facts, term_at_most(terms, digit, top));
    if (bottom) ranges->facts = term_and(terms, ranges->facts, term_at_most(terms, bottom, digit));
}

static void add_digit_range(G_GNUC_UNUSED const Term *stride, G_GNUC_UNUSED const Term *high, const Term *low,
                            void *context) {
    bool is_linear = true;
    FOR_EACH_PART(part, term_summands(low))
    is_linear &= part->term->kind != TERM_PRODUCT || !part->term->varies;
    if (!is_linear) add_range(context, low);
}

// The solver can't multiply a guard by a stride, so it is given the ranges of the address's digits.
static const Term *guard_with_ranges(const Races *races, const Touch *touch) {
    DigitRanges ranges = {races, inquiry_given(races->inquiry, touch->guard), touch->guard};
    product_digits(races->terms, touch->offset, add_digit_range, &ranges);
    return ranges.facts;
}

static const Term *overlap(Terms *terms, const Term *distance, int64_t first_bytes, int64_t second_bytes) {
    const Wide unit = wide_gcd(wide_gcd(term_common_factor(distance), term_offset(distance)),
                               wide_gcd(first_bytes, second_bytes));
    const Wide low = 1 - second_bytes / unit, high = first_bytes / unit - 1;
    const Term *shift = low == high ? terms->zero : term_variable(terms, VARIES_BY_THREAD, low, high);
    return term_is_zero(terms, term_add_scaled(terms, distance, -unit, shift));
}

static const Term *unordered_in_warp(Races *races, const Touch *first, const Touch *second,
                                     bool is_same_block) {
    Terms *terms = races->terms;
    const Term *same_phase = term_equal(terms, first->phases[SCOPE_WARP],
                                        twin_of(races, second->phases[SCOPE_WARP], is_same_block));
    if (same_phase != terms->one && races->warps == WARPS_UNASKED)
        races->warps = check_meetings(races->inquiry, SCOPE_WARP).text ? WARPS_APART : WARPS_IN_STEP;
    if (same_phase == terms->one || races->warps == WARPS_APART) return terms->one;
    return term_implies(
        terms, inquiry_same_warp(races->inquiry, twinned(is_same_block), races->twins[is_same_block]),
        same_phase);
}

static bool are_apart(Races *races, const Touch *first, const Touch *second) {
    Inquiry *inquiry = races->inquiry;
    Terms *terms = races->terms;
    const bool is_shared = first->object->kind == OBJECT_SHARED;
    const Term *same_block = same_index(races, inquiry->trace->block_index, is_shared);
    const Term *unordered = term_and(
        terms,
        term_equal(terms, first->phases[SCOPE_BLOCK], twin_of(races, second->phases[SCOPE_BLOCK], is_shared)),
        term_not(terms, same_index(races, inquiry->trace->thread_index, is_shared)));
    if (term_implies(terms, same_block, unordered) == terms->zero) return true;
    const Term *distance = term_subtract(terms, twin_of(races, second->offset, is_shared), first->offset);
    const Term *meet = overlap(terms, distance, first->bytes, second->bytes);
    if (meet == terms->zero || have_one_owner(races, first, second, false)) return true;
    const Term *both =
        inquiry_given(inquiry, term_and(terms, first->guard, twin_of(races, second->guard, is_shared)));
    if (first != second &&
        (range_shows(terms, both, term_plus(terms, distance, -first->bytes)) ||
         range_shows(terms, both, term_plus(terms, term_scale(terms, -1, distance), -second->bytes))))
        return true;
    if (inquiry->scene->contract && first == second && have_one_owner(races, first, second, true))
        return true;
    unordered = term_and(terms, unordered, unordered_in_warp(races, first, second, is_shared));
    inquiry->nodes[0] = first->node;
    inquiry->nodes[1] = second->node;
    const Term *race = term_and(terms, meet, term_implies(terms, same_block, unordered));
    race = term_and(terms, race, guard_with_ranges(races, first));
    race = term_and(terms, race, twin_of(races, guard_with_ranges(races, second), is_shared));
    return inquiry_rules_out(inquiry, race) ||
           (inquiry->scene->contract && first != second && have_one_owner(races, first, second, true));
}

static bool may_conflict(const Touch *a, const Touch *b) {
    return a->object == b->object && (a->kind != b->kind || a->kind == ACCESS_WRITE);
}

// A write stands for any other access to the same bytes in the same phase.
static bool is_covered(const Touch *touch, const Touch *other) {
    return other->object == touch->object && other->offset == touch->offset && other->guard == touch->guard &&
           other->bytes >= touch->bytes && other->phases[SCOPE_BLOCK] == touch->phases[SCOPE_BLOCK] &&
           other->phases[SCOPE_WARP] == touch->phases[SCOPE_WARP] &&
           (other->kind == touch->kind || other->kind == ACCESS_WRITE);
}

static GPtrArray *touches_that_matter(Inquiry *inquiry) {
    GPtrArray *kept = g_ptr_array_new();
    const GArray *touches = inquiry->trace->touches;
    for (guint i = 0; i < touches->len && inquiry_has_budget(inquiry); i++) {
        inquiry->terms->work += kept->len / 8;
        const Touch *touch = &g_array_index(touches, Touch, i);
        const ObjectKind kind = touch->object->kind;
        bool is_needed = (kind == OBJECT_SHARED || kind == OBJECT_BUFFER) &&
                         g_hash_table_contains(inquiry->lessons->changing, touch->object);
        for (guint j = kept->len; is_needed && j-- > 0;) {
            is_needed = !is_covered(touch, kept->pdata[j]);
            if (is_needed && is_covered(kept->pdata[j], touch)) g_ptr_array_remove_index(kept, j);
        }
        if (is_needed) g_ptr_array_add(kept, (void *)touch);
    }
    return kept;
}

Obstacle check_races(Inquiry *inquiry) {
    g_autoptr(GHashTable) in_any_block = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) in_same_block = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) touches = touches_that_matter(inquiry);
    if (!inquiry_has_budget(inquiry)) return obstacle_at(inquiry->stage, NULL, "it has too many accesses");
    Races races = {inquiry, inquiry->terms, {in_any_block, in_same_block}, WARPS_UNASKED};
    // Each access is first paired with itself, which finds most of what the contract must say.
    for (guint gap = 0; gap < touches->len; gap++) {
        for (guint i = gap; i < touches->len; i++) {
            const Touch *first = touches->pdata[i - gap], *second = touches->pdata[i];
            if (!may_conflict(first, second) ||
                (inquiry_has_budget(inquiry) && are_apart(&races, first, second)))
                continue;
            if (first->node->range.line == second->node->range.line)
                return obstacle_at(inquiry->stage, second->node,
                                   "two threads are not shown to keep apart in '%s'", second->object->name);
            return obstacle_at(inquiry->stage, second->node,
                               "this access to '%s' is not shown to keep apart from the one at line %u",
                               second->object->name, first->node->range.line);
        }
    }
    return (Obstacle){0};
}
