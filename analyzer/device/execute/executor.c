#include "analyzer/device/execute/executor.h"

#include "analyzer/device/execute/accesses.h"
#include "analyzer/device/execute/calls.h"
#include "analyzer/device/execute/choices.h"
#include "analyzer/device/execute/flights.h"
#include "analyzer/device/execute/heap.h"
#include "analyzer/device/execute/ranges.h"
#include "analyzer/device/execute/skips.h"
#include "analyzer/eval/variables.h"

static Value invent(Machine *machine, G_GNUC_UNUSED const IrNode *node, const IrType *type,
                    const Region *region) {
    if (!region || !region->is_uniform) return machine_opaque(machine);
    if (type->kind != TYPE_POINTER)
        return value_uniform(scalar_unknown(hash_mix(++machine->memory->clock, 0),
                                            type->kind == TYPE_BOOL ? MARK_EQUALITY : 0));
    Scalar pointer = scalar_pointer(memory_allocate(machine->memory, SPACE_UNKNOWN, size_unknown())->id);
    pointer.marks = MARK_MAYBE_NULL;
    return value_uniform(pointer);
}

// A host variable in device code doesn't compile, and has its own rule.
static Region *global(Machine *machine, const IrVariable *variable) {
    return variable->storage == STORAGE_HOST ? memory_allocate(machine->memory, SPACE_UNKNOWN, size_unknown())
                                             : variable_region(machine->program, machine->memory, variable);
}

static void overrun(Machine *machine, const IrNode *node, const Value *address, uint32_t lane,
                    const IrType *type, bool writes) {
    OverrunEvent event = {lane, *value_at(address, lane), type, writes, lane == machine->ids[0]};
    for (uint32_t i = 1; event.in_every_lane && i < machine->count; i++)
        event.in_every_lane = machine_is_outside(machine, value_at(address, machine->ids[i]), type);
    execution_emit(machine->context, &(Event){EVENT_OVERRUN, node, .overrun = event});
}

static void suspicion_used(Machine *machine, const Suspicion *suspicion, const IrNode *use) {
    execution_emit(machine->context, &(Event){EVENT_USE, use, .suspicion = suspicion});
}

static void compare(Machine *machine, const IrNode *node, const Value *left, const Value *right) {
    const Execution *execution = machine->context;
    const bool is_operator = node->kind == IR_BINARY;
    if (execution->trial.samples && is_operator)
        samples_note_comparison(execution->trial.samples, machine, node, left, right, execution->log->len);
    if (is_operator && node->operand_type->kind != TYPE_INTEGER) return;
    const uint32_t lane = machine->ids[0];
    const bool is_uniform = !left->lanes && !right->lanes;
    execution_emit(execution,
                   &(Event){EVENT_COMPARISON, node,
                            .comparison = {value_at(left, lane), value_at(right, lane), is_uniform}});
}

static const World DEVICE_WORLD = {.side = ON_DEVICE,
                                   .decide = choose_side,
                                   .load = execute_load,
                                   .store = execute_store,
                                   .touch = touch_range,
                                   .overrun = overrun,
                                   .invent = invent,
                                   .global = global,
                                   .perform = execute_call,
                                   .skip_rounds = account_for_rounds,
                                   .suspicion_used = suspicion_used,
                                   .skip_branch = account_for_branch,
                                   .steer = steer_branch,
                                   .wanted_round = next_wanted_round,
                                   .compare = compare};

static uint32_t width_of(const Trial *trial) {
    return (uint32_t)(trial->block[0].number * trial->block[1].number * trial->block[2].number);
}

// Reads of a buffer that the kernel gets only as const can't race, and needn't be remembered.
static void mark_read_only(Execution *execution) {
    const LaunchFact *fact = execution->trial.fact;
    for (int writable = 0; writable <= 1; writable++) {
        for (uint32_t i = 0; i < fact->argument_count; i++) {
            const IrVariable *parameter = fact->arguments[i].parameter;
            const uint32_t region = fact->arguments[i].value.region;
            if (region && !parameter->object && parameter->type->kind == TYPE_POINTER &&
                parameter->type->element->is_const != writable)
                storage_area(&execution->storage, region)->is_read_only = !writable;
        }
    }
}

Execution *execution_new(const Trial *trial) {
    Execution *execution = g_new(Execution, 1);
    *execution = (Execution){.trial = *trial,
                             .effects = effects_new(trial->fact),
                             .log = g_array_set_size(g_array_new(false, true, sizeof(Instruction)), 1),
                             .touches = g_new(WordTouch, MAX_TOUCHES),
                             .epoch = 1,
                             .decisions = g_hash_table_new(NULL, NULL),
                             .way_to_continue = g_hash_table_new(NULL, NULL),
                             .comparisons = g_array_new(false, false, sizeof(Comparison)),
                             .met = g_hash_table_new(NULL, NULL)};
    storage_init(&execution->storage, trial->host, trial->fact->shared_bytes);
    mark_read_only(execution);
    const uint32_t width = width_of(trial);
    for (int axis = 0; axis < 3; axis++) {
        execution->block_sizes |= trial->block[axis].sizes;
        if (trial->block[axis].number > 1) execution->thread_index[axis] = g_new(Scalar, width);
    }
    for (uint32_t lane = 0; lane < width; lane++) {
        int64_t index[3];
        execution_thread_index(execution, lane, index);
        for (int axis = 0; axis < 3; axis++)
            if (execution->thread_index[axis])
                execution->thread_index[axis][lane] = scalar_exact(index[axis]);
    }
    return execution;
}

void execution_free(Execution *execution) {
    for (int axis = 0; axis < 3; axis++) g_free(execution->thread_index[axis]);
    effects_free(execution->effects);
    storage_clear(&execution->storage);
    g_array_unref(execution->log);
    g_free(execution->touches);
    g_hash_table_unref(execution->decisions);
    g_hash_table_unref(execution->way_to_continue);
    g_array_unref(execution->comparisons);
    g_hash_table_unref(execution->met);
    g_free(execution);
}

// A struct passed by value is the kernel's own copy.
static Scalar import_argument(Execution *execution, const IrVariable *parameter, Scalar argument) {
    if (!parameter->object) return execution_import(execution, argument);
    Machine *machine = execution->machine;
    Region *copy = machine_own(machine, parameter->object->size ? scalar_exact(parameter->object->size)
                                                                : size_unknown());
    copy->is_uniform = true;
    copy->provenance = (Provenance){.name = parameter->name, .variable = parameter};
    const Region *source = memory_region(machine->memory, argument.region);
    if (source && argument.certainty == EXACT)
        region_copy(machine->memory, copy, 0, source, argument.number, parameter->object->size);
    for (uint32_t i = 0; i < copy->cell_count; i++)
        copy->cells[i].value.one = execution_import(execution, copy->cells[i].value.one);
    return scalar_pointer(copy->id);
}

static void end_block(Execution *execution) {
    const Machine *machine = execution->machine;
    execution_emit(execution, &(Event){.kind = EVENT_BLOCK_END});
    publish_heap(execution);
    flights_end(execution);
    phases_end(execution);
    g_clear_pointer(&execution->peers, g_array_unref);
    execution->epoch++;
    execution->is_parted = false;
    g_hash_table_remove_all(execution->decisions);
    g_array_set_size(execution->comparisons, 0);
    execution->endings |= machine->ending;
    execution->is_finished |= machine->ending != REACH_EXHAUSTED;
    execution->steps += machine->steps;
}

static void run_block(Execution *execution) {
    const Trial *trial = &execution->trial;
    const Launch *launch = trial->launch;
    IrFunction *kernel = launch->kernel;
    Machine *machine = execution->machine = machine_new(&DEVICE_WORLD, execution, trial->program,
                                                        trial->host->memory, trial->reach, width_of(trial));
    execution->threads = machine->active;
    machine->step_limit =
        trial->fact->from_device ? trial->budgets->child_block_steps : trial->budgets->block_steps;
    machine->round_allowance = trial->budgets->loop_steps;
    const uint32_t count = trial->fact->argument_count;
    g_autofree Value *arguments = g_new(Value, count + 1);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = value_uniform(import_argument(execution, kernel->parameters[i], launch->arguments[i]));

    machine_call(machine, NULL, kernel, arguments, count);

    end_block(execution);
    for (uint32_t i = count; i-- > 0;) {
        if (kernel->parameters[i]->object)
            memory_discard(machine->memory, memory_region(machine->memory, arguments[i].one.region));
        if (launch->arguments[i].suspicion &&
            arguments[i].one.sizes & machine->multiplied_sizes & ~execution->block_sizes)
            execution->effects->scaled_argument = i + 1;
    }
    g_clear_pointer(&execution->machine, machine_free);
}

void execution_run(Execution *execution) {
    const Trial *trial = &execution->trial;
    if (trial->blocks != BLOCKS_SECOND) run_block(execution);
    execution->block_number = 1;
    const bool has_second = trial->blocks == BLOCKS_SECOND ||
                            (trial->blocks == BLOCKS_BOTH &&
                             (execution->wants_second_block || amounts_product(trial->fact->grid) > 1));
    execution->lacks_second_block = has_second && execution->steps >= trial->budgets->second_block_steps;
    if (has_second && !execution->lacks_second_block) run_block(execution);
    execution->effects->is_complete = !execution->endings;
}
