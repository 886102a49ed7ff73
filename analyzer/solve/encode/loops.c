// A loop whose stride halves or doubles from a known value is unrolled. Any other is run for one round that
// stands for all. A first pass guesses how each local changes from round to round; the next takes the guesses
// for the start of the round, and checks them at its end. Those that fail are weakened, until all hold.
#include "analyzer/solve/encode/encoder.h"

#include "analyzer/ir/query.h"

enum { MAX_UNROLLED = 33 };

typedef enum {
    TREND_UNSETTLED,
    TREND_AFFINE,   // The first value, plus the round times a step.
    TREND_WRAPPING, // The same, but it may overflow.
    TREND_FALLING,  // From the first value to no less than 0.
    TREND_RISING,
    TREND_FREE,
} Trend;

typedef struct {
    Slot first;
    Trend trend;
    const Term *step;
    const Object *base; // That a free pointer stays in.
    bool is_uniform;    // All threads of a block have the same value in the same round.
    const Term *head;   // Its value as the round starts.
} Carried;

typedef struct {
    Encoder *encoder;
    const IrNode *node;
    Exits exits;
    State entry;
    GArray *carried;
    const Term *round;
    const Term *last;  // The round in which a thread leaves.
    uint32_t first_id; // Older variables don't change in the loop.
    bool meets[SCOPE_COUNT];
} Loop;

// What a pass adds, to be taken back.
typedef struct {
    guint touches, meetings, scenes;
    ContractMark contract;
} Mark;

static Mark mark_of(const Encoder *encoder) {
    const Trace *trace = encoder->trace;
    return (Mark){trace->touches->len, trace->meetings->len, trace->scenes->len,
                  contract_mark(encoder->contract)};
}

static void take_back(Encoder *encoder, Mark mark) {
    g_array_set_size(encoder->trace->touches, mark.touches);
    g_array_set_size(encoder->trace->meetings, mark.meetings);
    g_ptr_array_set_size(encoder->trace->scenes, (gint)mark.scenes);
    contract_take_back(encoder->contract, mark.contract);
}

static const Term *test(Loop *loop) {
    Encoder *encoder = loop->encoder;
    const Term *condition = term_truth(encoder->terms, encode_followed(encoder, loop->node->children[0]));
    State leaving = state_copy(&encoder->state);
    state_narrow(encoder, &leaving, term_not(encoder->terms, condition));
    state_merge(encoder, &loop->exits.broken, leaving, NULL);
    state_narrow(encoder, &encoder->state, condition);
    return condition;
}

static bool may_leave_early(const Loop *loop) {
    const unsigned traits = loop->node->children[1]->traits;
    return traits & TRAIT_BREAKS || may_jump_out(loop->encoder, loop->node);
}

static void run_body(Loop *loop) {
    Encoder *encoder = loop->encoder;
    const Term *guard = encoder->state.guard, *control = encoder->state.control;
    encode(encoder, loop->node->children[1]);
    const bool has_continued = is_live(encoder, &loop->exits.continued);
    state_merge(encoder, &encoder->state, loop->exits.continued, NULL);
    loop->exits.continued = state_dead(encoder);
    if (has_continued && !may_leave_early(loop)) {
        encoder->state.guard = guard;
        encoder->state.control = control;
    }
    encode(encoder, loop->node->children[2]);
    if (!loop->node->loop->tests_first) test(loop);
}

typedef struct {
    const IrVariable *variable;
    const IrNode *loop;
    bool is_found;
} Search;

static void find_scaling(const IrNode *node, void *context) {
    Search *search = context;
    if (!ir_assigns_local(node) || node->children[0]->variable != search->variable) return;
    const IrNode *change = node->kind == IR_STORE ? ir_without_conversions(node->children[1]) : node;
    search->is_found |= (change->kind == IR_UPDATE || change->kind == IR_BINARY) && change->op > OP_SUBTRACT;
}

static void find_scaled_counter(const IrNode *node, void *context) {
    Search *search = context;
    if (!ir_is_local(node)) return;
    search->variable = node->variable;
    ir_walk(search->loop, find_scaling, search);
}

static bool test_is_settled(Loop *loop) {
    Encoder *encoder = loop->encoder;
    const Mark mark = mark_of(encoder);
    const State before = state_copy(&encoder->state);
    const bool is_settled =
        term_is_number(term_truth(encoder->terms, encode_followed(encoder, loop->node->children[0])));
    state_resume(encoder, before);
    take_back(encoder, mark);
    return is_settled;
}

static void unroll(Loop *loop) {
    Encoder *encoder = loop->encoder;
    const IrLoop *form = loop->node->loop;
    if (form->runs_once) run_body(loop);
    Search search = {.loop = loop->node};
    if (form->tests_first) ir_walk(loop->node->children[0], find_scaled_counter, &search);
    for (int round = 0; search.is_found && round < MAX_UNROLLED && is_live(encoder, &encoder->state);
         round++) {
        if (!test_is_settled(loop)) break;
        test(loop);
        run_body(loop);
    }
}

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

static void start_round(Loop *loop) {
    Encoder *encoder = loop->encoder;
    Terms *terms = encoder->terms;
    state_resume(encoder, state_copy(&loop->entry));
    State *state = &encoder->state;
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

// The first round that fails a test of the form `room - slope * round >= 0`, or NULL.
static const Term *count_rounds(const Loop *loop, const Term *condition) {
    Terms *terms = loop->encoder->terms;
    if (condition->kind != TERM_NOT_NEGATIVE || may_leave_early(loop)) return NULL;
    const Term *room = NULL;
    const Term *slope =
        term_scale(terms, -1, term_split(terms, term_operand(condition, 0), loop->round, &room));
    if (slope->low < 1 || slope->newest >= loop->first_id || room->newest >= loop->first_id) return NULL;
    return term_maximum(terms, terms->zero, term_plus(terms, term_quotient(terms, room, slope), 1));
}

// All threads of a block leave a loop with a barrier in the same round, or the barriers are not proved.
static void choose_last_round(Loop *loop, const Term *condition) {
    Encoder *encoder = loop->encoder;
    Terms *terms = encoder->terms;
    loop->last = condition ? count_rounds(loop, condition) : NULL;
    if (loop->last) return;
    if (!loop->meets[SCOPE_BLOCK]) {
        loop->last = term_variable(terms, encoder->scene ? VARIES_BY_THREAD : 0, 0, UNBOUNDED);
        return;
    }
    encoder->loop_depth--;
    loop->last = unknown_of_round(encoder, 0, UNBOUNDED);
    encoder->loop_depth++;
    const Term *reached = term_plus(terms, loop->round, condition && !may_leave_early(loop));
    encoder->state.guard = term_and(terms, encoder->state.guard, term_at_most(terms, reached, loop->last));
}

// Leaves the encoder at the start of the next round.
static void run_pass(Loop *loop) {
    Encoder *encoder = loop->encoder;
    state_clear(&loop->exits.broken);
    state_clear(&encoder->frame->returned);
    loop->exits.broken = state_dead(encoder);
    encoder->frame->returned = state_dead(encoder);
    start_round(loop);
    choose_last_round(loop, loop->node->loop->tests_first ? test(loop) : NULL);
    run_body(loop);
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

// True if the pass that was just run stands for every round.
static bool judge_pass(Loop *loop, guint first_meeting) {
    Encoder *encoder = loop->encoder;
    bool is_final = true;
    for (guint i = first_meeting; i < encoder->trace->meetings->len; i++) {
        bool *meets = &loop->meets[g_array_index(encoder->trace->meetings, Meeting, i).scope];
        is_final &= *meets;
        *meets = true;
    }
    const bool repeats = is_live(encoder, &encoder->state);
    if (repeats && find_more_carried(loop)) {
        for (guint i = 0; i < loop->carried->len; i++) carried_at(loop, i)->trend = TREND_UNSETTLED;
        return false;
    }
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

static void leave_in_last_round(const Loop *loop, State *state) {
    Terms *terms = loop->encoder->terms;
    state->guard = term_replace(terms, state->guard, loop->round, loop->last);
    state->control = term_replace(terms, state->control, loop->round, loop->last);
    for (guint i = 0; i < state->slots->len; i++) {
        Slot *slot = &g_array_index(state->slots, Slot, i);
        slot->value = term_replace(terms, slot->value, loop->round, loop->last);
    }
}

static void summarise(Loop *loop) {
    Encoder *encoder = loop->encoder;
    Activation *frame = encoder->frame;
    Terms *terms = encoder->terms;
    const State broken = loop->exits.broken, returned = frame->returned;
    loop->exits.broken = state_dead(encoder);
    frame->returned = state_dead(encoder);
    g_autoptr(GArray) carried = loop->carried = g_array_new(false, false, sizeof(Carried));
    loop->entry = state_take(encoder);
    loop->round = term_variable(terms, encoder->scene ? VARIES_BY_ROUND : 0, 0, UNBOUNDED);
    loop->first_id = loop->round->id;
    encoder->rounds[encoder->loop_depth++] = loop->round;
    ir_walk_assigned(loop->node, carry_assigned, loop);
    const Slot *phase = state_find(&loop->entry, encoder->phases, 0);
    if (phase && loop->node->traits & TRAIT_BARRIER) carry(loop, phase);
    const uint32_t older_objects = encoder->stage->object_count;
    uint32_t oldest_escaped = encoder->oldest_escaped;
    for (const Mark mark = mark_of(encoder); !encoder->trace->obstacle.text; take_back(encoder, mark)) {
        encoder->oldest_escaped = UINT32_MAX;
        run_pass(loop);
        const bool is_final = judge_pass(loop, mark.meetings);
        oldest_escaped = MIN(oldest_escaped, encoder->oldest_escaped);
        // A local that escapes in one round may have been changed by the time that the next reads it.
        if (is_final && encoder->oldest_escaped > older_objects) break;
    }
    encoder->oldest_escaped = oldest_escaped;
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++)
        if (loop->meets[scope]) note_meeting(encoder, loop->node, scope);
    encoder->loop_depth--;
    state_resume(encoder, state_dead(encoder));
    leave_in_last_round(loop, &loop->exits.broken);
    leave_in_last_round(loop, &frame->returned);
    if (is_live(encoder, &loop->exits.broken)) {
        loop->exits.broken.guard = loop->entry.guard;
        loop->exits.broken.control = loop->entry.control;
        state_narrow(encoder, &loop->exits.broken, term_not(terms, frame->returned.guard));
    }
    state_merge(encoder, &loop->exits.broken, broken, NULL);
    state_merge(encoder, &frame->returned, returned, NULL);
    state_clear(&loop->entry);
}

void encode_loop(Encoder *encoder, const IrNode *node) {
    Activation *frame = encoder->frame;
    Loop loop = {
        encoder, node,
        .exits = {frame->exits, node, encoder->declared->len, state_dead(encoder), state_dead(encoder)}};
    const Term *guard = encoder->state.guard, *control = encoder->state.control;
    frame->exits = &loop.exits;
    unroll(&loop);
    if (encoder->loop_depth == MAX_LOOP_DEPTH) give_up(encoder, node, "the loops are nested too deeply");
    if (is_live(encoder, &encoder->state)) summarise(&loop);
    frame->exits = loop.exits.outer;
    state_clear(&loop.exits.continued);
    state_resume(encoder, loop.exits.broken);
    if (may_jump_out(encoder, node) || !is_live(encoder, &encoder->state)) return;
    if (node->children[1]->traits & TRAIT_BREAKS) encoder->state.guard = guard;
    encoder->state.control = control;
}
