#include "analyzer/device/execute/choices.h"

#include "analyzer/eval/operators.h"

static bool satisfies(IrOperator op, int64_t value, int64_t constant) {
    const Scalar left = scalar_exact(value);
    const Scalar right = scalar_exact(constant);
    return scalar_binary(op, &IR_LONG, &left, &right).number;
}

// Whether some value meets `candidate` and all that was decided about the same unknown.
static bool is_possible(const Execution *execution, Comparison candidate) {
    const GArray *known = execution->comparisons;
    for (guint i = 0; i <= known->len; i++) {
        const Comparison *near = i < known->len ? &g_array_index(known, Comparison, i) : &candidate;
        for (int step = -1; near->subject == candidate.subject && step <= 1; step++) {
            const int64_t value = (int64_t)((uint64_t)near->constant + (uint64_t)step);
            bool fits = satisfies(candidate.op, value, candidate.constant);
            for (guint j = 0; fits && j < known->len; j++) {
                const Comparison *other = &g_array_index(known, Comparison, j);
                fits = other->subject != candidate.subject || satisfies(other->op, value, other->constant);
            }
            if (fits) return true;
        }
    }
    return false;
}

static Comparison as_decided(Comparison comparison, bool truth) {
    static const IrOperator NEGATED[] = {OP_GREATER_EQUAL, OP_GREATER,   OP_LESS_EQUAL,
                                         OP_LESS,          OP_NOT_EQUAL, OP_EQUAL};
    if (!truth) comparison.op = NEGATED[comparison.op - OP_LESS];
    return comparison;
}

// The side that leaves early matters if it does work of its own, or is a `continue` that may skip a barrier.
static bool deserves_second_look(const Execution *execution, const Question *question) {
    const IrNode *branch = question->branch;
    if (question->insists || question->is_steered || branch->kind != IR_IF) return false;
    if (!question->has_preference)
        return execution->trial.profile->dynamic_arrays && amount_is(execution->trial.fact->shared_bytes, 0);
    const IrNode *leaving = branch->children[ir_always_leaves(branch->children[1], TRAIT_JUMPS) ? 1 : 2];
    return leaving->traits & TRAIT_CONTINUES
               ? machine_round(execution->machine) == 1
               : leaving->traits & TRAIT_WRITES && !machine_loop(execution->machine);
}

static bool is_decided_by_host(Execution *execution, uint64_t fingerprint, bool *truth) {
    if (!decision_find(execution->trial.host->decisions, fingerprint, truth)) return false;
    if (g_hash_table_add(execution->met, hash_key(fingerprint)))
        g_array_append_vals(execution->effects->decisions, &(Decision){fingerprint, *truth}, 1);
    return true;
}

// The second block can take a `continue` only if it comes the same way.
static void remember_way(Execution *execution) {
    if (g_hash_table_size(execution->way_to_continue) || !execution->trial.profile->shared_arrays) return;
    GHashTableIter decisions;
    g_hash_table_iter_init(&decisions, execution->decisions);
    for (void *key = NULL, *truth = NULL; g_hash_table_iter_next(&decisions, &key, &truth);)
        g_hash_table_insert(execution->way_to_continue, key, truth);
}

// With nothing to go by, the first block takes one side and the second the other.
static bool first_choice(Execution *execution, uint64_t fingerprint, const Question *question) {
    bool truth = false;
    const Guide *guide = execution->trial.guide;
    if (guide && !question->is_steered && decision_find(guide->pins, fingerprint, &truth)) return truth;
    truth = question->has_preference ? question->preferred : execution->block_number == 0;
    if (!question->has_preference && execution->block_number)
        decision_find(execution->way_to_continue, fingerprint, &truth);
    if (!deserves_second_look(execution, question)) return truth;
    if (!execution->block_number && question->branch->traits & TRAIT_CONTINUES) remember_way(execution);
    execution->wants_second_block = true;
    return truth ^ (question->has_preference && execution->block_number && !guide);
}

bool choose_side(Machine *machine, Scalar condition, const Question *question) {
    Execution *execution = machine->context;
    const uint64_t fingerprint = condition.fingerprint;
    bool truth = false;
    const bool is_decided = is_decided_by_host(execution, fingerprint, &truth);
    reach_note(machine->reach, question->test, is_decided ? REACH_BY_HOST : REACH_BY_CHOICE);
    if (is_decided) return truth;
    if (decision_find(execution->decisions, fingerprint, &truth)) {
        if (question->is_steered && truth != question->preferred)
            decision_note(execution->trial.guide->pins, fingerprint, !truth);
        return truth;
    }
    truth = first_choice(execution, fingerprint, question);
    const Comparison last = machine->comparison;
    if (last.fingerprint == fingerprint || last.fingerprint == 1 - fingerprint) {
        const bool flipped = last.fingerprint != fingerprint;
        if (!is_possible(execution, as_decided(last, truth != flipped))) truth = !truth;
        const Comparison decided = as_decided(last, truth != flipped);
        g_array_append_val(execution->comparisons, decided);
        machine->steps += execution->comparisons->len;
    }
    decision_note(execution->decisions, fingerprint, truth);
    return truth;
}

static bool leads(const Guide *guide, const IrNode *node) {
    return g_hash_table_contains(guide->leads, node);
}

// A `case` leads on if a statement between it and the next one does.
static bool case_leads(const Guide *guide, const IrNode *body, const IrNode *label) {
    bool is_inside = false;
    for (uint32_t i = 0; i < body->count; i++) {
        if (body->children[i]->kind == IR_CASE) is_inside = body->children[i] == label;
        if (is_inside && leads(guide, body->children[i])) return true;
    }
    return false;
}

static void lean(Question *question, bool side, bool is_steered) {
    question->has_preference = true;
    question->preferred = side;
    question->insists = false;
    question->is_steered = is_steered;
}

void steer_branch(Machine *machine, Question *question) {
    const Guide *guide = ((const Execution *)machine->context)->trial.guide;
    const IrNode *branch = question->branch;
    if (!guide) return;
    if (branch->kind == IR_SWITCH) {
        if (leads(guide, branch))
            lean(question, case_leads(guide, branch->children[1], question->test), true);
        return;
    }
    bool has_run[2];
    for (int side = 0; side < 2; side++)
        has_run[side] = reach_flags(machine->reach, branch->children[1 + side]) & REACH_RAN;
    if (leads(guide, branch->children[1]) || leads(guide, branch->children[2]))
        lean(question, leads(guide, branch->children[1]), true);
    // The other side may set a flag that a later branch tests.
    else if (!question->has_preference && has_run[0] != has_run[1])
        lean(question, has_run[1], false);
}

int64_t next_wanted_round(Machine *machine, const IrNode *loop, int64_t round) {
    const Guide *guide = ((const Execution *)machine->context)->trial.guide;
    int64_t next = 0;
    for (guint i = 0; guide && i < guide->rounds->len; i++) {
        const LoopRound *wanted = &g_array_index(guide->rounds, LoopRound, i);
        if (wanted->loop == loop && wanted->round > round && (!next || wanted->round < next))
            next = wanted->round;
    }
    return next;
}
