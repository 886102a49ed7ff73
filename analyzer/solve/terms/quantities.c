#include "analyzer/solve/terms/quantities.h"

// For what the launches leave open. The first fill takes the values that were tried, where there are some.
static const int64_t FILLS[EXAMPLE_FILLS][QUANTITY_DATA + 1] = {
    {[QUANTITY_SIZE] = 192, [QUANTITY_GRID] = 1024, [QUANTITY_BLOCK] = 32, INT64_MAX, [QUANTITY_DATA] = 4096},
    {[QUANTITY_SIZE] = 32, [QUANTITY_GRID] = 2, [QUANTITY_BLOCK] = 32, INT64_MAX, [QUANTITY_DATA] = 31},
    {[QUANTITY_SIZE] = 2, [QUANTITY_GRID] = 2, [QUANTITY_BLOCK] = 2, INT64_MAX, [QUANTITY_DATA] = 1},
};

const Term *quantity_new(Terms *terms, Quantity draft, uint32_t launch_count, Wide low, Wide high) {
    Term *variable = term_variable(terms, 0, low, high);
    for (uint32_t i = 0; i < EXAMPLE_COUNT; i++) {
        const uint32_t fill = i % EXAMPLE_FILLS;
        const Amount *seen =
            draft.seen && launch_count ? &draft.seen[i / EXAMPLE_FILLS % launch_count] : NULL;
        const bool is_taken = seen && (seen->certainty == EXACT ||
                                       (seen->certainty == TRIED && !fill && draft.kind != QUANTITY_EXTENT));
        const Wide value = is_taken ? seen->number : FILLS[fill][draft.kind];
        draft.examples[i] = CLAMP(value, low, high);
    }
    draft.variable = variable;
    variable->newest = 1; // It may be first met inside a loop, but no loop changes it.
    variable->quantity = arena_copy(terms->arena, &draft, sizeof draft);
    return variable;
}

static bool evaluate_variable(const Quantity *quantity, Valuation valuation, Wide *value) {
    if (!quantity || (valuation.is_launch && !quantity->seen)) return false;
    *value =
        valuation.is_launch ? quantity->seen[valuation.number].number : quantity->examples[valuation.number];
    return !valuation.is_launch || quantity->seen[valuation.number].certainty != UNKNOWN;
}

static bool evaluate_list(Terms *terms, const Term *term, Valuation valuation, Wide *value) {
    *value = term->kind == TERM_SUM ? term->constant : 1;
    for (uint32_t i = 0; i < term->count; i++) {
        Wide part = 0;
        if (!term_evaluate(terms, term_operand(term, i), valuation, &part) ||
            __builtin_mul_overflow(part, term->parts[i].factor, &part) ||
            (term->kind == TERM_SUM ? __builtin_add_overflow(*value, part, value)
                                    : __builtin_mul_overflow(*value, part, value)))
            return false;
    }
    return *value < UNBOUNDED && *value > -UNBOUNDED;
}

bool term_evaluate(Terms *terms, const Term *term, Valuation valuation, Wide *value) {
    if (term->kind == TERM_VARIABLE) return evaluate_variable(term->quantity, valuation, value);
    if (term->kind == TERM_SUM || term->kind == TERM_PRODUCT || term->kind == TERM_ALL)
        return evaluate_list(terms, term, valuation, value);
    // A contract has no words for these two.
    if (term->kind == TERM_APPLY || term->kind == TERM_WRAP) return false;
    terms->work++;
    Wide operands[3] = {0};
    for (uint32_t i = 0; i < term->count; i++)
        if (!term_evaluate(terms, term_operand(term, i), valuation, &operands[i])) return false;
    const Wide a = operands[0], b = operands[1];
    switch (term->kind) {
    case TERM_QUOTIENT: *value = b > 0 ? wide_floor_divide(a, b) : 0; break;
    case TERM_REMAINDER: *value = b > 0 ? a - b * wide_floor_divide(a, b) : 0; break;
    case TERM_MINIMUM: *value = MIN(a, b); break;
    case TERM_MAXIMUM: *value = MAX(a, b); break;
    case TERM_CHOICE: *value = a ? b : operands[2]; break;
    case TERM_NOT_NEGATIVE: *value = a >= 0; break;
    default: *value = a == 0; break;
    }
    return true;
}

// A bound that follows from the arguments says more than an equal one that follows from the grid.
static int awkwardness(const Term *term, int depth) {
    int total = term->quantity && term->quantity->kind == QUANTITY_GRID ? 4 : 1;
    for (uint32_t i = 0; i < term->count && depth < 4; i++)
        total += awkwardness(term_operand(term, i), depth + 1);
    return total;
}

bool is_usually_less(Terms *terms, const Term *a, const Term *b) {
    Wide left = 0, right = 0;
    if (!term_evaluate(terms, a, (Valuation){0}, &left)) left = a->high;
    if (!term_evaluate(terms, b, (Valuation){0}, &right)) right = b->high;
    return left != right ? left < right : awkwardness(a, 0) < awkwardness(b, 0);
}
