#include "analyzer/device/execute/groups.h"

#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/group_collectives.h"

#include <string.h>

// A tile of a tile holds its parent's size above its own. A coalesced group is its mask, with a bit above
// that.
enum { PARENT_SHIFT = 12 };
static const int64_t COALESCED_BIT = (int64_t)1 << WARP_LANES;

typedef enum { KIND_UNKNOWN, KIND_GRID, KIND_BLOCK, KIND_TILE, KIND_COALESCED } GroupKind;

typedef struct {
    GroupKind kind;
    uint32_t size, parent_size; // Of a block or a tile.
} Group;

static bool is_tile_size(int64_t size) {
    return size > 0 && size <= MAX_BLOCK_THREADS && !(size & (size - 1));
}

static Group group_of(const Machine *machine, Value value) {
    const Scalar group = machine_first(machine, value);
    // Where the mask is unknown, the bit is the known part.
    if (group.number >> WARP_LANES == 1) return (Group){.kind = KIND_COALESCED};
    if (group.certainty != EXACT) return (Group){.kind = KIND_UNKNOWN};
    if (group.number == GROUP_IS_GRID) return (Group){.kind = KIND_GRID};
    if (group.number == GROUP_IS_BLOCK) return (Group){KIND_BLOCK, machine->width, machine->width};
    const int64_t size = group.number % (1 << PARENT_SHIFT);
    const int64_t parent = group.number / (1 << PARENT_SHIFT);
    if (!is_tile_size(size) || (parent && !is_tile_size(parent))) return (Group){.kind = KIND_UNKNOWN};
    return (Group){KIND_TILE, (uint32_t)size, parent ? (uint32_t)parent : machine->width};
}

static bool is_within_warp(Group group) {
    return group.kind == KIND_COALESCED || (group.kind == KIND_TILE && group.size <= WARP_LANES);
}

static WarpCall meet(Execution *execution, const IrNode *node, Value value) {
    const Group group = group_of(execution->machine, value);
    return warp_meet(execution, node,
                     group.kind == KIND_TILE ? segment_masks(execution->machine, group.size) : value);
}

static Value product_of(Machine *machine, const Scalar extents[3]) {
    const Value area =
        machine_binary(machine, OP_MULTIPLY, &IR_SIZE, value_uniform(extents[0]), value_uniform(extents[1]));
    return machine_binary(machine, OP_MULTIPLY, &IR_SIZE, area, value_uniform(extents[2]));
}

static Value rank_of_block(Execution *execution) {
    Machine *machine = execution->machine;
    Value rank = value_uniform(scalar_exact(0));
    for (int axis = 2; axis >= 0; axis--)
        rank = machine_binary(
            machine, OP_ADD, &IR_SIZE,
            machine_binary(machine, OP_MULTIPLY, &IR_SIZE, rank, value_uniform(execution->trial.grid[axis])),
            value_uniform(execution->trial.block_index[execution->block_number][axis]));
    return rank;
}

static Value rank_in_grid(Execution *execution) {
    Machine *machine = execution->machine;
    return machine_binary(machine, OP_ADD, &IR_SIZE,
                          machine_binary(machine, OP_MULTIPLY, &IR_SIZE, rank_of_block(execution),
                                         product_of(machine, execution->trial.block)),
                          lane_numbers(machine, 1, machine->width));
}

// Each member's rank, or with `counts_all` their number.
static Value count_members(Machine *machine, Value groups, bool counts_all) {
    const Value counts = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) {
        Scalar count = *value_at(&groups, lane);
        const uint32_t mask = (uint32_t)count.number;
        count.number = counts_all ? __builtin_popcount(mask) : (int)rank_in_mask(mask, lane);
        count.fingerprint = count.certainty == UNKNOWN
                                ? hash_mix(count.fingerprint, counts_all ? 0 : lane + 1)
                                : (uint64_t)count.number;
        counts.lanes[lane] = count;
    }
    return counts;
}

// This and its size are unknown if the group is.
static Value group_rank(Execution *execution, Value value) {
    Machine *machine = execution->machine;
    const Group group = group_of(machine, value);
    switch (group.kind) {
    case KIND_UNKNOWN: return machine_opaque(machine);
    case KIND_GRID: return rank_in_grid(execution);
    case KIND_COALESCED: return count_members(machine, value, false);
    default: return lane_numbers(machine, 1, group.size);
    }
}

static Value group_size(Execution *execution, Value value) {
    Machine *machine = execution->machine;
    const Group group = group_of(machine, value);
    switch (group.kind) {
    case KIND_UNKNOWN: return machine_opaque(machine);
    case KIND_GRID:
        return machine_binary(machine, OP_MULTIPLY, &IR_SIZE, product_of(machine, execution->trial.grid),
                              product_of(machine, execution->trial.block));
    case KIND_BLOCK: return product_of(machine, execution->trial.block);
    case KIND_TILE: return value_uniform(scalar_exact(group.size));
    default: return count_members(machine, value, true);
    }
}

static Value coalesced(Machine *machine, Value masks) {
    return machine_binary(machine, OP_ADD, &IR_LONG, masks, value_uniform(scalar_exact(COALESCED_BIT)));
}

// The members of `parent` that have the same label.
static Value split_by_label(Execution *execution, const IrNode *node, Value parent, Value labels) {
    if (!is_within_warp(group_of(execution->machine, parent))) return machine_opaque(execution->machine);
    const WarpCall call = meet(execution, node, parent);
    return coalesced(execution->machine, warp_vote(&call, VOTE_MATCH_ANY, labels));
}

static Value split_into_tiles(Execution *execution, const IrNode *node, Value parent, Value sizes) {
    Machine *machine = execution->machine;
    const Group group = group_of(machine, parent);
    const Scalar size = machine_first(machine, sizes);
    if (group.kind == KIND_COALESCED)
        return split_by_label(
            execution, node, parent,
            machine_binary(machine, OP_DIVIDE, &IR_UNSIGNED, group_rank(execution, parent), sizes));
    if (size.certainty != EXACT || !is_tile_size(size.number)) return machine_opaque(machine);
    return value_uniform(
        scalar_exact(size.number + (group.kind == KIND_TILE ? group.size << PARENT_SHIFT : 0)));
}

void synchronise_group(Execution *execution, const IrNode *node, Value value) {
    const Group group = group_of(execution->machine, value);
    if (group.kind == KIND_BLOCK) {
        pass_barrier(execution, node, BARRIER_WRITTEN);
    } else if (group.kind == KIND_UNKNOWN) {
        pass_unknown_sync(execution, node);
    } else if (group.kind == KIND_GRID) {
        pass_grid_barrier(execution, node);
    } else if (is_within_warp(group)) {
        const WarpCall call = meet(execution, node, value);
        warp_sync(&call);
    } else {
        sync_tiles(execution, node, group.size);
    }
}

// A tile of several warps goes through shared memory, and has a barrier of its own for that.
static Value collective(Execution *execution, const IrNode *node, Value value, const Value *operands) {
    Machine *machine = execution->machine;
    const Group group = group_of(machine, value);
    if (is_within_warp(group)) {
        const WarpCall call = meet(execution, node, value);
        return execute_group_collective(&call, group.size, operands);
    }
    synchronise_group(execution, node, value);
    const Value result = machine_opaque(machine);
    const CallModel *model = node->function->model;
    if (group.kind == KIND_TILE && result.lanes && model && model->group == GROUP_REDUCE) {
        const uint64_t salt = ++machine->memory->clock;
        FOR_EACH_LANE(machine, lane)
        result.lanes[lane] = scalar_unknown(hash_mix(salt, lane / group.size), MARK_DATA | MARK_OPAQUE);
    }
    return result;
}

Value execute_group_call(Execution *execution, const IrNode *node, const Value *operands) {
    Machine *machine = execution->machine;
    const GroupOperation operation = node->function->model->group;
    if (operation <= GROUP_THIS_GRID)
        return value_uniform(scalar_exact(operation == GROUP_THIS_BLOCK ? GROUP_IS_BLOCK : GROUP_IS_GRID));
    if (!node->count) return machine_opaque(machine);
    const Group group = group_of(machine, operands[0]);
    switch (operation) {
    case GROUP_PARTITION: return split_into_tiles(execution, node, operands[0], operands[node->count - 1]);
    case GROUP_RANK: return group_rank(execution, operands[0]);
    case GROUP_SIZE: return group_size(execution, operands[0]);
    case GROUP_META_RANK:
    case GROUP_META_SIZE: {
        if (group.kind != KIND_TILE) return machine_opaque(machine);
        const uint32_t tiles = (group.parent_size + group.size - 1) / group.size;
        return operation == GROUP_META_RANK ? lane_numbers(machine, group.size, tiles)
                                            : value_uniform(scalar_exact(tiles));
    }
    case GROUP_SYNC: synchronise_group(execution, node, operands[0]); return (Value){0};
    default: return collective(execution, node, operands[0], operands);
    }
}

bool execute_group_function(Execution *execution, const IrNode *node, const Value *operands, Value *result) {
    if (!g_str_has_prefix(node->function->name, "cooperative_groups::")) return false;
    Machine *machine = execution->machine;
    const char *name = group_function_name(node);
    const bool is_of_grid = strstr(node->function->name, "::grid_group::");
    if (g_str_equal(name, "coalesced_threads"))
        *result = coalesced(machine, active_masks(execution));
    else if (g_str_equal(name, "this_thread"))
        *result = value_uniform(scalar_exact(1));
    else if (is_of_grid && g_str_equal(name, "num_blocks"))
        *result = product_of(machine, execution->trial.grid);
    else if (is_of_grid && g_str_equal(name, "block_rank"))
        *result = rank_of_block(execution);
    else if (node->count == 2 &&
             (g_str_equal(name, "binary_partition") || g_str_equal(name, "labeled_partition")))
        *result = split_by_label(execution, node, operands[0], operands[1]);
    else if (node->count > 1 && g_str_has_prefix(name, "match_"))
        *result = collective(execution, node, group_operand(machine, node, operands, 0), operands);
    else
        return false;
    return true;
}
