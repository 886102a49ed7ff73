#include "analyzer/device/launch.h"

#include <string.h>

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

// Only what is stored counts, since a load of anything else would invent a value.
static Scalar stored_at(const Machine *machine, Scalar address, int64_t offset, const IrType *type) {
    const Region *region = memory_region(machine->memory, address.region);
    const Cell *cell = region && address.certainty == EXACT
                           ? region_find(region, address.number + offset, (uint32_t)type->size)
                           : NULL;
    return cell ? machine_first(machine, cell->value) : size_unknown();
}

// The layouts are those of cudaLaunchConfig_t, which starts with the grid, and of cudaLaunchAttribute.
static void read_cluster(const Machine *machine, const IrNode *grid, Scalar config, int64_t cluster[3]) {
    enum {
        ATTRIBUTES = 40,
        COUNT = 48,
        ATTRIBUTE_BYTES = 72,
        VALUE = 8,
        CLUSTER_DIMENSION = 4,
        MAX_ATTRIBUTES = 16
    };
    if (grid->type->kind != TYPE_POINTER || !strstr(grid->type->element->name, "cudaLaunchConfig")) return;
    const Scalar attributes = stored_at(machine, config, ATTRIBUTES, &IR_ADDRESS);
    const Scalar count = stored_at(machine, config, COUNT, &IR_UNSIGNED);
    for (int64_t i = 0; count.certainty == EXACT && i < MIN(count.number, MAX_ATTRIBUTES); i++) {
        if (!scalar_is(stored_at(machine, attributes, i * ATTRIBUTE_BYTES, &IR_INT), CLUSTER_DIMENSION))
            continue;
        for (int64_t axis = 0; axis < 3; axis++) {
            const Scalar extent = stored_at(
                machine, attributes, i * ATTRIBUTE_BYTES + VALUE + axis * IR_UNSIGNED.size, &IR_UNSIGNED);
            cluster[axis] = extent.certainty == EXACT && !(extent.marks & MARK_GUESS) ? extent.number : 0;
        }
    }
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
    read_cluster(machine, node->children[LAUNCH_GRID], machine_first(machine, operands[LAUNCH_GRID]),
                 launch->cluster);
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
    const int64_t *cluster = launch->kernel->cluster[0] ? launch->kernel->cluster : launch->cluster;
    for (int axis = 0; axis < 3 && cluster[0] > 0 && cluster[1] > 0 && cluster[2] > 0; axis++)
        fact->cluster[axis] = MIN(cluster[axis], MAX_GRID_YZ);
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
