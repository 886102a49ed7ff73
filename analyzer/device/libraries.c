// Library calls in which threads cooperate: CUB, the tensor cores, pipelines and barriers. Most are known
// only by the family that their name belongs to, and are taken to synchronise as widely as they might.
#include "analyzer/device/run.h"

#include <string.h>

// Every shape of tensor-core tile has at least this many rows, of at least this many bytes.
enum { TILE_ROWS = 8, TILE_ROW_BYTES = 8 };

static bool matches_any(const char *name, const char *const *patterns) {
    for (; *patterns; patterns++)
        if (g_pattern_match_simple(*patterns, name)) return true;
    return false;
}

// Lets some of the active lanes stand for all in an access.
static void touch_from(Run *run, const IrNode *node, const LaneSet *lanes, Value address, int64_t bytes,
                       bool writes) {
    Machine *machine = run->machine;
    const LaneSet active = machine->active;
    if (!lanes_any(lanes) || !lanes_within(lanes, &active)) return;
    machine_activate(machine, lanes);
    run_touch(machine, node, address, bytes, writes);
    machine_activate(machine, &active);
}

// CUB's reductions and scans write their storage, meet at a barrier, and then read it; so its documentation
// asks for another barrier before the storage is used again.
static void cub_call(Run *run, const IrNode *node, const Value *operands) {
    Machine *machine = run->machine;
    for (uint32_t i = 1; i < node->count; i++)
        if (node->children[i]->type->kind == TYPE_POINTER)
            run_escape(run, operands[i], !node->children[i]->type->element->is_const);
    if (node->function->is_constructor) {
        if (node->count == 2) machine_store(machine, node, operands[0], &IR_ADDRESS, operands[1]);
        return;
    }
    const Value storage = machine_load(machine, node, operands[0], &IR_ADDRESS);
    const bool is_followed = machine->width > WARP_LANES && storage.one.region;
    LaneSet last = {0};
    lanes_add(&last, machine->width - 1);
    if (is_followed) touch_from(run, node, &last, storage, 1, true);
    run_possible_barrier(run);
    if (is_followed) touch_from(run, node, &(LaneSet){{1}}, storage, 1, false);
}

// load_matrix_sync(fragment, pointer, stride) and store_matrix_sync(pointer, fragment, stride): each warp's
// first lane touches the start of each row.
static void tile_call(Run *run, const IrNode *node, const Value *operands, bool writes) {
    Machine *machine = run->machine;
    LaneSet leaders = {0};
    for (int warp = 0; warp < MAX_WARPS; warp++) leaders.warps[warp] = machine->active.warps[warp] & 1;
    const IrType *pointer = node->children[!writes]->type;
    if (pointer->kind != TYPE_POINTER) return;
    const Value stride = machine_binary(machine, OP_MULTIPLY, &IR_LONG, operands[2],
                                        value_uniform(scalar_exact(pointer->element->size)));
    Value row = operands[!writes];
    run_warp_sync(run);
    for (int i = 0; i < TILE_ROWS && machine_first(machine, row).region; i += TILE_ROWS - 1) {
        touch_from(run, node, &leaders, row, TILE_ROW_BYTES, writes);
        row = machine_binary(machine, OP_ADD, &IR_LONG, row,
                             machine_binary(machine, OP_MULTIPLY, &IR_LONG, stride,
                                            value_uniform(scalar_exact(TILE_ROWS - 1))));
    }
    run_warp_sync(run);
}

// cuda::memcpy_async(to, from, bytes, ...) with no group is one thread's copy.
static bool copies_alone(Run *run, const IrNode *node, const Value *operands) {
    if (strcmp(node->function->name, "cuda::memcpy_async") != 0 || node->count < 4 ||
        node->children[0]->type->kind != TYPE_POINTER || node->children[1]->type->kind != TYPE_POINTER ||
        node->children[3]->type->kind != TYPE_POINTER)
        return false;
    Machine *machine = run->machine;
    // cuda::aligned_size_t holds the count.
    const Scalar bytes = machine_first(machine, node->children[2]->type->kind == TYPE_POINTER
                                                    ? machine_load(machine, node, operands[2], &IR_SIZE)
                                                    : operands[2]);
    const Region *target = memory_region(machine->memory, machine_first(machine, operands[0]).region);
    if (!target || target->owner) return false;
    run_touch(machine, node, operands[0], bytes.certainty == EXACT ? bytes.number : 1, true);
    if (bytes.certainty != EXACT) run_escape(run, operands[0], true);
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

bool run_library_call(Run *run, const IrNode *node, const Value *operands) {
    static const char *const WARP_WIDE[] = {
        "cub::Warp*", "__shfl*", "__any", "__all", "__ballot", "nvcuda::wmma::mma_sync", NULL};
    static const char *const BLOCK_WIDE[] = {"cub::Block*",         "cub::*SYNC*",
                                             "cub::*Barrier*",      "cooperative_groups::*",
                                             "cuda::*barrier*",     "cuda::*pipeline*",
                                             "cuda::memcpy_async*", "cuda::ptx::*",
                                             "cuda::device::*",     "cuda::*semaphore*",
                                             "cuda::*latch*",       "__*bar*",
                                             "__pipeline*",         NULL};
    const IrFunction *function = node->function;
    const char *name = function->name;
    if (function->owner && node->count &&
        (g_str_has_prefix(name, "cub::BlockReduce::") || g_str_has_prefix(name, "cub::BlockScan::"))) {
        cub_call(run, node, operands);
        return true;
    }
    if (copies_alone(run, node, operands)) return true;
    // cuRAND's functions advance the state that they are given.
    for (uint32_t i = 0; g_str_has_prefix(name, "curand") && i < node->count; i++) {
        const IrType *type = node->children[i]->type;
        const Region *state =
            memory_region(run->host->memory, machine_first(run->machine, operands[i]).region);
        if (type->kind == TYPE_POINTER && state && !state->owner &&
            g_str_has_prefix(type->element->name, "curandState"))
            machine_store(run->machine, node, operands[i], &IR_UNSIGNED, machine_opaque(run->machine));
    }
    if (function->is_constructor || has_thread_scope(node)) return false;
    // A group's functions that give a result only ask about the group.
    const bool asks_group = g_str_has_prefix(name, "cooperative_groups::") &&
                            function->result->kind != TYPE_VOID && !strstr(name, "barrier");
    if (g_pattern_match_simple("nvcuda::wmma::*_matrix_sync", name) && node->count > 2) {
        tile_call(run, node, operands, strstr(name, "store"));
    } else if (asks_group || matches_any(name, WARP_WIDE)) {
        run_warp_sync(run);
    } else if (matches_any(name, BLOCK_WIDE)) {
        run_possible_barrier(run);
        run->has_protocol |= !g_str_has_prefix(name, "cub::Block");
    } else {
        return false;
    }
    escape_operands(run, node, operands);
    return true;
}
