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
    if (copies_alone(execution, node, operands)) return true;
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
