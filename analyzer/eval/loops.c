// Loops. A cheap one runs to its end. A long counted one runs its first two rounds and then its last, with
// its counters moved on and whatever else it changes made unknown; on the way it stops at the rounds that the
// world asks for. One whose end is unknown runs twice. A pipeline, which fills, turns and drains over several
// rounds, runs more of them at both ends.
#include "analyzer/eval/machine.h"

#include "analyzer/eval/cycles.h"
#include "analyzer/ir/query.h"

enum {
    WATCHED_ROUNDS = 2,
    ROUNDS_FOR_TURNS = 3,
    STEPS_FOR_TURNS = 200000,
    MAX_UNCOUNTED_ROUNDS = 66,
    MAX_COUNTED_ROUNDS = 256,
    ROUNDS_AFTER_SKIP = 4,
    MAX_ROUNDS_TO_WAIT = 16,
    PIPELINE_ALLOWANCES = 16,
    ROUNDS_TO_DRAIN = 5,
    MAX_COUNTERS = 8
};

// A loop's state between two rounds.
typedef struct {
    Value gap; // How far the bound is from failing.
    Value counters[MAX_COUNTERS];
} Sample;

typedef struct {
    Machine *machine;
    const IrNode *node;
    Enclosing enclosing;
    uint32_t counter_count;
    Sample samples[WATCHED_ROUNDS + 1];
    GArray *tallies; // As they were before the last watched round.
    GArray *cycles;  // Of a pipeline; see cycles.h.
    uint64_t started_at;
    int64_t started_steps, started_guesses, started_synchronisations;
    int64_t rounds_run, round_limit;
    int64_t unwatched; // Rounds run before the watched ones.
    bool is_counted, may_have_left;
} Loop;

static Region *counter_region(const Loop *loop, uint32_t index) {
    return machine_local(loop->machine, loop->node->loop->counters[index]->variable);
}

static const IrType *counter_type(const Loop *loop, uint32_t index) {
    return loop->node->loop->counters[index]->variable->type;
}

static void take_sample(Loop *loop) {
    Machine *machine = loop->machine;
    const IrNode *bound = loop->node->loop->bound;
    if (!bound || !machine->count) return;
    Sample *sample = &loop->samples[loop->rounds_run - loop->unwatched];
    const bool falls = bound->op == OP_GREATER || bound->op == OP_GREATER_EQUAL;
    const Value low = evaluate(machine, bound->children[falls]);
    sample->gap =
        machine_binary(machine, OP_SUBTRACT, &IR_LONG, evaluate(machine, bound->children[!falls]), low);
    if (machine_is_host(machine)) sample->gap.one = symbols_settle(machine->symbols, sample->gap.one);
    for (uint32_t i = 0; i < loop->counter_count; i++)
        sample->counters[i] = machine_keep(machine, machine_read(machine, NULL, counter_region(loop, i),
                                                                 scalar_exact(0), counter_type(loop, i)));
}

// The rounds that a lane has left, or -1 if the gap doesn't close at a steady and known pace.
static int64_t rounds_left(const Loop *loop, uint32_t lane) {
    const Scalar *gaps[WATCHED_ROUNDS + 1];
    for (int i = 0; i <= WATCHED_ROUNDS; i++) {
        gaps[i] = value_at(&loop->samples[i].gap, lane);
        if (gaps[i]->certainty == UNKNOWN || !fingerprint_is_constant((uint64_t)gaps[i]->number)) return -1;
    }
    const IrOperator op = loop->node->loop->bound->op;
    const int64_t sign = op == OP_NOT_EQUAL && gaps[0]->number < 0 ? -1 : 1;
    const int64_t pace = sign * (gaps[1]->number - gaps[2]->number);
    if (pace <= 0 || pace != sign * (gaps[0]->number - gaps[1]->number)) return -1;
    const int64_t gap = sign * gaps[2]->number + (op == OP_LESS_EQUAL || op == OP_GREATER_EQUAL);
    return gap <= 0 ? 0 : (gap + pace - 1) / pace;
}

static bool is_counter(const Loop *loop, const Region *region) {
    for (uint32_t i = 0; i < loop->counter_count; i++)
        if (region == counter_region(loop, i)) return true;
    return false;
}

static void mark_assigned(const IrNode *address, void *context) {
    const Loop *loop = context;
    Region *region = loop->machine->frame->slots[address->variable->slot];
    if (region && region->cell_count == 1 && region->cells[0].changed_at < loop->started_at) {
        journal_note(loop->machine, region, &region->cells[0]);
        region->cells[0].changed_at = memory_note_change(loop->machine->memory, region);
    }
}

static void blur(Loop *loop, bool spares_counters) {
    Machine *machine = loop->machine;
    ir_walk_assigned(loop->node, mark_assigned, loop);
    // Blurring a region moves it to the front, behind the walk.
    for (Region *region = machine->memory->newest, *older = NULL;
         region && region->changed_at > loop->started_at; region = older) {
        older = region->older;
        if (region->created_at < loop->started_at && !(spares_counters && is_counter(loop, region)))
            machine_blur_region(machine, region, loop->started_at);
    }
}

// A 32-bit counter may overflow in the rounds that are skipped, and then never reaches a 64-bit bound.
static Value narrow_counter(const Loop *loop, uint32_t index, Value wide) {
    Machine *machine = loop->machine;
    const IrType *type = counter_type(loop, index);
    const IrNode *bound = loop->node->loop->bound;
    Value narrow = machine_unary(machine, OP_CONVERT, &IR_LONG, type, wide);
    const IrNode *tested = ir_without_conversions(bound->children[0]);
    if (loop->may_have_left || type->kind != TYPE_INTEGER || type->size != IR_INT.size ||
        tested->kind != IR_LOAD || !ir_is_local(tested->children[0]) ||
        tested->children[0]->variable != loop->node->loop->counters[index]->variable ||
        bound->operand_type->size <= type->size)
        return narrow;
    machine_suspect_wrapping(machine, bound, OP_CONVERT, type, &narrow, &wide, &wide);
    machine_use(machine, bound, narrow, USE_AS_INDEX);
    return narrow;
}

static void skip_rounds(Loop *loop, Value rounds, int64_t fewest, int64_t most) {
    Machine *machine = loop->machine;
    const Sample *samples = loop->samples;
    blur(loop, true);
    for (uint32_t i = 0; i < loop->counter_count; i++) {
        const IrType *type = counter_type(loop, i);
        const Value step =
            machine_binary(machine, OP_SUBTRACT, &IR_LONG, samples[2].counters[i], samples[1].counters[i]);
        const Value earlier =
            machine_binary(machine, OP_SUBTRACT, &IR_LONG, samples[1].counters[i], samples[0].counters[i]);
        Value moved = machine_binary(machine, OP_ADD, &IR_LONG, samples[2].counters[i],
                                     machine_binary(machine, OP_MULTIPLY, &IR_LONG, step, rounds));
        moved = narrow_counter(loop, i, moved);
        FOR_EACH_LANE(machine, lane) {
            if (scalar_same(value_at(&step, lane), value_at(&earlier, lane))) continue;
            moved = machine_is_host(machine) ? machine->world->invent(machine, NULL, type, NULL)
                                             : machine_opaque(machine);
            break;
        }
        moved.one.marks |= moved.lanes ? 0 : MARK_ROUND;
        for (uint32_t j = 0; moved.lanes && j < machine->count; j++)
            moved.lanes[machine->ids[j]].marks |= MARK_ROUND;
        machine_write(machine, NULL, counter_region(loop, i), scalar_exact(0), type, moved);
    }
    for (guint i = 0; machine_first(machine, rounds).certainty == EXACT && !loop->may_have_left &&
                      i < machine->tallies->len;
         i++) {
        int64_t *tally = &g_array_index(machine->tallies, int64_t, i);
        const int64_t growth =
            *tally - (i < loop->tallies->len ? g_array_index(loop->tallies, int64_t, i) : 0);
        int64_t added = 0;
        if (growth > 0 &&
            (__builtin_mul_overflow(growth, fewest, &added) || __builtin_add_overflow(*tally, added, tally)))
            *tally = INT64_MAX / 2;
    }
    const Skip skip = {loop->node, loop->started_at, loop->enclosing.round + 1, loop->enclosing.round + most,
                       false};
    loop->enclosing.round += fewest;
    machine->doubt.guessed |= loop->may_have_left;
    machine->doubt.may_be_few |= loop->may_have_left;
    machine->world->skip_rounds(machine, &skip);
}

static Scalar skipped_count(const Scalar *gap, int64_t count) {
    Scalar scalar = *gap;
    scalar.number = count;
    scalar.fingerprint = gap->certainty == EXACT ? (uint64_t)count : hash_mix((uint64_t)count, gap->sizes);
    return scalar;
}

// The host can jump to round `n` of a plain loop without knowing `n`, and so sees `i <= n` overrun.
static bool skip_to_unknown_end(Loop *loop) {
    Machine *machine = loop->machine;
    const Scalar gap = loop->samples[2].gap.one;
    const IrOperator op = loop->node->loop->bound->op;
    if (!gap.term || loop->samples[1].gap.one.fingerprint - gap.fingerprint != 1 || op == OP_NOT_EQUAL ||
        loop->may_have_left || loop->node->traits & (TRAIT_CUDA | TRAIT_CALLS))
        return false;
    skip_rounds(loop,
                machine_offset(machine, loop->samples[2].gap, op == OP_LESS || op == OP_GREATER ? -1 : 0), 0,
                0);
    return true;
}

// How many rounds from now the next one that the world asks for is, or 0.
static int64_t rounds_to_wanted(const Loop *loop) {
    Machine *machine = loop->machine;
    const int64_t round = loop->enclosing.round;
    const int64_t wanted =
        machine->world->wanted_round ? machine->world->wanted_round(machine, loop->node, round) : 0;
    return wanted ? wanted - round : 0;
}

// Skips to the round before a wanted one, and watches the loop afresh from the wanted one on.
static void skip_to_wanted(Loop *loop, int64_t distance) {
    const int64_t count = distance - 2;
    g_clear_pointer(&loop->cycles, g_array_unref);
    const Scalar *gap = value_at(&loop->samples[2].gap, loop->machine->ids[0]);
    if (count > 0) skip_rounds(loop, value_uniform(skipped_count(gap, count)), count, count);
    loop->unwatched = loop->rounds_run + 1;
    loop->round_limit = loop->rounds_run + MAX_UNCOUNTED_ROUNDS;
    g_array_set_size(loop->tallies, 0);
}

// `left` rounds remain, and `affordable` may be run. If they are enough, a whole cycle is watched first.
static void plan_pipeline(Loop *loop, int64_t left, int64_t affordable) {
    Machine *machine = loop->machine;
    if (!loop->cycles && affordable >= 2 * CYCLE_ROUNDS + ROUNDS_TO_DRAIN) {
        loop->cycles = cycles_note(machine);
        loop->unwatched = loop->rounds_run + CYCLE_ROUNDS - WATCHED_ROUNDS;
        loop->round_limit = loop->rounds_run + MAX_UNCOUNTED_ROUNDS;
        g_array_set_size(loop->tallies, 0);
        return;
    }
    int64_t count = MAX(left - CLAMP(affordable, 1, ROUNDS_TO_DRAIN), 0);
    if (loop->cycles) {
        count -= count % CYCLE_ROUNDS;
        cycles_confirm(machine, loop->cycles);
    }
    loop->round_limit += left - count;
    if (!count) return;
    const Scalar *gap = value_at(&loop->samples[2].gap, machine->ids[0]);
    skip_rounds(loop, value_uniform(skipped_count(gap, count)), count, count);
    if (loop->cycles) cycles_restore(machine, loop->cycles);
}

// After the watched rounds: works out how the loop goes on, and skips ahead if that is long.
static void plan(Loop *loop) {
    Machine *machine = loop->machine;
    if (!loop->node->loop->bound || !machine->count) return;
    int64_t fewest = INT64_MAX;
    int64_t most = 0;
    FOR_EACH_LANE(machine, lane) {
        const int64_t left = rounds_left(loop, lane);
        fewest = MIN(fewest, left);
        most = MAX(most, left);
        if (!loop->samples[0].gap.lanes && !loop->samples[2].gap.lanes) break;
    }
    loop->is_counted = fewest >= 0 || (machine_is_host(machine) && skip_to_unknown_end(loop));
    if (!loop->is_counted) return;
    loop->round_limit = loop->rounds_run + ROUNDS_AFTER_SKIP;
    const int64_t round_steps = (machine->steps - loop->started_steps) / loop->rounds_run;
    if (fewest < 0 || most <= 1) return;
    const bool is_pipeline = machine->pipelined_at >= loop->started_at && fewest == most;
    const int64_t allowance = machine->round_allowance * (is_pipeline ? PIPELINE_ALLOWANCES : 1);
    if (most <= MAX_COUNTED_ROUNDS && most * round_steps <= allowance) {
        loop->round_limit = loop->rounds_run + most + 1;
        return;
    }
    const int64_t distance = rounds_to_wanted(loop);
    if (distance && distance < fewest) {
        skip_to_wanted(loop, distance);
        return;
    }
    if (is_pipeline) {
        plan_pipeline(loop, most, allowance / MAX(round_steps, 1));
        return;
    }
    // Lanes that meet at barriers must stay in the same round.
    const bool in_step = fewest == most || machine->synchronisations != loop->started_synchronisations;
    Value rounds =
        value_uniform(skipped_count(value_at(&loop->samples[2].gap, machine->ids[0]), MAX(fewest - 1, 0)));
    if (!in_step) {
        rounds = machine_temporary(machine);
        FOR_EACH_LANE(machine, lane)
        rounds.lanes[lane] =
            skipped_count(value_at(&loop->samples[2].gap, lane), MAX(rounds_left(loop, lane) - 1, 0));
    }
    skip_rounds(loop, rounds, MAX(fewest - 1, 0), most - 1);
}

static bool has_unknown(const Machine *machine, const Value *condition) {
    FOR_EACH_LANE(machine, lane) {
        const Scalar scalar = machine_is_host(machine) ? symbols_settle(machine->symbols, condition->one)
                                                       : *value_at(condition, lane);
        if (scalar.certainty == UNKNOWN) return true;
        if (!condition->lanes) break;
    }
    return false;
}

static void cut_short(Loop *loop, bool assumed) {
    blur(loop, false);
    loop->machine->world->skip_rounds(
        loop->machine, &(Skip){loop->node, loop->started_at, loop->enclosing.round + 1, INT64_MAX, assumed});
}

static void note_other_local(const IrNode *address, void *context) {
    const IrVariable **sole = context;
    if (address->variable != *sole) *sole = NULL;
}

// A loop that only counts, as `while (1 << bits < n) bits++` does, ends at the first count that fails its
// test.
static void require_last_round(Loop *loop) {
    Machine *machine = loop->machine;
    if (loop->counter_count != 1 || !loop->node->loop->bound || loop->node->traits & TRAIT_WRITES) return;
    const IrVariable *sole = loop->node->loop->counters[0]->variable;
    ir_walk_assigned(loop->node, note_other_local, &sole);
    Scalar counts[WATCHED_ROUNDS + 1];
    for (int i = 0; i <= WATCHED_ROUNDS; i++) counts[i] = loop->samples[i].counters[0].one;
    const uint64_t step = counts[2].fingerprint - counts[1].fingerprint;
    if (!sole || !fingerprint_is_constant(step) || step != counts[1].fingerprint - counts[0].fingerprint)
        return;
    Region *region = counter_region(loop, 0);
    const Value last = machine_read(machine, NULL, region, scalar_exact(0), sole->type);
    machine_write(
        machine, NULL, region, scalar_exact(0), sole->type,
        machine_binary(machine, OP_SUBTRACT, sole->type, last, value_uniform(scalar_exact((int64_t)step))));
    const Scalar held = evaluate(machine, loop->node->children[0]).one;
    machine_write(machine, NULL, region, scalar_exact(0), sole->type, last);
    if (held.term) symbols_require(machine->symbols, held, true);
}

static bool has_constant_pace(const Loop *loop) {
    const Sample *samples = loop->samples;
    const uint64_t pace = samples[1].gap.one.fingerprint - samples[2].gap.one.fingerprint;
    return loop->node->loop->bound && fingerprint_is_constant(pace) &&
           pace == samples[0].gap.one.fingerprint - samples[1].gap.one.fingerprint;
}

// The host goes on after a loop only with sizes that let it end. A plain counter always gets there.
static void require_end(Loop *loop) {
    Machine *machine = loop->machine;
    const IrNode *test = loop->node->children[0];
    if (!machine_is_host(machine) || test->kind != IR_BINARY || test->traits || test->assigns ||
        loop->node->children[1]->traits & TRAIT_BREAKS || has_constant_pace(loop))
        return;
    const Scalar condition = evaluate(machine, test).one;
    if (condition.term && !symbols_require(machine->symbols, condition, false))
        machine_stop(machine, REACH_TRAPPED);
    else if (condition.term)
        require_last_round(loop);
}

// Leaves active the lanes that go round again. False if the loop is left here without having ended.
static bool test(Loop *loop) {
    Machine *machine = loop->machine;
    const IrNode *node = loop->node;
    const int64_t distance = rounds_to_wanted(loop);
    const bool is_late = loop->rounds_run >= WATCHED_ROUNDS && (!distance || distance > MAX_ROUNDS_TO_WAIT);
    const Question question = {
        .test = node, .branch = node, .has_preference = true, .preferred = true, .insists = true};
    const Value condition = evaluate_test(machine, node->children[0], question);
    if (!machine->count) return true;
    if (is_late && has_unknown(machine, &condition)) {
        cut_short(loop, true);
        require_end(loop);
        return false;
    }
    const Split split = split_lanes(machine, condition, &question);
    if (loop->rounds_run) machine->doubt.limiting_sizes |= split.sizes;
    if (split.has_fork) {
        maybe_jump_note(machine, &loop->enclosing.maybe_broken, journal_open(machine), &split.forked);
        journal_close(machine);
    }
    lanes_unite(&loop->enclosing.broken, &split.no);
    machine_activate(machine, &split.yes);
    if (!machine->count && !loop->rounds_run && machine->world->skip_branch &&
        (split.sizes || split.is_doubtful))
        machine->world->skip_branch(machine, node);
    if (!machine->count || loop->rounds_run < loop->round_limit) return true;
    // What the host would do after a loop that only a `break` can end is unknown from here.
    if (machine_is_host(machine) && node->children[0]->kind == IR_INTEGER)
        machine_stop(machine, REACH_EXHAUSTED);
    cut_short(loop, !loop->is_counted && machine->guesses != loop->started_guesses);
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
    take_sample(loop);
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
        if (watched >= 0 && watched <= WATCHED_ROUNDS) take_sample(loop);
        if (watched == WATCHED_ROUNDS) plan(loop);
        if (watched >= WATCHED_ROUNDS) limit_uncounted(loop);
    }
}

void evaluate_loop(Machine *machine, const IrNode *node) {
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
    if (loop.may_have_left && loop.enclosing.round > loop.rounds_run) blur(&loop, false);

    const Doubt inside = machine->doubt;
    machine->doubt = before;
    if (!(node->traits & TRAIT_RETURNS)) return;
    machine->doubt.control_sizes = inside.control_sizes;
    machine->doubt.forked = inside.forked;
    machine->doubt.guessed = inside.guessed;
    machine->doubt.may_be_few = inside.may_be_few;
}
