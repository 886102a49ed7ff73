// C's arithmetic on the mathematical integers. Each result that may not fit its type is an obligation: it is
// shown to fit, or the contract is made to say that it does, or else it wraps as it does on the GPU.
#include "analyzer/solve/encode/encoder.h"

#include "analyzer/solve/terms/ranges.h"

// What __mul24 keeps of its operands. No contract says that a narrower value fits.
enum { LOW_24_BITS = 0xffffff };
enum { MAX_SUMMANDS = 32, MAX_MASK_RUNS = 3 };

static const Term *given(const Encoder *encoder) {
    const Term *guard = encoder->state.guard;
    return encoder->contract ? term_and(encoder->terms, encoder->contract->relations, guard) : guard;
}

bool is_shown(Encoder *encoder, const Term *not_negative) {
    if (not_negative->low >= 0 || not_negative->high < 0) return not_negative->low >= 0;
    return !(not_negative->varies & VARIES_UNSETTLED) &&
           range_shows(encoder->terms, given(encoder), not_negative);
}

// Only what is the same for all threads is assumed, since a thread's own value may well be meant to wrap.
static bool is_at_least(Encoder *encoder, const Term *value, Wide least) {
    return is_shown(encoder, term_plus(encoder->terms, value, -least)) ||
           contract_assume(encoder->contract, CLAUSE_RELATION, term_number(encoder->terms, least), value);
}

static bool is_within(Encoder *encoder, const Term *value, Wide limit) {
    Terms *terms = encoder->terms;
    const Term *greatest = term_number(terms, limit);
    if (is_shown(encoder, term_subtract(terms, greatest, value))) return true;
    return encoder->contract && limit >= LOW_24_BITS && !(value->varies & VARIES_UNSETTLED) &&
           contract_assume(encoder->contract, CLAUSE_FITS, range_above(terms, given(encoder), value),
                           greatest);
}

static bool is_above_low(Encoder *encoder, const Term *value, const IrType *type) {
    if (value->low >= type_low(type)) return true;
    return type->is_signed ? is_within(encoder, term_scale(encoder->terms, -1, value), type_high(type))
                           : is_at_least(encoder, value, 0);
}

const Term *without_wraps(Terms *terms, const Term *term, const IrType *type) {
    const Term *result = term;
    FOR_EACH_PART(part, term_summands(term)) {
        const Term *atom = part->term;
        if (atom->kind == TERM_WRAP && atom->high - atom->low >= type_high(type) - type_low(type))
            result = term_add_scaled(terms, result, part->factor,
                                     term_subtract(terms, term_operand(atom, 0), atom));
    }
    return result;
}

static const Term *fit(Encoder *encoder, const Term *value, const IrType *type) {
    const Wide low = type_low(type), high = type_high(type);
    if (value->low >= low && value->high <= high) return value;
    value = without_wraps(encoder->terms, value, type);
    // Adding 0xffffffff is subtracting 1.
    const Wide length = high - low + 1, offset = term_offset(value);
    if (!term_is_number(value))
        value = term_plus(encoder->terms, value, -wide_floor_divide(offset + length / 2, length) * length);
    const Term *wrapped = term_wrap(encoder->terms, value, low, high);
    if (wrapped->kind != TERM_WRAP) return wrapped;
    const ContractMark mark = contract_mark(encoder->contract);
    if (is_above_low(encoder, value, type) && is_within(encoder, value, high)) return value;
    contract_take_back(encoder->contract, mark);
    return wrapped;
}

const Term *convert_value(Encoder *encoder, const Term *value, const IrType *from, const IrType *to) {
    if (!type_is_followed(to)) return NULL;
    if (!value) return unknown_value(encoder, to);
    if (to->kind == TYPE_BOOL) return term_truth(encoder->terms, value);
    if (to->kind == TYPE_POINTER || to->library) return value;
    if (!type_is_whole(from)) return fit(encoder, value, to);
    const bool may_be_low = type_low(from)<type_low(to), may_be_high = type_high(from)> type_high(to);
    if (!may_be_low && !may_be_high) return value;
    if (without_wraps(encoder->terms, value, to) != value || (may_be_low && may_be_high))
        return fit(encoder, value, to);
    const bool fits =
        may_be_low ? is_above_low(encoder, value, to) : is_within(encoder, value, type_high(to));
    return fits ? value : term_wrap(encoder->terms, value, type_low(to), type_high(to));
}

// An operator whose result is known only to be the same for the same operands.
static const Term *unknown_result(Encoder *encoder, IrOperator op, const IrType *type, Wide low, Wide high,
                                  const Term *a, const Term *b) {
    const Term draft = {.kind = TERM_APPLY,
                        .constant = (op * 16 + type->size) * 2 + type->is_signed,
                        .low = low,
                        .high = high};
    return term_compound(encoder->terms, draft, (const Term *[]){a, b}, b ? 2 : 1);
}

static const Term *divide(Encoder *encoder, IrOperator op, const IrType *type, const Term *a, const Term *b) {
    Terms *terms = encoder->terms;
    if (!is_at_least(encoder, b, 1)) return NULL;
    const Term *(*const divide_down)(Terms *, const Term *, const Term *) =
        op == OP_DIVIDE ? term_quotient : term_remainder;
    if (!type->is_signed || is_at_least(encoder, a, 0)) return divide_down(terms, a, b);
    return term_choice(terms, term_not_negative(terms, a), divide_down(terms, a, b),
                       term_scale(terms, -1, divide_down(terms, term_scale(terms, -1, a), b)));
}

// Each run of ones in the mask is a digit of the value.
static const Term *masked(Terms *terms, const Term *value, Wide mask) {
    if (mask < 0) return term_subtract(terms, value, masked(terms, value, ~mask));
    const Term *result = terms->zero;
    while (mask) {
        const Wide lowest = mask & -mask, beyond = (mask + lowest) & -(mask + lowest);
        const Term *digit = term_remainder(terms, term_quotient(terms, value, term_number(terms, lowest)),
                                           term_number(terms, beyond / lowest));
        result = term_add_scaled(terms, result, lowest, digit);
        mask &= -beyond;
    }
    return result;
}

static int count_runs(Wide mask) {
    return __builtin_popcountll((uint64_t)mask & ~((uint64_t)mask << 1));
}

static const Term *common_bits(Encoder *encoder, const IrType *type, const Term *a, const Term *b) {
    Terms *terms = encoder->terms;
    if (term_is_number(a) && !term_is_number(b)) return common_bits(encoder, type, b, a);
    if (term_is_condition(a) && term_is_condition(b)) return term_and(terms, a, b);
    if (term_is_number(b) && (term_is_number(a) || count_runs(b->constant) <= MAX_MASK_RUNS)) {
        const bool clears_few = !type->is_signed && b->constant > type_high(type) / 2;
        const Wide mask = clears_few ? b->constant - type_high(type) - 1 : b->constant;
        if (mask == -1 || (mask > 0 && !(mask & (mask + 1)) && a->high > mask && is_shown(encoder, a) &&
                           (mask == LOW_24_BITS ? is_within(encoder, a, mask)
                                                : is_shown(encoder, term_subtract(terms, b, a)))))
            return a;
        // Clearing the low bits is rounding down.
        const bool rounds = mask < 0 && !(~mask & (~mask + 1));
        return rounds ? term_scale(terms, -mask, term_quotient(terms, a, term_number(terms, -mask)))
                      : masked(terms, a, mask);
    }
    const bool caps_a = !type->is_signed || is_shown(encoder, a);
    const bool caps_b = !type->is_signed || is_at_least(encoder, b, 0);
    const Term *result =
        unknown_result(encoder, OP_AND, type, caps_a || caps_b ? 0 : type_low(type), type_high(type), a, b);
    if (caps_a) result = term_minimum(terms, result, a);
    return caps_b ? term_minimum(terms, result, b) : result;
}

static const Term *combine_bits(Encoder *encoder, IrOperator op, const IrType *type, const Term *a,
                                const Term *b) {
    Terms *terms = encoder->terms;
    if (op == OP_OR && term_is_condition(a) && term_is_condition(b)) return term_or(terms, a, b);
    // No bit of the result is above the highest of either operand.
    if (op != OP_AND && !term_is_number(a) && !term_is_number(b)) {
        Wide high = 1;
        while (high < MAX(a->high, b->high) && high < type_high(type)) high = 2 * high + 1;
        if (high > UINT16_MAX) return NULL;
        if (a->low < 0 || b->low < 0) return NULL;
        const Term *sum = term_add_scaled(terms, term_add(terms, a, b), op == OP_OR ? -1 : -2,
                                          common_bits(encoder, type, a, b));
        return term_minimum(terms, term_maximum(terms, sum, terms->zero), term_number(terms, high));
    }
    const Term *common = common_bits(encoder, type, a, b);
    return op == OP_AND ? common
                        : term_add_scaled(terms, term_add(terms, a, b), op == OP_OR ? -1 : -2, common);
}

static const Term *shift(Encoder *encoder, IrOperator op, const IrType *type, const Term *a, const Term *b) {
    Terms *terms = encoder->terms;
    const Wide last = 8 * type->size - 1;
    if (!is_at_least(encoder, b, 0) || !is_shown(encoder, term_subtract(terms, term_number(terms, last), b)))
        return NULL;
    const Term *power = unknown_result(encoder, OP_POWER, type, (Wide)1 << CLAMP(b->low, 0, last),
                                       (Wide)1 << CLAMP(b->high, 0, last), b, NULL);
    return op == OP_SHIFT_RIGHT ? term_quotient(terms, a, power)
                                : fit(encoder, term_multiply(terms, a, power), type);
}

// Such a product is no index, and would soon outgrow any polynomial.
static bool is_hashing(const Term *a, const Term *b) {
    return term_summands(a).count * term_summands(b).count > MAX_SUMMANDS ||
           (a->kind == TERM_WRAP && b->kind == TERM_WRAP) ||
           (term_is_number(b) && b->constant > LOW_24_BITS && b->constant % 2 && !term_is_number(a));
}

// NULL where the operator has no exact form.
static const Term *compute(Encoder *encoder, IrOperator op, const IrType *type, const Term *a,
                           const Term *b) {
    Terms *terms = encoder->terms;
    switch (op) {
    case OP_ADD: return fit(encoder, term_add(terms, a, b), type);
    case OP_SUBTRACT: return fit(encoder, term_subtract(terms, a, b), type);
    case OP_MULTIPLY:
        return is_hashing(a, b) || is_hashing(b, a) ? NULL : fit(encoder, term_multiply(terms, a, b), type);
    case OP_DIVIDE:
    case OP_REMAINDER: return divide(encoder, op, type, a, b);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT: return shift(encoder, op, type, a, b);
    case OP_AND:
    case OP_OR:
    case OP_XOR: return combine_bits(encoder, op, type, a, b);
    case OP_MINIMUM: return term_minimum(terms, a, b);
    case OP_MAXIMUM: return term_maximum(terms, a, b);
    default: return NULL;
    }
}

const Term *apply_binary(Encoder *encoder, IrOperator op, const IrType *type, const Term *a, const Term *b) {
    Terms *terms = encoder->terms;
    if (!a || !b || !type_is_followed(type)) {
        escape_value(encoder, a);
        escape_value(encoder, b);
        return unknown_value(encoder, ir_is_comparison(op) ? &IR_BOOL : type);
    }
    if (ir_is_comparison(op)) return term_compare(terms, op, a, b);
    if (type->kind == TYPE_POINTER && op <= OP_SUBTRACT)
        return term_add_scaled(terms, a, op == OP_ADD ? 1 : -1, b);
    if (type->kind != TYPE_INTEGER) type = &IR_LONG;
    const ContractMark mark = contract_mark(encoder->contract);
    const bool is_small =
        !terms->is_spoilt && term_summands(a).count + term_summands(b).count <= MAX_SUMMANDS;
    const Term *result = is_small ? compute(encoder, op, type, a, b) : NULL;
    if (is_small && terms->is_spoilt) {
        terms->is_spoilt = false;
        contract_take_back(encoder->contract, mark);
        result = NULL;
    }
    return result ? result : unknown_result(encoder, op, type, type_low(type), type_high(type), a, b);
}

const Term *apply_unary(Encoder *encoder, const IrNode *node, const Term *operand) {
    const IrType *type = node->type;
    if (node->op == OP_CONVERT) {
        if (!type_is_followed(type)) escape_value(encoder, operand);
        return convert_value(encoder, operand, node->children[0]->type, type);
    }
    if (!operand || !type_is_whole(type)) return unknown_value(encoder, type);
    if (node->op == OP_ABSOLUTE)
        return fit(encoder, term_maximum(encoder->terms, operand, term_scale(encoder->terms, -1, operand)),
                   type);
    return node->op >= OP_COUNT_ONES
               ? unknown_result(encoder, node->op, type, 0, 8 * type->size, operand, NULL)
               : unknown_value(encoder, type);
}
