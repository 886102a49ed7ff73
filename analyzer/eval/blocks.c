// Blocks, and the jumps out of them and within them.
#include "analyzer/eval/machine.h"

// As for loops: a jump back that a guess keeps going is followed once.
enum { MAX_JUMPS_BACK = 64, MAX_GUESSED_JUMPS_BACK = 1 };

static void run_cleanups(Machine *machine, guint first, const LaneSet *entered) {
    Frame *frame = machine->frame;
    if (!frame->cleanups || frame->cleanups->len <= first) return;
    const LaneSet active = machine->active;
    machine_activate(machine, entered);
    while (frame->cleanups->len > first) {
        const IrNode *declaration = g_ptr_array_steal_index(frame->cleanups, frame->cleanups->len - 1);
        if (declaration) evaluate(machine, declaration->children[0]);
    }
    machine_activate(machine, &active);
}

static void run_statements(Machine *machine, const IrNode *block, uint32_t first, uint32_t end);

// Lanes that a `goto` sends back run up to `end` again, while the others wait there.
static void follow_jumps_back(Machine *machine, const IrNode *block, uint32_t end, int64_t guesses) {
    Frame *frame = machine->frame;
    LaneSet waiting = {0};
    for (int jumps = 0; frame->label && !machine->ending; jumps++) {
        uint32_t target = 0;
        while (target < end &&
               (block->children[target]->kind != IR_LABEL || block->children[target]->label != frame->label))
            target++;
        if (target == end) break;
        lanes_unite(&waiting, &machine->active);
        if (jumps >= (machine->guesses == guesses ? MAX_JUMPS_BACK : MAX_GUESSED_JUMPS_BACK)) {
            // A lane that only may have jumped goes on with the others.
            if (!lanes_within(&frame->at_label, &waiting)) machine_stop(machine, REACH_LOST_JUMP);
            frame->at_label = (LaneSet){0};
            frame->label = NULL;
            break;
        }
        machine_activate(machine, &(LaneSet){0});
        run_statements(machine, block, target, end);
    }
    lanes_unite(&waiting, &machine->active);
    machine_activate(machine, &waiting);
}

// Leaves a jump back from the last of the statements to the caller.
static void run_statements(Machine *machine, const IrNode *block, uint32_t first, uint32_t end) {
    Frame *frame = machine->frame;
    const guint mark = machine->scratch_used;
    for (uint32_t i = first; i < end && (machine->count || frame->label); i++) {
        const IrNode *statement = block->children[i];
        if (statement->kind == IR_LABEL && statement->label == frame->label) {
            lanes_unite(&frame->at_label, &machine->active);
            machine_activate(machine, &frame->at_label);
            frame->at_label = (LaneSet){0};
            frame->label = NULL;
        }
        const int64_t guesses = machine->guesses;
        const bool was_jumping = frame->label;
        evaluate_statement(machine, statement);
        machine->scratch_used = mark;
        if (!frame->label || was_jumping || i + 1 == end) continue;
        follow_jumps_back(machine, block, i + 1, guesses);
        if (machine->ending) reach_note(machine->reach, statement, machine->ending);
    }
}

void evaluate_block(Machine *machine, const IrNode *node) {
    Frame *frame = machine->frame;
    const guint first_cleanup = frame->cleanups ? frame->cleanups->len : 0;
    const LaneSet entered = machine->active;
    const int64_t guesses = machine->guesses;
    run_statements(machine, node, 0, node->count);
    if (frame->label) follow_jumps_back(machine, node, node->count, guesses);
    run_cleanups(machine, first_cleanup, &entered);
}

void evaluate_jump(Machine *machine, const IrNode *node) {
    Frame *frame = machine->frame;
    Enclosing *target = frame->enclosing;
    while (node->kind == IR_CONTINUE && target && target->node->kind == IR_SWITCH) target = target->outer;
    if (node->kind == IR_RETURN) {
        const Value value = node->count ? evaluate(machine, node->children[0]) : (Value){0};
        if (frame->result && node->count)
            machine_write(machine, NULL, frame->result, scalar_exact(0), frame->function->result, value);
        lanes_unite(&frame->returned, &machine->active);
    } else if (node->kind == IR_GOTO && (!frame->label || frame->label == node->label)) {
        frame->label = node->label;
        lanes_unite(&frame->at_label, &machine->active);
    } else if ((node->kind == IR_BREAK || node->kind == IR_CONTINUE) && target) {
        lanes_unite(node->kind == IR_BREAK ? &target->broken : &target->continued, &machine->active);
    } else if (node->kind != IR_TRAP || !machine->doubt.forked) {
        machine_stop(machine, node->kind == IR_TRAP ? REACH_TRAPPED : REACH_LOST_JUMP);
    }
    machine_activate(machine, &(LaneSet){0});
}
