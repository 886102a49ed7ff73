#include "analyzer/device/launch.h"

static void read_extents(Machine *machine, const IrNode *node, Value address, Scalar extents[3]) {
    for (int64_t axis = 0; axis < 3; axis++)
        extents[axis] = machine_first(
            machine, machine_load(machine, node, machine_offset(machine, address, axis * IR_UNSIGNED.size),
                                  &IR_UNSIGNED));
}

// cudaLaunchKernel takes the address of each argument.
static Scalar unpack(Machine *machine, const IrNode *node, Value table, uint32_t position,
                     const IrVariable *parameter) {
    const Value address =
        machine_load(machine, node, machine_offset(machine, table, position * IR_ADDRESS.size), &IR_ADDRESS);
    return machine_first(machine,
                         parameter->object ? address : machine_load(machine, node, address, parameter->type));
}

bool launch_read(Machine *machine, const IrNode *node, const Value *operands, Launch *launch) {
    const Region *code =
        memory_region(machine->memory, machine_first(machine, operands[LAUNCH_KERNEL]).region);
    *launch = (Launch){.kernel = code && code->function && code->function->is_kernel ? code->function : NULL,
                       .place = machine_place(machine, node),
                       .is_repeated = machine_loop(machine) != NULL,
                       .shared_bytes = machine_first(machine, operands[LAUNCH_SHARED])};
    read_extents(machine, node->children[LAUNCH_GRID], operands[LAUNCH_GRID], launch->grid);
    read_extents(machine, node->children[LAUNCH_BLOCK], operands[LAUNCH_BLOCK], launch->block);
    if (!launch->kernel) return false;
    ir_body(machine->program, launch->kernel);
    // Another file may declare an extern "C" kernel with more parameters than it has.
    const uint32_t given = node->packed ? MAX_ARGUMENTS : MIN(node->count - LAUNCH_ARGUMENTS, MAX_ARGUMENTS);
    launch->argument_count = MIN(given, launch->kernel->parameter_count);
    for (uint32_t i = 0; i < launch->argument_count; i++)
        launch->arguments[i] =
            node->packed ? unpack(machine, node, operands[LAUNCH_ARGUMENTS], i, launch->kernel->parameters[i])
                         : machine_first(machine, operands[LAUNCH_ARGUMENTS + i]);
    return true;
}

// The run-time values that the launch depends on, and that a branch on the way to it has singled out.
static Assumptions conditions_of(Arena *arena, const HostView *host, const Launch *launch) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (int axis = 0; axis < 3; axis++) {
        symbols_in(host->symbols, launch->grid[axis], found);
        symbols_in(host->symbols, launch->block[axis], found);
    }
    symbols_in(host->symbols, launch->shared_bytes, found);
    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const Region *region = memory_region(host->memory, launch->arguments[i].region);
        symbols_in(host->symbols, launch->arguments[i], found);
        if (region) symbols_in(host->symbols, region->size, found);
    }
    return conditions_among(arena, found);
}

LaunchFact *launch_describe(Arena *arena, const HostView *host, const Launch *launch,
                            const KernelProfile *profile) {
    const uint32_t count = MIN(launch->argument_count, launch->kernel->parameter_count);
    Argument *arguments = ARENA_ARRAY(arena, Argument, count);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] =
            (Argument){launch->kernel->parameters[i], symbols_value(host->symbols, launch->arguments[i]),
                       buffer_of(host->symbols, memory_region(host->memory, launch->arguments[i].region))};
    LaunchFact *fact = ARENA_NEW(arena, LaunchFact);
    *fact = (LaunchFact){.kernel = launch->kernel,
                         .place = launch->place,
                         .shared_bytes = amount_of(symbols_value(host->symbols, launch->shared_bytes)),
                         .static_shared_bytes = profile->static_shared_bytes,
                         .reads_thread_index = profile->reads_thread_index,
                         .is_repeated = launch->is_repeated,
                         .arguments = arguments,
                         .argument_count = count};
    fact->is_as_written = true;
    fact->conditions = conditions_of(arena, host, launch);
    for (int axis = 0; axis < 3; axis++) {
        fact->is_as_written &= !launch->grid[axis].term && !launch->block[axis].term &&
                               !((launch->grid[axis].marks | launch->block[axis].marks) & MARK_GUESS);
        fact->grid[axis] = amount_of(symbols_value(host->symbols, launch->grid[axis]));
        fact->block[axis] = amount_of(symbols_value(host->symbols, launch->block[axis]));
    }
    return fact;
}

Effects *effects_new(const LaunchFact *fact) {
    Effects *effects = g_new(Effects, 1);
    *effects = (Effects){.fact = fact,
                         .footprints = g_array_new(false, false, sizeof(Footprint)),
                         .pointers = g_array_new(false, false, sizeof(StoredPointer)),
                         .products = g_array_new(false, false, sizeof(IndexProduct)),
                         .heap = g_ptr_array_new(),
                         .blocks = g_array_new(false, false, sizeof(uint32_t)),
                         .decisions = g_array_new(false, false, sizeof(Decision))};
    return effects;
}

void effects_free(Effects *effects) {
    if (!effects) return;
    g_array_unref(effects->footprints);
    g_array_unref(effects->pointers);
    g_ptr_array_unref(effects->heap);
    g_array_unref(effects->blocks);
    g_array_unref(effects->decisions);
    g_array_unref(effects->products);
    g_free(effects);
}
