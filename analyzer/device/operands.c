// Reads the operands of IR_LAUNCH, on the host or the device.
#include "analyzer/device/device.h"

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
    launch->argument_count =
        MIN(node->packed ? launch->kernel->parameter_count : node->count - LAUNCH_ARGUMENTS, MAX_ARGUMENTS);
    for (uint32_t i = 0; i < launch->argument_count; i++)
        launch->arguments[i] =
            node->packed ? unpack(machine, node, operands[LAUNCH_ARGUMENTS], i, launch->kernel->parameters[i])
                         : machine_first(machine, operands[LAUNCH_ARGUMENTS + i]);
    return true;
}
