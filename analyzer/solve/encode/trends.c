#include "analyzer/solve/encode/trends.h"

#include "analyzer/ir/query.h"

static Carried *carried_at(const Loop *loop, guint position) {
    return &g_array_index(loop->carried, Carried, position);
}

// False if it is carried already.
static bool carry(Loop *loop, const Slot *slot) {
    for (guint i = 0; i < loop->carried->len; i++)
        if (carried_at(loop, i)->first.object == slot->object &&
            carried_at(loop, i)->first.offset == slot->offset)
            return false;
    g_array_append_vals(loop->carried, &(Carried){.first = *slot}, 1);
    return true;
}

static void carry_assigned(const IrNode *node, void *context) {
    Loop *loop = context;
    const Object *local = loop->encoder->frame->locals[node->variable->slot];
    const Slot *slot = local ? state_find(&loop->entry, local, 0) : NULL;
    if (slot) carry(loop, slot);
}

static bool is_pointer(const Carried *carried) {
    return carried->first.type->kind == TYPE_POINTER;
}

static const Term *affine_value(const Loop *loop, const Carried *carried, const Term *round) {
    Terms *terms = loop->encoder->terms;
    return term_add(terms, carried->first.value, term_multiply(terms, round, carried->step));
}

static const Term *head_value(const Loop *loop, const Carried *carried) {
    Encoder *encoder = loop->encoder;
    Terms *terms = encoder->terms;
    const Term *first = carried->first.value;
    const IrType *type = is_pointer(carried) ? &IR_LONG : carried->first.type;
    Wide low = type_low(type), high = type_high(type);
    switch (carried->trend) {
    case TREND_UNSETTLED:
        return term_add(terms, is_pointer(carried) ? first : terms->zero,
                        term_variable(terms, VARIES_UNSETTLED, low, high));
    case TREND_AFFINE: return affine_value(loop, carried, loop->round);
    case TREND_WRAPPING:
        return term_wrap(terms, without_wraps(terms, affine_value(loop, carried, loop->round), type), low,
                         high);
    case TREND_FALLING: low = 0, high = CLAMP(first->high, 1, high); break;
    case TREND_RISING: low = CLAMP(first->low, 0, high - 1); break;
    default: break;
    }
    const Term *value = carried->is_uniform
                            ? unknown_of_round(encoder, low, high)
                            : term_variable(terms, encoder->scene ? VARIES_BY_THREAD : 0, low, high);
    return carried->base ? term_add(terms, carried->base->address, value) : value;
}

void start_round(Loop *loop) {
    Encoder *encoder = loop->encoder;
    Terms *terms = encoder->terms;
    state_resume(encoder, state_copy(&loop->entry));
    State *state = &encoder->state;
    if (loop->limit)
        state->guard = term_and(terms, state->guard, term_at_most(terms, loop->round, loop->limit));
    for (guint i = 0; i < loop->carried->len; i++) {
        Carried *carried = carried_at(loop, i);
        Slot slot = carried->first;
        slot.value = carried->head = head_value(loop, carried);
        state_set(state, slot);
        if (carried->trend == TREND_FALLING)
            state->guard =
                term_and(terms, state->guard, term_at_most(terms, slot.value, carried->first.value));
        if (carried->trend == TREND_RISING)
            state->guard =
                term_and(terms, state->guard, term_at_most(terms, carried->first.value, slot.value));
    }
}

static const Term *next_value(const Loop *loop, const Slot *first) {
    const Slot *slot = state_find(&loop->encoder->state, first->object, first->offset);
    const bool is_alike = slot && slot->type->size == first->type->size &&
                          slot->type->kind == first->type->kind &&
                          slot->type->is_signed == first->type->is_signed;
    if (slot && !is_alike) escape_value(loop->encoder, slot->value);
    return is_alike ? slot->value : NULL;
}

// True if the pass changed a local that it took to be constant.
static bool find_more_carried(Loop *loop) {
    Encoder *encoder = loop->encoder;
    bool is_found = false;
    for (guint i = 0; i < loop->entry.slots->len; i++) {
        const Slot *slot = &g_array_index(loop->entry.slots, Slot, i);
        if (!slot->object->is_dead && next_value(loop, slot) != slot->value) is_found |= carry(loop, slot);
    }
    for (guint i = 0; i < encoder->state.slots->len; i++) {
        const Slot *slot = &g_array_index(encoder->state.slots, Slot, i);
        if (!slot->object->is_dead && !state_find(&loop->entry, slot->object, slot->offset))
            escape_value(encoder, slot->value);
    }
    return is_found;
}

static const Term *step_between(const Loop *loop, const Carried *carried, const Term *next) {
    Terms *terms = loop->encoder->terms;
    const Term *change = term_subtract(terms, next, carried->head);
    return is_pointer(carried) ? change : without_wraps(terms, change, carried->first.type);
}

static void guess(Loop *loop, Carried *carried, const Term *next) {
    Encoder *encoder = loop->encoder;
    const Term *first = carried->first.value;
    carried->trend = TREND_FREE;
    carried->base = is_pointer(carried) ? object_at(first) : NULL;
    carried->is_uniform = next && !((first->varies | next->varies) & VARIES_BY_THREAD);
    if (!next) return;
    carried->step = step_between(loop, carried, next);
    if (carried->step->newest < loop->first_id && !carried->step->has_address) {
        carried->trend = TREND_AFFINE;
    } else if (carried->first.type->kind == TYPE_INTEGER && !first->has_address &&
               term_replace(encoder->terms, next, carried->head, first)->newest < loop->first_id) {
        const Term *rest = NULL;
        const Term *growth = term_split(encoder->terms, carried->step, carried->head, &rest);
        carried->trend = growth->low >= 0 ? TREND_RISING : TREND_FALLING;
    }
}

static bool trend_holds(const Loop *loop, const Carried *carried, const Term *next) {
    Encoder *encoder = loop->encoder;
    Terms *terms = encoder->terms;
    if (!next) return false;
    switch (carried->trend) {
    case TREND_AFFINE: return next == affine_value(loop, carried, term_plus(terms, loop->round, 1));
    case TREND_WRAPPING: return step_between(loop, carried, next) == carried->step;
    case TREND_FALLING:
        return is_shown(encoder, next) && is_shown(encoder, term_subtract(terms, carried->head, next));
    default: return is_shown(encoder, term_subtract(terms, next, carried->head));
    }
}

// True if the guess had to be weakened.
static bool weaken(Loop *loop, Carried *carried, const Term *next) {
    const bool is_phase = carried->first.object == loop->encoder->phases;
    if (carried->trend != TREND_FREE && !trend_holds(loop, carried, next)) {
        const bool may_wrap = carried->trend == TREND_AFFINE && carried->first.type->kind == TYPE_INTEGER;
        carried->trend = may_wrap ? TREND_WRAPPING : TREND_FREE;
        return true;
    }
    if (carried->trend <= TREND_WRAPPING) return false;
    if (carried->base && (!next || object_at(next) != carried->base)) {
        carried->base = NULL;
        return true;
    }
    if (!carried->base) {
        escape_value(loop->encoder, carried->first.value);
        escape_value(loop->encoder, next);
    }
    if (!carried->is_uniform || (next && !(next->varies & VARIES_BY_THREAD)) ||
        (is_phase && !carried->first.offset))
        return false;
    carried->is_uniform = false;
    return true;
}

// A halving or doubling counter must not start below 0, which is judged before the loop.
static void check_starts(Loop *loop) {
    Encoder *encoder = loop->encoder;
    state_resume(encoder, state_copy(&loop->entry));
    for (guint i = 0; i < loop->carried->len; i++) {
        Carried *carried = carried_at(loop, i);
        if ((carried->trend == TREND_FALLING || carried->trend == TREND_RISING) &&
            !is_shown(encoder, carried->first.value))
            carried->trend = TREND_FREE;
        if (carried->first.object == encoder->phases && !carried->first.offset) carried->is_uniform = true;
    }
}

void trends_begin(Loop *loop) {
    ir_walk_assigned(loop->node, carry_assigned, loop);
    const Slot *phase = state_find(&loop->entry, loop->encoder->phases, 0);
    if (phase && loop->node->traits & TRAIT_BARRIER) carry(loop, phase);
}

bool trends_lack_a_local(Loop *loop) {
    if (!is_live(loop->encoder, &loop->encoder->state) || !find_more_carried(loop)) return false;
    for (guint i = 0; i < loop->carried->len; i++) carried_at(loop, i)->trend = TREND_UNSETTLED;
    return true;
}

bool trends_hold(Loop *loop) {
    const bool repeats = is_live(loop->encoder, &loop->encoder->state);
    bool is_final = true;
    bool has_guessed = false;
    for (guint i = 0; i < loop->carried->len; i++) {
        Carried *carried = carried_at(loop, i);
        const Term *next = repeats ? next_value(loop, &carried->first) : carried->head;
        has_guessed |= carried->trend == TREND_UNSETTLED;
        if (carried->trend == TREND_UNSETTLED)
            guess(loop, carried, next);
        else if (repeats && weaken(loop, carried, next))
            is_final = false;
    }
    if (has_guessed) check_starts(loop);
    return is_final && !has_guessed;
}
