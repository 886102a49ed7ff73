// Loops. A cheap one runs to its end. A long counted one runs its first two rounds and then its last. One
// whose end is unknown runs twice.
#include "analyzer/eval/loop_ends.h"
#include "analyzer/eval/loop_skips.h"

enum { ROUNDS_FOR_TURNS = 3, STEPS_FOR_TURNS = 200000, MAX_ROUNDS_TO_WAIT = 16 };

static bool has_unknown(const Machine *machine, const Value *condition) {
    FOR_EACH_LANE(machine, lane) {
        const Scalar scalar = machine_is_host(machine) ? symbols_settle(machine->symbols, condition->one)
                                                       : *value_at(condition, lane);
        if (scalar.certainty == UNKNOWN) return true;
        if (!condition->lanes) break;
    }
    return false;
}

// Leaves active the lanes that go round again. False if the loop is left here without having ended.
static bool test(Loop *loop) {
    Machine *machine = loop->machine;
    const IrNode *node = loop->node;
    const int64_t distance = loop_rounds_to_wanted(loop);
    const bool is_late = loop->rounds_run >= WATCHED_ROUNDS && (!distance || distance > MAX_ROUNDS_TO_WAIT);
    // `while (!ok) abort();` is how some libraries write an assert.
    const bool goes_round = !ir_always_leaves(node->children[1], TRAIT_TRAPS);
    const Question question = {
        .test = node, .branch = node, .has_preference = true, .preferred = goes_round, .insists = true};
    const Value condition = evaluate_test(machine, node->children[0], question);
    if (!machine->count) return true;
    if (is_late && has_unknown(machine, &condition)) {
        loop_cut_short(loop, true);
        loop_require_end(loop);
        return false;
    }
    const Split split = split_lanes(machine, condition, &question);
    if (loop->rounds_run) machine->doubt.limiting_sizes |= split.sizes;
    if (split.has_fork) {
        maybe_jump_note(machine, &loop->enclosing.maybe_broken, journal_open(machine), &split.forked);
        journal_close(machine);
    }
    loop->has_ended_as_one = !lanes_any(&loop->enclosing.broken) && !lanes_any(&split.yes);
    lanes_unite(&loop->enclosing.broken, &split.no);
    machine_activate(machine, &split.yes);
    if (!machine->count && !loop->rounds_run && machine->world->skip_branch &&
        (split.sizes || split.is_doubtful))
        machine->world->skip_branch(machine, node);
    if (!machine->count || loop->rounds_run < loop->round_limit) return true;
    // What the host would do after a loop that only a `break` can end is unknown from here.
    if (machine_is_host(machine) && node->children[0]->kind == IR_INTEGER)
        machine_stop(machine, REACH_EXHAUSTED);
    loop_cut_short(loop, !loop->is_counted && machine->guesses != loop->started_guesses);
    return false;
}

static void run_round(Loop *loop) {
    Machine *machine = loop->machine;
    Enclosing *enclosing = &loop->enclosing;
    const Doubt before = machine->doubt;
    evaluate_statement(machine, loop->node->children[1]);
    maybe_jump_land(machine, &enclosing->maybe_continued);
    // The lanes that a `continue` parted are together again.
    const IrNode *data_branch = machine->doubt.data_branch;
    if (data_branch && data_branch->kind == IR_IF && !(data_branch->traits & TRAIT_BREAKS))
        machine->doubt.data_branch = before.data_branch;
    if (!(loop->node->children[1]->traits & (TRAIT_BREAKS | TRAIT_RETURNS))) machine->doubt = before;
    lanes_unite(&enclosing->continued, &machine->active);
    machine_activate(machine, &enclosing->continued);
    enclosing->continued = (LaneSet){0};
    evaluate(machine, loop->node->children[2]);
}

// A loop that isn't counted gets few rounds if guesses or data keep it going, or if it is costly.
static void limit_uncounted(Loop *loop) {
    const Machine *machine = loop->machine;
    const IrNode *condition = loop->node->children[0];
    const bool ends_by_guess = machine->guesses != loop->started_guesses &&
                               (condition->kind != IR_BINARY || condition->operand_type->kind == TYPE_BOOL);
    const bool is_costly = machine->steps - loop->started_steps > 16 * machine->round_allowance;
    if (loop->is_counted || !(ends_by_guess || is_costly)) return;
    loop->enclosing.wants_exit = true;
    loop->round_limit = MIN(loop->round_limit, loop->rounds_run + 1);
}

static void run_rounds(Loop *loop) {
    Machine *machine = loop->machine;
    loop_take_sample(loop);
    // Buffers and streams that take turns are used again only after a few rounds.
    if (machine_is_host(machine) && loop->node->traits & TRAIT_CUDA && loop->node->loop->bound &&
        loop->samples[0].gap.one.certainty == EXACT && machine->steps < STEPS_FOR_TURNS)
        loop->unwatched = ROUNDS_FOR_TURNS;
    while (machine->count) {
        const guint mark = machine->scratch_used;
        if ((loop->node->loop->tests_first || loop->rounds_run) && (!test(loop) || !machine->count)) break;
        if (loop->rounds_run == loop->unwatched + WATCHED_ROUNDS - 1)
            g_array_append_vals(loop->tallies, machine->tallies->data, machine->tallies->len);
        loop->enclosing.round++;
        run_round(loop);
        machine->scratch_used = mark;
        const int64_t watched = ++loop->rounds_run - loop->unwatched;
        if (watched >= 0 && watched <= WATCHED_ROUNDS) loop_take_sample(loop);
        if (watched == WATCHED_ROUNDS) loop_plan(loop);
        if (watched >= WATCHED_ROUNDS) limit_uncounted(loop);
    }
}

static bool may_have_left_unseen(const Loop *loop) {
    return loop->may_have_left && loop->enclosing.round > loop->rounds_run &&
           (machine_is_host(loop->machine) || !loop->has_ended_as_one || !loop_leaves_only_at_limits(loop));
}

void evaluate_loop(Machine *machine, const IrNode *node) {
    if (machine_is_host(machine) && loop_round_up(machine, node)) return;
    Frame *frame = machine->frame;
    const Doubt before = machine->doubt;
    g_autoptr(GArray) tallies = node->loop->runs_once ? NULL : g_array_new(false, false, sizeof(int64_t));
    Loop loop = {
        .machine = machine,
        .node = node,
        .enclosing = {.outer = frame->enclosing, .node = node},
        .counter_count = MIN(node->loop->counter_count, MAX_COUNTERS),
        .tallies = tallies,
        .started_at = ++machine->memory->clock,
        .started_steps = machine->steps,
        .started_guesses = machine->guesses,
        .started_synchronisations = machine->synchronisations,
        .round_limit = MAX_UNCOUNTED_ROUNDS,
        .may_have_left = node->children[1]->traits & (TRAIT_BREAKS | TRAIT_RETURNS) ||
                         node->children[0] != node->loop->bound,
    };
    frame->enclosing = &loop.enclosing;
    if (node->loop->runs_once)
        run_round(&loop);
    else
        run_rounds(&loop);
    frame->enclosing = loop.enclosing.outer;
    g_clear_pointer(&loop.cycles, g_array_unref);
    maybe_jump_land(machine, &loop.enclosing.maybe_broken);
    lanes_unite(&loop.enclosing.broken, &machine->active);
    machine_activate(machine, &loop.enclosing.broken);
    if (may_have_left_unseen(&loop)) loop_blur(&loop, false);

    const Doubt inside = machine->doubt;
    machine->doubt = before;
    if (!(node->traits & TRAIT_RETURNS)) return;
    machine->doubt.control_sizes = inside.control_sizes;
    machine->doubt.forked = inside.forked;
    machine->doubt.guessed = inside.guessed;
    machine->doubt.may_be_few = inside.may_be_few;
}
