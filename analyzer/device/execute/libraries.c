#include "analyzer/device/execute/libraries.h"

#include "analyzer/device/execute/accesses.h"
#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/unseen.h"

#include <string.h>

// Every shape of tensor-core tile has at least this many rows, of at least this many bytes.
enum { TILE_ROWS = 8, TILE_ROW_BYTES = 8 };

static bool matches_any(const char *name, const char *const *patterns) {
    for (; *patterns; patterns++)
        if (g_pattern_match_simple(*patterns, name)) return true;
    return false;
}

// Lets some of the active lanes stand for all in an access.
static void touch_from(Execution *execution, const IrNode *node, const LaneSet *lanes, Value address,
                       int64_t bytes, bool writes) {
    Machine *machine = execution->machine;
    const LaneSet active = machine->active;
    if (!lanes_any(lanes) || !lanes_within(lanes, &active)) return;
    machine_activate(machine, lanes);
    execute_touch(machine, node, address, bytes, writes);
    machine_activate(machine, &active);
}

// A collective of CUB's may use all of the storage that it is constructed with. Some need none, and have a
// placeholder of one byte.
static void claim_storage(Execution *execution, const IrNode *node, Value storage) {
    Machine *machine = execution->machine;
    const IrType *type = node->children[1]->type;
    if (type->kind != TYPE_POINTER || type->element->size <= 1 ||
        !g_str_has_suffix(type->element->name, "TempStorage"))
        return;
    const Value end = machine_offset(machine, storage, type->element->size - 1);
    const uint32_t lane = machine->ids[machine->count - 1];
    const Scalar *last = value_at(&end, lane);
    const Region *region = memory_region(machine->memory, last->region);
    if (!region || region->space != SPACE_SHARED) return;
    LaneSet one = {0};
    lanes_add(&one, lane);
    if (area_excludes(storage_area(&execution->storage, region->id), last, 1))
        touch_from(execution, node, &one, end, 1, true);
}

// CUB's reductions and scans write their storage, meet at a barrier, and then read it; so its documentation
// asks for another barrier before the storage is used again.
static void cub_call(Execution *execution, const IrNode *node, const Value *operands) {
    Machine *machine = execution->machine;
    for (uint32_t i = 1; i < node->count; i++)
        if (node->children[i]->type->kind == TYPE_POINTER)
            escape_pointer(execution, operands[i],
                           node->children[i]->type->element->is_const ? UNSEEN_READ : UNSEEN_CODE);
    if (node->function->is_constructor) {
        if (node->count == 2) machine_store(machine, node, operands[0], &IR_ADDRESS, operands[1]);
        return;
    }
    const Value storage = machine_load(machine, node, operands[0], &IR_ADDRESS);
    const bool is_followed = machine->width > WARP_LANES && storage.one.region;
    LaneSet last = {0};
    lanes_add(&last, machine->width - 1);
    if (is_followed) touch_from(execution, node, &last, storage, 1, true);
    pass_barrier(execution, node, BARRIER_IMPLIED);
    if (is_followed) touch_from(execution, node, &(LaneSet){{1}}, storage, 1, false);
}

// load_matrix_sync(fragment, pointer, stride) and store_matrix_sync(pointer, fragment, stride): each warp's
// first lane touches the start of each row.
static void tile_call(Execution *execution, const IrNode *node, const Value *operands, bool writes) {
    Machine *machine = execution->machine;
    LaneSet leaders = {0};
    for (int warp = 0; warp < MAX_WARPS; warp++) leaders.warps[warp] = machine->active.warps[warp] & 1;
    const IrType *pointer = node->children[!writes]->type;
    if (pointer->kind != TYPE_POINTER) return;
    const Value stride = machine_binary(machine, OP_MULTIPLY, &IR_LONG, operands[2],
                                        value_uniform(scalar_exact(pointer->element->size)));
    Value row = operands[!writes];
    sync_warps(execution);
    for (int i = 0; i < TILE_ROWS && machine_first(machine, row).region; i += TILE_ROWS - 1) {
        touch_from(execution, node, &leaders, row, TILE_ROW_BYTES, writes);
        row = machine_binary(machine, OP_ADD, &IR_LONG, row,
                             machine_binary(machine, OP_MULTIPLY, &IR_LONG, stride,
                                            value_uniform(scalar_exact(TILE_ROWS - 1))));
    }
    sync_warps(execution);
}

// cuda::memcpy_async(to, from, bytes, ...) with no group is one thread's copy.
static bool copies_alone(Execution *execution, const IrNode *node, const Value *operands) {
    if (strcmp(node->function->name, "cuda::memcpy_async") != 0 || node->count < 4 ||
        node->children[0]->type->kind != TYPE_POINTER || node->children[1]->type->kind != TYPE_POINTER ||
        node->children[3]->type->kind != TYPE_POINTER)
        return false;
    Machine *machine = execution->machine;
    // cuda::aligned_size_t holds the count.
    const Scalar bytes = machine_first(machine, node->children[2]->type->kind == TYPE_POINTER
                                                    ? machine_load(machine, node, operands[2], &IR_SIZE)
                                                    : operands[2]);
    const Region *target = memory_region(machine->memory, machine_first(machine, operands[0]).region);
    if (!target || target->owner) return false;
    execute_touch(machine, node, operands[0], bytes.certainty == EXACT ? bytes.number : 1, true);
    if (bytes.certainty == EXACT) return true;
    escape_pointer(execution, operands[0], UNSEEN_CODE);
    note_unknown_code(execution, node, GAP_LIBRARY_CALL, node->function->name);
    return true;
}

static bool has_thread_scope(const IrNode *node) {
    bool found = strstr(node->function->result->name, "thread_scope_thread");
    for (uint32_t i = 0; i < node->count; i++) {
        const IrType *type = node->children[i]->type;
        found |= type->kind == TYPE_POINTER && strstr(type->element->name, "thread_scope_thread");
    }
    return found;
}

bool execute_library_call(Execution *execution, const IrNode *node, const Value *operands) {
    static const char *const WARP_WIDE[] = {
        "cub::Warp*", "__shfl*", "__any", "__all", "__ballot", "nvcuda::wmma::mma_sync", NULL};
    static const char *const BLOCK_WIDE[] = {"cub::*SYNC*",
                                             "cub::*Barrier*",
                                             "cooperative_groups::*",
                                             "cuda::*barrier*",
                                             "cuda::*pipeline*",
                                             "cuda::memcpy_async*",
                                             "cuda::ptx::*",
                                             "cuda::device::*",
                                             "cuda::*semaphore*",
                                             "cuda::*latch*",
                                             "__*bar*",
                                             "__pipeline*",
                                             NULL};
    const IrFunction *function = node->function;
    const char *name = function->name;
    if (function->is_constructor && node->count == 2 && g_str_has_prefix(name, "cub::"))
        claim_storage(execution, node, operands[1]);
    if (function->owner && node->count &&
        (g_str_has_prefix(name, "cub::BlockReduce::") || g_str_has_prefix(name, "cub::BlockScan::"))) {
        cub_call(execution, node, operands);
        return true;
    }
    if (copies_alone(execution, node, operands)) return true;
    // cuRAND's functions advance the state that they are given.
    for (uint32_t i = 0; g_str_has_prefix(name, "curand") && i < node->count; i++) {
        const IrType *type = node->children[i]->type;
        const Region *state =
            memory_region(execution->machine->memory, machine_first(execution->machine, operands[i]).region);
        if (type->kind == TYPE_POINTER && state && !state->owner &&
            g_str_has_prefix(type->element->name, "curandState"))
            machine_store(execution->machine, node, operands[i], &IR_UNSIGNED,
                          machine_opaque(execution->machine));
    }
    if (function->is_constructor || has_thread_scope(node)) return false;
    // A group's functions that give a result only ask about the group.
    const bool asks_group = g_str_has_prefix(name, "cooperative_groups::") &&
                            function->result->kind != TYPE_VOID && !strstr(name, "barrier");
    if (g_pattern_match_simple("nvcuda::wmma::*_matrix_sync", name) && node->count > 2) {
        tile_call(execution, node, operands, strstr(name, "store"));
        escape_operands(execution, node, operands);
        return true;
    }
    if (asks_group || matches_any(name, WARP_WIDE)) {
        sync_warps(execution);
    } else if (g_str_has_prefix(name, "cub::Block")) {
        pass_barrier(execution, node, BARRIER_POSSIBLE);
    } else if (matches_any(name, BLOCK_WIDE)) {
        pass_unknown_sync(execution, node);
    } else {
        return false;
    }
    if (escape_operands(execution, node, operands))
        note_unknown_code(execution, node, GAP_LIBRARY_CALL, name);
    return true;
}
