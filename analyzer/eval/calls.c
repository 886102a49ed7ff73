// Calls and their frames.
#include "analyzer/eval/machine.h"

#include "analyzer/ir/query.h"

enum { MAX_CALL_DEPTH = 48, MAX_RECURSION = 2 };

// A method that gives null for an empty object says nothing of whether this caller's object is ever empty.
static bool is_getter_of_nothing(const IrFunction *function, Scalar result) {
    return function->result->kind == TYPE_POINTER && scalar_is(result, 0) && result.marks & MARK_CHOSEN &&
           function->parameter_count == 1 && g_strcmp0(function->parameters[0]->name, "this") == 0;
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
    if (body) evaluate_statement(machine, body);
    // A `goto` that leads into a block, or back too often, isn't followed.
    if (frame.label && !machine->ending) {
        machine_stop(machine, REACH_LOST_JUMP);
        reach_note(machine->reach, body, REACH_LOST_JUMP);
    }
    for (uint32_t i = 0; i < function->slot_count; i++)
        if (slots[i]) memory_discard(machine->memory, slots[i]);
    maybe_jump_land(machine, &frame.maybe_returned);
    machine->frame = frame.caller;
    machine->doubt = doubt;
    machine_activate(machine, &entered);
    g_clear_pointer(&frame.cleanups, g_ptr_array_unref);
    if (!gives_value) return (Value){.one.certainty = UNKNOWN};
    Value result =
        machine_keep(machine, machine_read(machine, call, frame.result, scalar_exact(0), function->result));
    memory_discard(machine->memory, frame.result);
    if (machine_is_host(machine) && is_getter_of_nothing(function, result.one))
        result.one.marks |= MARK_GUESS;
    return result;
}

bool machine_can_enter(const Machine *machine, IrFunction *function) {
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
    if (node->kind == IR_INDIRECT && machine_is_uniform(machine, &operands[0])) {
        const Region *code = memory_region(machine->memory, machine_first(machine, operands[0]).region);
        function = code ? code->function : NULL;
    }
    if (!function || !machine_can_enter(machine, function))
        return machine->world->perform(machine, node, operands);
    // A lambda that is called through a pointer takes that for its `this`.
    const uint32_t first = node->kind == IR_INDIRECT && !ir_is_lambda(function->owner);
    return machine_call(machine, node, function, operands + first, node->count - first);
}
