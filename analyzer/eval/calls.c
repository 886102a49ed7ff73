// Frames, blocks and the jumps out of them.
#include "analyzer/eval/machine.h"

enum { MAX_CALL_DEPTH = 48, MAX_RECURSION = 2 };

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

void evaluate_block(Machine *machine, const IrNode *node) {
    Frame *frame = machine->frame;
    const guint first_cleanup = frame->cleanups ? frame->cleanups->len : 0;
    const LaneSet entered = machine->active;
    const guint mark = machine->scratch_used;
    for (uint32_t i = 0; i < node->count && (machine->count || frame->label); i++) {
        const IrNode *statement = node->children[i];
        if (statement->kind == IR_LABEL && statement->label == frame->label) {
            lanes_unite(&frame->at_label, &machine->active);
            machine_activate(machine, &frame->at_label);
            frame->at_label = (LaneSet){0};
            frame->label = NULL;
        }
        evaluate(machine, statement);
        machine->scratch_used = mark;
    }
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
    } else if (!machine->doubt.forked) {
        machine_stop(machine);
    }
    machine_activate(machine, &(LaneSet){0});
}

Value machine_call(Machine *machine, const IrNode *call, IrFunction *function, const Value *arguments,
                   uint32_t count) {
    const IrNode *body = ir_body(machine->program, function);
    g_autofree Region **slots = g_new0(Region *, function->slot_count + 1);
    Frame frame = {.caller = machine->frame, .function = function, .call = call, .slots = slots};
    const bool gives_value = function->result->kind != TYPE_VOID && !ir_is_aggregate(function->result);
    if (gives_value) frame.result = machine_own(machine, scalar_exact(function->result->size));
    function->was_entered = true;
    const LaneSet entered = machine->active;
    const Doubt doubt = machine->doubt;
    machine->frame = &frame;
    for (uint32_t i = 0; i < MIN(count, function->parameter_count); i++) {
        // With extra arguments, the address for the result still comes last.
        const bool is_result = i + 1 == function->parameter_count && ir_is_aggregate(function->result);
        machine_write(machine, NULL, machine_local(machine, function->parameters[i]), scalar_exact(0),
                      function->parameters[i]->type, arguments[is_result ? count - 1 : i]);
    }
    if (body) evaluate(machine, body);
    // A `goto` that leads backwards isn't followed.
    if (frame.label) machine_stop(machine);
    for (uint32_t i = 0; i < function->slot_count; i++)
        if (slots[i]) memory_discard(machine->memory, slots[i]);
    maybe_jump_land(machine, &frame.maybe_returned);
    machine->frame = frame.caller;
    machine->doubt = doubt;
    machine_activate(machine, &entered);
    g_clear_pointer(&frame.cleanups, g_ptr_array_unref);
    if (!gives_value) return (Value){.one.certainty = UNKNOWN};
    const Value result =
        machine_keep(machine, machine_read(machine, call, frame.result, scalar_exact(0), function->result));
    memory_discard(machine->memory, frame.result);
    return result;
}

static bool can_enter(const Machine *machine, IrFunction *function) {
    if (!function || function->is_kernel || (machine_is_host(machine) && function->is_device_body) ||
        !ir_body(machine->program, function))
        return false;
    int recursion = 0;
    int depth = 0;
    for (const Frame *frame = machine->frame; frame; frame = frame->caller, depth++)
        recursion += frame->function == function;
    return recursion < MAX_RECURSION && depth < MAX_CALL_DEPTH;
}

// An object's class is known if it is a variable, or came from `new`.
static IrFunction *dispatch(Machine *machine, IrFunction *method, const Value *object) {
    const Scalar address = machine_first(machine, *object);
    const Region *region = memory_region(machine->memory, address.region);
    if (!region || address.certainty != EXACT || address.number || !machine_is_uniform(machine, object))
        return NULL;
    const Provenance *provenance = &region->provenance;
    const IrType *type = provenance->variable ? provenance->variable->type : NULL;
    if (g_strcmp0(provenance->allocator, "new") == 0) type = provenance->element;
    return type ? machine->program->front_end->override(machine->program, type, method) : NULL;
}

Value evaluate_call(Machine *machine, const IrNode *node, const Value *operands) {
    IrFunction *function = node->kind == IR_CALL ? node->function : NULL;
    if (function && node->is_virtual) function = dispatch(machine, function, &operands[0]);
    const uint32_t first = node->kind == IR_INDIRECT;
    if (node->kind == IR_INDIRECT && machine_is_uniform(machine, &operands[0])) {
        const Region *code = memory_region(machine->memory, machine_first(machine, operands[0]).region);
        function = code ? code->function : NULL;
    }
    if (!can_enter(machine, function)) return machine->world->perform(machine, node, operands);
    return machine_call(machine, node, function, operands + first, node->count - first);
}
