// Conditions, `if` and `switch`. Lanes follow a known condition. One that is unknown but the same in every
// lane is decided by the world. Where it is unknown lane by lane, those lanes run both sides.
#include "analyzer/eval/machine.h"

#include "analyzer/eval/operators.h"
#include "analyzer/ir/query.h"

static bool is_negation(const IrNode *node) {
    return node->kind == IR_BINARY && node->op == OP_EQUAL && node->children[1]->kind == IR_INTEGER &&
           node->children[1]->number == 0;
}

// Passes the question down through `!`, `&&` and `||`, so that each operand leans the way the whole does.
Value evaluate_test(Machine *machine, const IrNode *test, Question question) {
    if (test->kind == IR_IF && test->type->kind == TYPE_BOOL) return evaluate_if(machine, test, &question);
    const bool tests_zero = test->kind == IR_BINARY && test->op >= OP_EQUAL &&
                            test->children[1]->kind == IR_INTEGER && test->children[1]->number == 0;
    if (!tests_zero || ir_without_conversions(test->children[0])->type->kind != TYPE_BOOL)
        return evaluate(machine, test);
    question.preferred ^= is_negation(test);
    const Value inner = evaluate_test(machine, ir_without_conversions(test->children[0]), question);
    return is_negation(test)
               ? machine_binary(machine, OP_EQUAL, &IR_BOOL, inner, value_uniform(scalar_exact(0)))
               : inner;
}

// Whether a side was picked where the program's data decides, and not merely an option or a size.
static bool guess_is_doubtful(const Scalar *condition) {
    return condition->marks & (MARK_DATA | MARK_OPAQUE) ||
           (!condition->term && (!(condition->marks & MARK_EQUALITY) || condition->marks & MARK_BLOCK));
}

static void note_doubt(Machine *machine, const Split *split, const Question *question, unsigned marks,
                       bool varies) {
    Doubt *doubt = &machine->doubt;
    const bool on_data = marks & (MARK_DATA | MARK_OPAQUE) && (split->has_fork || split->is_doubtful);
    // A test of the global index, as in `i < n`, lets all threads through in all blocks but the last.
    const bool guards_grid = marks & MARK_BLOCK && !(marks & (MARK_DATA | MARK_OPAQUE | MARK_EQUALITY));
    doubt->control_sizes |= split->sizes;
    if (varies && !guards_grid) doubt->limiting_sizes |= split->sizes;
    doubt->forked |= split->has_fork;
    doubt->guessed |= split->is_doubtful;
    doubt->on_data |= on_data;
    doubt->on_option |= !varies && !(marks & (MARK_BLOCK | MARK_DATA)) && question->branch->kind != IR_LOOP &&
                        !question->insists && !split->condition.lanes &&
                        split->condition.one.certainty != EXACT;
    doubt->may_be_few |= varies && !guards_grid && (split->has_fork || split->sizes);
    doubt->singles_out |= varies && split->has_fork && marks & MARK_EQUALITY && !on_data;
    if (split->has_fork && marks & MARK_OWN_DATA && !(marks & MARK_OPAQUE)) {
        doubt->data_branch = question->branch;
        if (split->forks_in_warp) doubt->warp_branch = question->branch;
    }
    if (!split->has_fork && lanes_any(&split->yes) && lanes_any(&split->no)) {
        doubt->parted_at = question->branch;
        doubt->parting_sizes = split->sizes;
    }
}

// What else might have made the condition go another way. The world notes its own choices.
static void note_causes(Machine *machine, const Split *split, const Question *question, unsigned marks) {
    const bool is_by_thread = split->condition.lanes != NULL;
    const unsigned flags =
        (marks & MARK_CHOSEN ? REACH_BY_CHOICE : 0) | (marks & MARK_HOST_CHOICE ? REACH_BY_HOST : 0) |
        (marks & MARK_BLOCK ? REACH_BY_BLOCK : 0) | (marks & MARK_ROUND ? REACH_BY_ROUND : 0) |
        (is_by_thread ? REACH_BY_THREAD : 0) |
        (split->sizes || (is_by_thread && machine->doubt.limiting_sizes) ? REACH_BY_SIZE : 0);
    if (flags) reach_note(machine->reach, question->test, flags);
}

static bool uses_only_locals(const IrNode *node) {
    if (node->kind == IR_LOAD) return ir_is_local(node->children[0]);
    bool is_plain = !node->traits && node->kind != IR_CALL && node->kind != IR_LOOP;
    for (uint32_t i = 0; is_plain && i < node->count; i++) is_plain = uses_only_locals(node->children[i]);
    return is_plain;
}

// As in `stage + 1 == STAGES ? 0 : stage + 1`, once skipped rounds have lost `stage`. A guess would make the
// number known again, and the same for two such counters that are never equal.
static bool renews_lost_number(const Machine *machine, const Question *question, unsigned marks) {
    const IrNode *branch = question->branch;
    return !machine_is_host(machine) && (marks & (MARK_OPAQUE | MARK_DATA)) == MARK_OPAQUE &&
           branch == question->test && branch->kind == IR_IF && branch->type->kind != TYPE_BOOL &&
           uses_only_locals(branch);
}

Split split_lanes(Machine *machine, Value condition, const Question *question) {
    if (machine_is_host(machine)) condition.one = symbols_settle(machine->symbols, condition.one);
    Split split = {.condition = condition};
    const Scalar *unknown = NULL;
    const Scalar *inexact = NULL;
    bool varies = false;
    unsigned marks = 0;
    FOR_EACH_LANE(machine, lane) {
        const Scalar *scalar = value_at(&condition, lane);
        LaneSet *side = scalar->number || scalar->region ? &split.yes : &split.no;
        if (scalar->certainty == UNKNOWN) {
            split.has_fork |= unknown && unknown->fingerprint != scalar->fingerprint;
            split.forks_in_warp |=
                lane % WARP_LANES && unknown == scalar - 1 && unknown->fingerprint != scalar->fingerprint;
            unknown = scalar;
            side = &split.forked;
        }
        if (scalar->certainty != EXACT) {
            varies |= inexact && inexact->fingerprint != scalar->fingerprint;
            inexact = scalar;
        }
        split.sizes |= scalar->sizes;
        marks |= scalar->marks;
        if (!condition.lanes) {
            *side = machine->active;
            break;
        }
        lanes_add(side, lane);
    }
    machine->steps += condition.lanes ? machine->count : 0;
    split.is_doubtful = marks & MARK_GUESS;
    machine->guesses += unknown != NULL;
    split.has_fork = split.has_fork || (unknown && renews_lost_number(machine, question, marks));
    if (split.has_fork && !(question->insists && question->branch->kind == IR_IF)) {
        lanes_unite(&split.yes, &split.forked);
        lanes_unite(&split.no, &split.forked);
    } else if (unknown) {
        const bool truth =
            split.has_fork ? question->preferred : machine->world->decide(machine, *unknown, question);
        lanes_unite(truth ? &split.yes : &split.no, &split.forked);
        split.is_doubtful |=
            guess_is_doubtful(unknown) && !(question->insists && question->branch->kind == IR_IF);
        if (split.has_fork) reach_note(machine->reach, question->test, REACH_BY_CHOICE);
        split.is_chosen = !question->insists;
        split.has_fork = false;
    }
    if (!split.has_fork) split.forked = (LaneSet){0};
    note_doubt(machine, &split, question, marks, varies);
    note_causes(machine, &split, question, marks);
    return split;
}

static bool ends_with_false(const IrNode *side) {
    while ((side->kind == IR_BLOCK || side->kind == IR_SEQUENCE) && side->count)
        side = side->children[side->count - 1];
    const IrNode *result = side->kind == IR_RETURN && side->count ? side->children[0] : NULL;
    return result && result->type->kind == TYPE_BOOL && ir_without_conversions(result)->kind == IR_INTEGER &&
           !ir_without_conversions(result)->number;
}

static Question question_about(Machine *machine, const IrNode *node) {
    Question question = {.test = node, .branch = node};
    const bool traps[] = {ir_always_leaves(node->children[1], TRAIT_TRAPS),
                          ir_always_leaves(node->children[2], TRAIT_TRAPS)};
    const bool leaves[] = {ir_always_leaves(node->children[1], TRAIT_JUMPS),
                           ir_always_leaves(node->children[2], TRAIT_JUMPS)};
    const Enclosing *loop = machine_loop(machine);
    if (traps[0] != traps[1] && !(node->children[traps[0] ? 1 : 2]->traits & TRAIT_JUMPS)) {
        question.has_preference = question.insists = true;
        question.preferred = traps[1];
    } else if (leaves[0] != leaves[1]) {
        question.has_preference = true;
        question.preferred =
            leaves[1] != (loop && loop->wants_exit && node->traits & (TRAIT_BREAKS | TRAIT_RETURNS));
    } else if (leaves[0] && machine_is_host(machine) && ends_with_false(node->children[1]) &&
               !ends_with_false(node->children[2])) {
        // A check of the arguments, with the rest of the function in its `else`.
        question.has_preference = true;
    }
    if (machine->world->steer) machine->world->steer(machine, &question);
    return question;
}

// A value chosen by a condition depends on whatever the condition depends on.
static void inherit(Scalar *scalar, const Split *split, uint32_t lane) {
    const Scalar *condition = value_at(&split->condition, lane);
    if (!scalar->suspicion) scalar->suspicion = condition->suspicion;
    scalar->marks |= split->is_chosen ? MARK_CHOSEN : condition->marks & MARK_CHOSEN;
    if (split->is_doubtful) scalar->marks |= MARK_GUESS | (condition->marks & MARK_DATA);
    if (!condition->sizes) return;
    scalar->sizes |= condition->sizes;
    scalar->marks |= condition->marks & (MARK_BLOCK | MARK_AXES);
    scalar->certainty = MAX(scalar->certainty, TRIED);
}

static void add_once(GPtrArray *variables, const IrVariable *variable) {
    if (!g_ptr_array_find(variables, variable, NULL)) g_ptr_array_add(variables, (void *)variable);
}

static const GPtrArray *assigned_in(Machine *machine, const IrNode *branch);

static void collect_assigned(Machine *machine, const IrNode *node, GPtrArray *variables) {
    if (ir_assigns_local(node)) add_once(variables, node->children[0]->variable);
    for (uint32_t i = 0; i < node->count; i++) {
        const IrNode *child = node->children[i];
        const GPtrArray *inner = child->assigns && child->kind == IR_IF ? assigned_in(machine, child) : NULL;
        for (guint j = 0; inner && j < inner->len; j++) add_once(variables, inner->pdata[j]);
        if (child->assigns && !inner) collect_assigned(machine, child, variables);
    }
}

// Remembered, since each link of a chain of `else if` holds all the rest.
static const GPtrArray *assigned_in(Machine *machine, const IrNode *branch) {
    GPtrArray *variables = g_hash_table_lookup(machine->assigned, branch);
    if (variables) return variables;
    collect_assigned(machine, branch, variables = g_ptr_array_new());
    g_hash_table_insert(machine->assigned, (void *)branch, variables);
    return variables;
}

// The locals that the branch may assign depend on its condition, unless they were declared since it began.
static void influence_variables(Machine *machine, const IrNode *branch, const Split *split, uint64_t since) {
    const GPtrArray *variables = assigned_in(machine, branch);
    for (guint i = 0; i < variables->len; i++) {
        const Region *region = machine->frame->slots[((const IrVariable *)variables->pdata[i])->slot];
        if (!region || region->created_at > since || region->cell_count != 1) continue;
        Value *value = &region->cells[0].value;
        for (uint32_t j = 0; value->lanes && j < machine->count; j++)
            inherit(&value->lanes[machine->ids[j]], split, machine->ids[j]);
        if (value->lanes) continue;
        inherit(&value->one, split, machine->ids[0]);
        if (split->condition.lanes) value->one.suspicion = 0;
    }
}

static bool has_influence(const Machine *machine, const Split *split) {
    return split->sizes || split->is_doubtful || split->is_chosen ||
           split->condition.one.marks & MARK_CHOSEN || (split->has_fork && machine->suspicions->len);
}

static Value choose(Machine *machine, const Split *split, Value yes, Value no, bool is_test) {
    const bool is_one_sided = !lanes_any(&split->yes) || !lanes_any(&split->no);
    if (is_one_sided) {
        Value chosen = lanes_any(&split->yes) ? yes : no;
        if (!has_influence(machine, split)) return chosen;
        if (!chosen.lanes && !split->condition.lanes) {
            inherit(&chosen.one, split, 0);
            return chosen;
        }
    }
    const Value result = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) {
        const Scalar *condition = value_at(&split->condition, lane);
        Scalar *scalar = &result.lanes[lane];
        *scalar = lanes_have(&split->forked, lane)
                      ? scalar_either(value_at(&yes, lane), value_at(&no, lane), condition->fingerprint,
                                      condition->marks)
                      : *value_at(lanes_have(&split->yes, lane) ? &yes : &no, lane);
        inherit(scalar, split, lane);
        // The outer branch should see that the test differs between lanes, whichever operand does.
        if (is_test && scalar->certainty == TRIED)
            scalar->fingerprint = hash_mix(scalar->fingerprint, condition->fingerprint);
    }
    return result;
}

static void note_maybe_jumps(Machine *machine, unsigned traits, guint since, const LaneSet *lanes) {
    Frame *frame = machine->frame;
    Enclosing *loop = frame->enclosing;
    if (traits & TRAIT_BREAKS && loop) maybe_jump_note(machine, &loop->maybe_broken, since, lanes);
    while (loop && loop->node->kind == IR_SWITCH) loop = loop->outer;
    if (traits & TRAIT_CONTINUES && loop) maybe_jump_note(machine, &loop->maybe_continued, since, lanes);
    // After a kernel returns, nothing reads its variables.
    if (traits & TRAIT_RETURNS && frame->caller)
        maybe_jump_note(machine, &frame->maybe_returned, since, lanes);
}

static Value run_side(Machine *machine, const IrNode *side, const Split *split, const LaneSet *lanes,
                      const Question *outer) {
    machine_activate(machine, lanes);
    if (!machine->count && machine->world->skip_branch &&
        (split->sizes || split->condition.one.certainty == UNKNOWN || split->is_doubtful))
        machine->world->skip_branch(machine, side);
    if (!outer) return evaluate_statement(machine, side);
    if (machine->count) reach_note(machine->reach, side, REACH_RAN);
    return evaluate_test(machine, side, *outer);
}

// What follows a branch that can jump is reached only by way of its condition.
static void restore_doubt(Machine *machine, const IrNode *node, const Doubt *before) {
    if (!(node->traits & TRAIT_JUMPS)) {
        machine->doubt = *before;
    } else if (!(node->traits & (TRAIT_BREAKS | TRAIT_CONTINUES))) {
        machine->doubt.data_branch = before->data_branch;
    }
}

// As in `mode == 0 || mode == 1`.
static bool lists_values(const IrNode *test) {
    test = ir_without_conversions(test);
    if (test->kind == IR_IF)
        return test->children[1]->kind == IR_INTEGER && test->children[1]->number &&
               lists_values(test->children[0]) && lists_values(test->children[2]);
    return test->kind == IR_BINARY && test->op == OP_EQUAL && test->children[0]->type->kind == TYPE_INTEGER &&
           ir_without_conversions(test->children[1])->kind == IR_INTEGER;
}

Value evaluate_if(Machine *machine, const IrNode *node, const Question *outer) {
    Question question = outer ? *outer : question_about(machine, node);
    question.test = node;
    // A check that allows several values is passed with each of them.
    if (outer && outer->insists && outer->preferred && machine_is_host(machine) && lists_values(node))
        question.insists = false;
    const Value condition = evaluate_test(machine, node->children[0], question);
    if (!machine->count) return condition;
    const Doubt before = machine->doubt;
    const uint64_t started = machine->memory->clock;
    const LaneSet entered = machine->active;
    if (node->traits & (TRAIT_WRITES | TRAIT_JUMPS) && machine_is_uniform(machine, &condition))
        machine_use(machine, node, condition, USE_AS_RESULT);
    const Split split = split_lanes(machine, machine_keep(machine, condition), &question);
    const Doubt inside = machine->doubt;
    const guint since = split.has_fork ? journal_open(machine) : 0;

    const Value yes = run_side(machine, node->children[1], &split, &split.yes, outer);
    LaneSet after = machine->active;
    const Doubt after_yes = machine->doubt;
    if (split.has_fork) journal_undo(machine, since, &split.forked);
    if (!(node->children[1]->traits & TRAIT_JUMPS)) machine->doubt = inside;
    const Value no = run_side(machine, node->children[2], &split, &split.no, outer);
    if (!lanes_any(&split.no)) machine->doubt = after_yes;
    lanes_unite(&after, &machine->active);
    if (split.has_fork) {
        if (!ir_always_leaves(node->children[1], TRAIT_JUMPS | TRAIT_TRAPS))
            journal_blend(machine, since, &split.forked,
                          value_at(&split.condition, lanes_first(&split.forked))->marks & MARK_DATA);
        note_maybe_jumps(machine, node->traits, since, &split.forked);
        journal_close(machine);
    }

    machine_activate(machine, &entered);
    if (node->assigns && has_influence(machine, &split)) influence_variables(machine, node, &split, started);
    const Value result = node->type->kind == TYPE_VOID ? (Value){.one.certainty = UNKNOWN}
                                                       : choose(machine, &split, yes, no, outer != NULL);
    restore_doubt(machine, node, &before);
    machine_activate(machine, &after);
    return result;
}

// Finds the lanes that start at each case, or at `default`.
static void dispatch(Machine *machine, const IrNode *node, Value subject, LaneSet *starts,
                     LaneSet *unmatched) {
    const IrNode *body = node->children[1];
    uint32_t fallback = body->count;
    for (uint32_t i = 0; i < body->count; i++) {
        const IrNode *label = body->children[i];
        if (label->kind == IR_CASE && !label->count) fallback = i;
        if (label->kind != IR_CASE || !label->count || !machine->count) continue;
        const Value number = evaluate(machine, label->children[0]);
        if (machine->world->compare) machine->world->compare(machine, label, &subject, &number);
        const Value matches = machine_binary(machine, OP_EQUAL, node->children[0]->type, subject, number);
        Question question = {.test = label, .branch = node, .has_preference = true, .preferred = true};
        if (machine->world->steer) machine->world->steer(machine, &question);
        const Split split = split_lanes(machine, matches, &question);
        starts[i] = split.yes;
        lanes_unite(&machine->frame->enclosing->maybe_broken.lanes, &split.forked);
        machine_activate(machine, &split.no);
    }
    *(fallback < body->count ? &starts[fallback] : unmatched) = machine->active;
}

void evaluate_switch(Machine *machine, const IrNode *node) {
    const IrNode *body = node->children[1];
    const Value subject = machine_keep(machine, evaluate(machine, node->children[0]));
    Frame *frame = machine->frame;
    const Doubt before = machine->doubt;
    Enclosing enclosing = {.outer = frame->enclosing, .node = node};
    frame->enclosing = &enclosing;
    g_autofree LaneSet *starts = g_new0(LaneSet, body->count + 1);
    dispatch(machine, node, subject, starts, &enclosing.broken);
    const LaneSet forked = enclosing.maybe_broken.lanes;
    if (lanes_any(&forked)) {
        const guint since = journal_open(machine);
        note_maybe_jumps(machine, node->traits | TRAIT_BREAKS, since, &forked);
        journal_close(machine);
    }
    machine_activate(machine, &(LaneSet){0});
    for (uint32_t i = 0; i < body->count; i++) {
        if (body->children[i]->kind == IR_CASE) {
            lanes_unite(&starts[i], &machine->active);
            machine_activate(machine, &starts[i]);
            // A lane that may have taken an earlier case mustn't build on what that case did.
            if (lanes_any(&forked)) journal_blend(machine, enclosing.maybe_broken.since, &forked, 0);
        }
        const guint mark = machine->scratch_used;
        evaluate_statement(machine, body->children[i]);
        machine->scratch_used = mark;
    }
    frame->enclosing = enclosing.outer;
    maybe_jump_land(machine, &enclosing.maybe_broken);
    lanes_unite(&enclosing.broken, &machine->active);
    machine_activate(machine, &enclosing.broken);
    restore_doubt(machine, node, &before);
}
