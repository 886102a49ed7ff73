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

static void collect_statements(const IrNode *node, const IrNode **last, int *count) {
    const bool is_list = node->kind == IR_BLOCK || node->kind == IR_SEQUENCE;
    for (uint32_t i = 0; is_list && i < node->count; i++) collect_statements(node->children[i], last, count);
    if (is_list) return;
    *last = node;
    ++*count;
}

// The update that is all that the loop does, if it doubles what the loop tests.
static const IrNode *doubling_in(const IrNode *loop) {
    const IrNode *test = loop->children[0];
    const IrNode *update = NULL;
    int count = 0;
    collect_statements(loop->children[1], &update, &count);
    collect_statements(loop->children[2], &update, &count);
    if (count != 1 || update->kind != IR_UPDATE || update->type->kind != TYPE_INTEGER ||
        update->type->size != IR_INT.size || !loop->loop->tests_first || test->kind != IR_BINARY ||
        test->op != OP_LESS || test->traits || test->assigns || test->operand_type->kind != TYPE_INTEGER)
        return NULL;
    const IrNode *tested = ir_without_conversions(test->children[0]);
    const IrNode *factor = ir_without_conversions(update->children[1]);
    const bool doubles = factor->kind == IR_INTEGER && ((update->op == OP_MULTIPLY && factor->number == 2) ||
                                                        (update->op == OP_SHIFT_LEFT && factor->number == 1));
    return doubles && tested->kind == IR_LOAD && ir_same_value(tested->children[0], update->children[0])
               ? update
               : NULL;
}

bool loop_round_up(Machine *machine, const IrNode *loop) {
    const IrNode *update = doubling_in(loop);
    if (!update) return false;
    const IrNode *test = loop->children[0];
    const Value first = evaluate(machine, test->children[0]);
    const Value bound = evaluate(machine, test->children[1]);
    const int64_t least = first.one.number;
    if (first.one.certainty != EXACT || least <= 0 || least & (least - 1) ||
        !symbols_settle(machine->symbols, bound.one).term)
        return false;
    const Value one = value_uniform(scalar_exact(1));
    const IrType *type = &IR_UNSIGNED;
    const Value wanted = machine_unary(machine, OP_CONVERT, test->operand_type, type,
                                       machine_binary(machine, OP_MAXIMUM, test->operand_type, bound, first));
    const Value zeros = machine_unary(machine, OP_LEADING_ZEROS, type, type,
                                      machine_binary(machine, OP_SUBTRACT, type, wanted, one));
    const Value bits =
        machine_binary(machine, OP_SUBTRACT, type, value_uniform(scalar_exact(8 * type->size)), zeros);
    const Value power = machine_binary(machine, OP_SHIFT_LEFT, type, one, bits);
    reach_note(machine->reach, update, REACH_RAN);
    machine_store(machine, update, evaluate(machine, update->children[0]), update->type,
                  machine_unary(machine, OP_CONVERT, type, update->type, power));
    return true;
}

// A constant, a counter, or a local that the loop leaves alone.
static bool is_steady(const Loop *loop, const IrNode *node) {
    node = ir_without_conversions(node);
    if (node->kind == IR_BINARY && (node->op == OP_ADD || node->op == OP_SUBTRACT))
        return is_steady(loop, node->children[0]) && is_steady(loop, node->children[1]);
    if (node->kind != IR_LOAD) return node->kind == IR_INTEGER;
    if (!ir_is_local(node->children[0]) || node->children[0]->variable->is_exposed) return false;
    const IrVariable *variable = node->children[0]->variable;
    for (uint32_t i = 0; i < loop->counter_count; i++)
        if (loop->node->loop->counters[i]->variable == variable) return true;
    return !ir_count_assignments(loop->node, variable);
}

bool loop_leaves_only_at_limits(const Loop *loop) {
    const IrNode *body = loop->node->children[1];
    if (loop->node->children[0] != loop->node->loop->bound || body->kind != IR_BLOCK) return false;
    for (uint32_t i = 0; i < body->count; i++) {
        const IrNode *statement = body->children[i];
        if (!(statement->traits & (TRAIT_BREAKS | TRAIT_RETURNS))) continue;
        if (statement->kind != IR_IF || !ir_always_leaves(statement->children[1], TRAIT_JUMPS)) return false;
        const IrNode *test = statement->children[0];
        if (statement->children[2]->traits & TRAIT_JUMPS || test->kind != IR_BINARY ||
            !ir_is_comparison(test->op) || test->op >= OP_EQUAL || !is_steady(loop, test->children[0]) ||
            !is_steady(loop, test->children[1]))
            return false;
    }
    return true;
}
