#include "analyzer/device/execute/groups.h"

#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/warps.h"

#include <string.h>

static Value product_of(Machine *machine, const Scalar extents[3]) {
    const Value area =
        machine_binary(machine, OP_MULTIPLY, &IR_SIZE, value_uniform(extents[0]), value_uniform(extents[1]));
    return machine_binary(machine, OP_MULTIPLY, &IR_SIZE, area, value_uniform(extents[2]));
}

static Value rank_in_grid(Execution *execution) {
    Machine *machine = execution->machine;
    Value rank = value_uniform(scalar_exact(0));
    for (int axis = 2; axis >= 0; axis--)
        rank = machine_binary(
            machine, OP_ADD, &IR_SIZE,
            machine_binary(machine, OP_MULTIPLY, &IR_SIZE, rank, value_uniform(execution->trial.grid[axis])),
            value_uniform(execution->trial.block_index[execution->block_number][axis]));
    return machine_binary(
        machine, OP_ADD, &IR_SIZE,
        machine_binary(machine, OP_MULTIPLY, &IR_SIZE, rank, product_of(machine, execution->trial.block)),
        lane_numbers(machine, 1, machine->width));
}

// Of the groups that a warp's active lanes may form, that of them all has the fewest leaders.
static Value rank_among_active(Machine *machine) {
    const Value rank = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) {
        const uint32_t below = machine->active.warps[lane / WARP_LANES] & ((1U << lane % WARP_LANES) - 1);
        rank.lanes[lane] = scalar_exact(__builtin_popcount(below));
    }
    return rank;
}

static bool is_coalesced(const IrType *type) {
    return strstr((type->kind == TYPE_POINTER ? type->element : type)->name, "coalesced_group");
}

static void synchronise_group(Execution *execution, const IrNode *node, Scalar group) {
    if (scalar_is(group, GROUP_IS_BLOCK)) {
        pass_barrier(execution, node, BARRIER_WRITTEN);
    } else if (group.certainty != EXACT) {
        pass_unknown_sync(execution, node);
    } else if (group.number == GROUP_IS_GRID) {
        pass_fence(execution, node, (FenceEvent){.acquires = true, .releases = true, .spans_grid = true});
        pass_barrier(execution, node, BARRIER_IMPLIED);
    } else if (group.number <= WARP_LANES) {
        sync_warps(execution);
    } else {
        pass_barrier(execution, node,
                     group.number >= execution->machine->width ? BARRIER_IMPLIED : BARRIER_POSSIBLE);
    }
}

Value execute_group_call(Execution *execution, const IrNode *node, const Value *operands) {
    Machine *machine = execution->machine;
    const GroupOperation operation = node->function->model->group;
    if (operation <= GROUP_THIS_GRID)
        return value_uniform(scalar_exact(operation == GROUP_THIS_BLOCK ? GROUP_IS_BLOCK : GROUP_IS_GRID));
    if (!node->count) return machine_opaque(machine);
    if (operation == GROUP_PARTITION) return operands[node->count - 1];
    const Scalar group = machine_first(machine, operands[0]);
    if (operation >= GROUP_SYNC) synchronise_group(execution, node, group);
    if (operation == GROUP_RANK && execution->trial.samples && is_coalesced(node->children[0]->type))
        return rank_among_active(machine);
    if (group.certainty != EXACT || group.number < GROUP_IS_GRID || group.number > MAX_BLOCK_THREADS)
        return machine_opaque(machine);
    const bool is_grid = group.number == GROUP_IS_GRID;
    const uint32_t size = group.number > 0 ? (uint32_t)group.number : machine->width;
    switch (operation) {
    case GROUP_RANK: return is_grid ? rank_in_grid(execution) : lane_numbers(machine, 1, size);
    case GROUP_SIZE:
        if (group.number > 0) return value_uniform(group);
        return is_grid ? machine_binary(machine, OP_MULTIPLY, &IR_SIZE,
                                        product_of(machine, execution->trial.grid),
                                        product_of(machine, execution->trial.block))
                       : product_of(machine, execution->trial.block);
    // A tile within a tile counts from its parent, which isn't followed.
    case GROUP_META_RANK:
        return size >= WARP_LANES ? lane_numbers(machine, size, machine->width) : machine_opaque(machine);
    case GROUP_META_SIZE:
        return size >= WARP_LANES ? value_uniform(scalar_exact((machine->width + size - 1) / size))
                                  : machine_opaque(machine);
    case GROUP_REDUCE:
        return node->count > 1 ? combine_lanes(machine, operands[1], size) : machine_opaque(machine);
    default: return machine_opaque(machine);
    }
}
