// A skip moves a loop's counters on, and makes whatever else it changes unknown. It stops at the rounds that
// the world asks for. A pipeline, which fills, turns and drains over several rounds, runs more of them at
// both ends.
#include "analyzer/eval/loop_skips.h"

#include "analyzer/eval/cycles.h"
#include "analyzer/ir/query.h"

enum { MAX_COUNTED_ROUNDS = 256, ROUNDS_AFTER_SKIP = 4, PIPELINE_ALLOWANCES = 16, ROUNDS_TO_DRAIN = 5 };

static const IrType *counter_type(const Loop *loop, uint32_t index) {
    return loop->node->loop->counters[index]->variable->type;
}

void loop_take_sample(Loop *loop) {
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
        sample->counters[i] = machine_keep(machine, machine_read(machine, NULL, loop_counter_region(loop, i),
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
        if (region == loop_counter_region(loop, i)) return true;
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

void loop_blur(Loop *loop, bool spares_counters) {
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
    loop_blur(loop, true);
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
        machine_write(machine, NULL, loop_counter_region(loop, i), scalar_exact(0), type, moved);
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

int64_t loop_rounds_to_wanted(const Loop *loop) {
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

// Runs a whole cycle before the loop is planned again, to see which locals come back to their values.
static void watch_cycle(Loop *loop, int64_t rounds) {
    loop->cycles = cycles_note(loop->machine);
    loop->cycle_rounds = rounds;
    loop->unwatched = loop->rounds_run + rounds - WATCHED_ROUNDS;
    loop->round_limit = loop->rounds_run + MAX_UNCOUNTED_ROUNDS;
    g_array_set_size(loop->tallies, 0);
    if (rounds == WATCHED_ROUNDS) loop_take_sample(loop);
}

// Of the rounds that are `left`, at least the last `kept` are run.
static void skip_whole_cycles(Loop *loop, int64_t left, int64_t kept) {
    Machine *machine = loop->machine;
    int64_t count = MAX(left - kept, 0);
    if (loop->cycles) {
        count -= count % loop->cycle_rounds;
        cycles_confirm(machine, loop->cycles);
    }
    loop->round_limit += left - count;
    if (!count) return;
    const Scalar *gap = value_at(&loop->samples[2].gap, machine->ids[0]);
    skip_rounds(loop, value_uniform(skipped_count(gap, count)), count, count);
    if (loop->cycles) cycles_restore(machine, loop->cycles);
}

// For a pipeline, or a loop whose buffers take turns. `affordable` rounds may be run. False for any other.
static bool plan_cycles(Loop *loop, bool is_pipeline, int64_t left, int64_t affordable) {
    int64_t rounds = loop->cycles ? 1 : cycle_rounds_of(loop->node);
    if (!is_pipeline && !loop->cycles && rounds == 1) return false;
    if (is_pipeline && CYCLE_ROUNDS % rounds == 0 && affordable >= 2 * CYCLE_ROUNDS + ROUNDS_TO_DRAIN)
        rounds = CYCLE_ROUNDS;
    if (!loop->cycles && rounds > 1)
        watch_cycle(loop, rounds);
    else
        skip_whole_cycles(loop, left, is_pipeline ? CLAMP(affordable, 1, ROUNDS_TO_DRAIN) : 1);
    return true;
}

void loop_plan(Loop *loop) {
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
    const int64_t distance = loop_rounds_to_wanted(loop);
    if (distance && distance < fewest) {
        skip_to_wanted(loop, distance);
        return;
    }
    if (!machine_is_host(machine) && fewest == most &&
        plan_cycles(loop, is_pipeline, most, allowance / MAX(round_steps, 1)))
        return;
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

void loop_cut_short(Loop *loop, bool assumed) {
    loop_blur(loop, false);
    loop->machine->world->skip_rounds(
        loop->machine, &(Skip){loop->node, loop->started_at, loop->enclosing.round + 1, INT64_MAX, assumed});
}
