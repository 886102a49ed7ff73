// A loop whose stride halves or doubles from a known value is unrolled. Any other is run for one round that
// stands for all, in as many passes as its trends need.
#include "analyzer/solve/encode/trends.h"

#include "analyzer/ir/query.h"

enum { MAX_UNROLLED = 33 };

// What a pass adds, to be taken back.
typedef struct {
    guint touches, meetings, arrivals, scenes;
    ContractMark contract;
} Mark;

static Mark mark_of(const Encoder *encoder) {
    const Trace *trace = encoder->trace;
    return (Mark){trace->touches->len, trace->meetings->len, trace->arrivals->len, trace->scenes->len,
                  contract_mark(encoder->contract)};
}

static void take_back(Encoder *encoder, Mark mark) {
    g_array_set_size(encoder->trace->touches, mark.touches);
    g_array_set_size(encoder->trace->meetings, mark.meetings);
    g_array_set_size(encoder->trace->arrivals, mark.arrivals);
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

// The first round that fails a test of the form `room - slope * round >= 0`, or NULL.
static const Term *count_rounds(const Loop *loop, const Term *condition) {
    Terms *terms = loop->encoder->terms;
    if (!condition || condition->kind != TERM_NOT_NEGATIVE) return NULL;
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
    loop->condition = condition;
    loop->last = may_leave_early(loop) ? NULL : count_rounds(loop, condition);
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

// In `i + 4 <= n`, the sum fits only because the round before passed the test. True if another pass is
// needed.
static bool revise_limit(Loop *loop) {
    Terms *terms = loop->encoder->terms;
    const Term *condition = loop->condition, *counted = count_rounds(loop, condition);
    if (loop->limit && counted != loop->limit) {
        loop->limit = NULL;
        return true;
    }
    if (counted || loop->has_tried_limit || !condition || condition->kind != TERM_NOT_NEGATIVE) return false;
    loop->limit = count_rounds(
        loop, term_not_negative(terms, without_wraps(terms, term_operand(condition, 0), &IR_INT)));
    loop->has_tried_limit = loop->limit;
    return loop->limit;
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
    if (trends_lack_a_local(loop)) {
        loop->limit = NULL;
        loop->has_tried_limit = false;
        return false;
    }
    if (revise_limit(loop)) return false;
    return trends_hold(loop) && is_final;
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
    g_hash_table_insert(encoder->trace->loops, (void *)loop->round, (void *)loop->node);
    loop->first_id = loop->round->id;
    encoder->rounds[encoder->loop_depth++] = loop->round;
    trends_begin(loop);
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
