#include "analyzer/eval/loop_ends.h"

#include "analyzer/ir/query.h"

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
    Region *region = loop_counter_region(loop, 0);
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

void loop_require_end(Loop *loop) {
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
