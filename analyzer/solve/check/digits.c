// Shows without the solver that an address belongs to one thread. If `stride * high + low` is the same for
// two threads, and `low` spans less than the stride, then `high` and `low` are the same too. So the address
// is taken apart digit by digit, until the thread's and the block's indices are known to be equal.
#include "analyzer/solve/check/checks.h"

#include "analyzer/solve/terms/ranges.h"

typedef struct {
    Inquiry *inquiry;
    Terms *terms;
    const Term *given;
    GHashTable *equal; // Atoms that are the same for both threads.
    GPtrArray *open;   // Sums that are, and that are still to be taken apart.
    GPtrArray *learnt; // The atoms in `equal` that may yet tell more.
    bool may_assume;
} Digits;

static bool is_equal(const Digits *digits, const Term *term) {
    if (!term->varies || g_hash_table_contains(digits->equal, term)) return true;
    if (term->kind == TERM_VARIABLE || ++digits->terms->work > digits->inquiry->stage->work_limit)
        return false;
    for (uint32_t i = 0; i < term->count; i++)
        if (!is_equal(digits, term_operand(term, i))) return false;
    return g_hash_table_add(digits->equal, (void *)term);
}

static const Term *unsettled_parts(const Digits *digits, const Term *sum) {
    const Term *rest = digits->terms->zero;
    FOR_EACH_PART(part, term_summands(sum))
    if (!is_equal(digits, part->term)) rest = term_add_scaled(digits->terms, rest, part->factor, part->term);
    return rest;
}

static bool shows(const Digits *digits, const Term *not_negative) {
    return range_shows(digits->terms, inquiry_given(digits->inquiry, digits->given), not_negative);
}

// A contract may say that a stride which is an argument spans a row, but not that a row is no longer than
// itself.
static bool assumes_room(const Digits *digits, const Term *stride, const Term *span) {
    Terms *terms = digits->terms;
    bool has_own_size = false;
    FOR_EACH_PART(part, term_summands(stride))
    FOR_EACH_PART(atom, term_atoms(part->term)) {
        const Quantity *quantity = atom->term->quantity;
        const Term *rest = NULL;
        has_own_size |= quantity && quantity->kind == QUANTITY_SIZE &&
                        term_split(terms, span, atom->term, &rest) == terms->zero;
    }
    return digits->may_assume && has_own_size &&
           contract_assume(digits->inquiry->scene->contract, CLAUSE_RELATION, term_plus(terms, span, 1),
                           stride);
}

static bool spans_less(const Digits *digits, const Term *low, const Term *stride) {
    Terms *terms = digits->terms;
    if (low->high < UNBOUNDED && low->low > -UNBOUNDED && low->high - low->low < stride->low) return true;
    if (shows(digits, low) && shows(digits, term_subtract(terms, term_plus(terms, stride, -1), low)))
        return true;
    const Term *given = inquiry_given(digits->inquiry, digits->given);
    const Term *top = range_above(terms, given, low), *bottom = top ? range_below(terms, given, low) : NULL;
    if (!bottom) return false;
    const Term *span = term_subtract(terms, top, bottom);
    return shows(digits, term_subtract(terms, term_plus(terms, stride, -1), span)) ||
           assumes_room(digits, stride, span);
}

// Short strides first, and of two arguments the later.
static int compare_strides(const void *left, const void *right) {
    const Term *a = *(const Term *const *)left, *b = *(const Term *const *)right;
    const Parts first = term_summands(a), second = term_summands(b);
    const uint32_t a_degree = first.count ? term_atoms(first.at[first.count - 1].term).count : 0;
    const uint32_t b_degree = second.count ? term_atoms(second.at[second.count - 1].term).count : 0;
    if (a_degree != b_degree) return a_degree < b_degree ? -1 : 1;
    if (a_degree && first.at[0].term != second.at[0].term)
        return first.at[0].term->id > second.at[0].term->id ? -1 : 1;
    return (a->high > b->high) - (a->high < b->high);
}

static GPtrArray *strides_in(const Digits *digits, const Term *sum) {
    Terms *terms = digits->terms;
    GPtrArray *strides = g_ptr_array_new();
    FOR_EACH_PART(part, term_summands(sum))
    FOR_EACH_PART(atom, term_atoms(part->term)) {
        const Term *rest = NULL;
        const Term *stride =
            is_equal(digits, atom->term) ? terms->one : term_split(terms, sum, atom->term, &rest);
        if (stride->high <= 0) stride = term_scale(terms, -1, stride);
        if (stride != terms->one && is_equal(digits, stride) && !g_ptr_array_find(strides, stride, NULL))
            g_ptr_array_add(strides, (void *)stride);
    }
    g_ptr_array_sort(strides, compare_strides);
    return strides;
}

// False if the sum is left as it was.
static bool take_apart(Digits *digits, const Term *sum) {
    Terms *terms = digits->terms;
    sum = unsettled_parts(digits, sum);
    if (sum == terms->zero) return true;
    sum = term_divide_exactly(terms, sum, term_number(terms, term_common_factor(sum)));
    const Parts parts = term_summands(sum ? sum : terms->zero);
    if (parts.count == 1 && parts.at[0].term->kind != TERM_PRODUCT) {
        g_hash_table_add(digits->equal, (void *)parts.at[0].term);
        g_ptr_array_add(digits->learnt, (void *)parts.at[0].term);
        return true;
    }
    g_autoptr(GPtrArray) strides = strides_in(digits, sum ? sum : terms->zero);
    for (guint i = 0; i < strides->len; i++) {
        const Term *low = NULL;
        const Term *high = term_split(terms, sum, strides->pdata[i], &low);
        if (high == terms->zero || !spans_less(digits, low, strides->pdata[i])) continue;
        g_ptr_array_add(digits->open, (void *)high);
        g_ptr_array_add(digits->open, (void *)low);
        return true;
    }
    // A loop may have only one round.
    FOR_EACH_PART(part, parts)
    if (part->term->varies == VARIES_BY_ROUND && part->term->kind == TERM_VARIABLE &&
        shows(digits, term_scale(terms, -1, part->term)))
        return g_hash_table_add(digits->equal, (void *)part->term) && take_apart(digits, sum);
    return false;
}

// A quotient and its remainder give the dividend.
static bool look_inside(Digits *digits, const Term *atom) {
    Terms *terms = digits->terms;
    if (atom->kind < TERM_QUOTIENT || atom->kind > TERM_WRAP) return true;
    const Term *inner = term_operand(atom, 0);
    const Term *divisor =
        atom->kind == TERM_WRAP ? term_number(terms, atom->high - atom->low + 1) : term_operand(atom, 1);
    if (!is_equal(digits, divisor)) return false;
    const Term *partner = atom->kind == TERM_QUOTIENT ? term_remainder(terms, inner, divisor)
                                                      : term_quotient(terms, inner, divisor);
    const bool is_whole = (atom->kind != TERM_WRAP && is_equal(digits, partner)) ||
                          (atom->kind != TERM_QUOTIENT && spans_less(digits, inner, divisor));
    if (is_whole) g_ptr_array_add(digits->open, (void *)inner);
    return is_whole;
}

static bool work_through(Digits *digits, GPtrArray *list, bool (*settle)(Digits *, const Term *)) {
    bool has_moved = false;
    for (guint i = 0; i < list->len && inquiry_has_budget(digits->inquiry) && !digits->terms->is_spoilt;) {
        if (!settle(digits, list->pdata[i])) {
            i++;
            continue;
        }
        g_ptr_array_remove_index(list, i);
        has_moved = true;
        // One assumption at a time, since it may settle the rest.
        if (digits->may_assume) break;
    }
    return has_moved;
}

static bool all_equal(const Digits *digits, const Term *const index[3]) {
    return is_equal(digits, index[0]) && is_equal(digits, index[1]) && is_equal(digits, index[2]);
}

bool address_names_thread(Inquiry *inquiry, const Term *given, const Term *address, const Term *phase,
                          bool is_same_block, bool may_assume) {
    const Trace *trace = inquiry->trace;
    g_autoptr(GHashTable) equal = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(GPtrArray) learnt = g_ptr_array_new();
    Digits digits = {inquiry, inquiry->terms, given, equal, open, learnt, false};
    for (int axis = 0; axis < 3 && is_same_block; axis++)
        g_hash_table_add(equal, (void *)trace->block_index[axis]);
    FOR_EACH_PART(part, term_conjuncts(given)) {
        const Term *test = part->term;
        if (test->kind == TERM_IS_ZERO || (test->kind == TERM_NOT_NEGATIVE && !term_operand(test, 0)->high))
            g_ptr_array_add(open, (void *)term_operand(test, 0));
    }
    g_ptr_array_add(open, (void *)address);
    const ContractMark mark = contract_mark(inquiry->scene->contract);
    while (!all_equal(&digits, trace->thread_index) || !all_equal(&digits, trace->block_index)) {
        if (phase && all_equal(&digits, trace->block_index))
            g_ptr_array_add(open, (void *)g_steal_pointer(&phase));
        if (work_through(&digits, open, take_apart) || work_through(&digits, learnt, look_inside)) continue;
        digits.may_assume = may_assume;
        const bool has_moved = may_assume && work_through(&digits, open, take_apart);
        digits.may_assume = false;
        if (has_moved) continue;
        contract_take_back(inquiry->scene->contract, mark);
        return false;
    }
    return true;
}
