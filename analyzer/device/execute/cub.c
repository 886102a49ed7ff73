#include "analyzer/device/execute/cub.h"

#include "analyzer/cuda/cub.h"
#include "analyzer/device/execute/accesses.h"
#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/unseen.h"
#include "analyzer/device/execute/warps.h"

#include <string.h>

// A collective's object is taken to hold the address of its storage, and then the size if there is room.
enum { SIZE_OFFSET = 8, WORD_BYTES = 4 };

typedef struct {
    Execution *execution;
    Machine *machine;
    const IrNode *node;
    const Value *operands; // The first is the object.
    CubCollective cub;
    uint16_t ranks[MAX_BLOCK_THREADS]; // Of each active lane, as CUB counts.
    uint32_t span;                     // One more than the highest.
    const Value *valid_items;          // NULL if all are.
} Call;

static const IrType *pointee_at(const IrNode *node, uint32_t position) {
    const IrType *type = position < node->count ? node->children[position]->type : &IR_VOID;
    return type->kind == TYPE_POINTER ? type->element : &IR_VOID;
}

static const IrType *item_of(const IrType *type) {
    return type->kind == TYPE_ARRAY ? type->element : type;
}

// Narrows the active lanes to some of them. False if that leaves none.
static bool keep_lanes(Machine *machine, const LaneSet *lanes) {
    machine_activate(machine, lanes);
    return machine->count;
}

// It may use all of its storage, so the end must exist. Some need none, and have a placeholder of one byte.
static void claim_storage(Execution *execution, const IrNode *node, Value storage, int64_t bytes) {
    Machine *machine = execution->machine;
    const Value end = machine_offset(machine, storage, bytes - 1);
    const uint32_t lane = machine->ids[machine->count - 1];
    const Region *region = memory_region(machine->memory, value_at(&end, lane)->region);
    if (bytes <= 1 || !region || region->space != SPACE_SHARED ||
        !area_excludes(storage_area(&execution->storage, region->id), value_at(&end, lane), 1))
        return;
    const LaneSet active = machine->active;
    LaneSet one = {0};
    lanes_add(&one, lane);
    machine_activate(machine, &one);
    execute_touch(machine, node, end, 1, true);
    machine_activate(machine, &active);
}

static void construct(Machine *machine, const IrNode *node, const Value *operands) {
    if (node->function->owner->size < SIZE_OFFSET + IR_INT.size) return;
    if (node->count == 2) machine_store(machine, node, operands[0], &IR_ADDRESS, operands[1]);
    machine_store(machine, node, machine_offset(machine, operands[0], SIZE_OFFSET), &IR_INT,
                  value_uniform(scalar_exact(pointee_at(node, 1)->size)));
}

static void rank_lanes(Call *call) {
    const int64_t *shape = call->cub.shape;
    FOR_EACH_LANE(call->machine, lane) {
        int64_t index[3];
        execution_thread_index(call->execution, lane, index);
        const int64_t rank = index[0] + (shape[1] > 1 ? index[1] * shape[0] : 0) +
                             (shape[2] > 1 ? index[2] * shape[0] * shape[1] : 0);
        call->ranks[lane] = (uint16_t)(call->cub.is_warp_wide ? lane % WARP_LANES % call->cub.threads
                                                              : MIN(rank, MAX_BLOCK_THREADS));
        call->span = MAX(call->span, call->ranks[lane] + 1U);
    }
}

static Value logical_warp_masks(const Call *call) {
    const uint32_t threads = MIN(call->cub.threads, WARP_LANES);
    return is_shuffle_width(threads) ? segment_masks(call->machine, threads)
                                     : value_uniform(scalar_exact((1U << threads) - 1));
}

// The storage, as one word for each of its first threads, and a last one that is for a single value.
typedef struct {
    Value address;
    int64_t bytes, stride;
    uint32_t slots;
} Slots;

typedef enum { EVERY_SLOT, FIRST_SLOT, LAST_WORD } SlotChoice;

// CUB's documentation lets any thread use any part. So each slot is written by one thread and read by
// another, and neither is the one that would own it if the storage were shared with an array. -1 if the lane
// has none.
static int64_t offset_for(const Call *call, const Slots *slots, SlotChoice choice, uint32_t rank,
                          bool writes) {
    if (choice == LAST_WORD) return rank == (writes ? 0 : call->span - 1) ? slots->bytes - WORD_BYTES : -1;
    if (choice == FIRST_SLOT) return rank ? -1 : 0;
    const uint32_t first = call->cub.exchange == CUB_EACH_WARP ? rank / WARP_LANES * WARP_LANES : 0;
    const uint32_t count =
        call->cub.exchange == CUB_EACH_WARP ? MIN(call->span - first, WARP_LANES) : call->span;
    const uint32_t slot = first + (writes ? count - 1 - (rank - first) : (rank - first + count - 1) % count);
    return slot < slots->slots ? slot * slots->stride : -1;
}

static void touch_slots(const Call *call, const Slots *slots, SlotChoice choice, bool writes) {
    Machine *machine = call->machine;
    if (!slots->slots) return;
    const LaneSet active = machine->active;
    const Value offsets = machine_temporary(machine);
    const Value values = machine_temporary(machine);
    const uint64_t salt = ++machine->memory->clock;
    LaneSet users = {0};
    FOR_EACH_LANE(machine, lane) {
        offsets.lanes[lane] = scalar_exact(offset_for(call, slots, choice, call->ranks[lane], writes));
        scalar_make_unknown(&values.lanes[lane], hash_mix(salt, lane), MARK_DATA);
        if (offsets.lanes[lane].number >= 0) lanes_add(&users, lane);
    }
    if (keep_lanes(machine, &users)) {
        const Value address = machine_binary(machine, OP_ADD, &IR_LONG, slots->address, offsets);
        if (writes)
            machine_store(machine, call->node, address, &IR_INT, values);
        else
            execute_touch(machine, call->node, address,
                          choice == FIRST_SLOT ? MIN(slots->bytes, MAX_FOLLOWED_BYTES) : WORD_BYTES, false);
    }
    machine_activate(machine, &active);
}

// A scan's callback comes last, by reference, and is no item.
static bool has_callback(const Call *call) {
    const IrType *last = pointee_at(call->node, call->node->count - 1);
    return call->cub.role == CUB_SCAN && call->node->count > 3 && !last->is_const &&
           g_str_has_suffix(call->node->children[call->node->count - 1]->type->name, "&") &&
           !g_str_equal(last->name, item_of(pointee_at(call->node, 2))->name);
}

static bool gives_total(const Call *call, uint32_t position) {
    const IrType *type = pointee_at(call->node, position);
    return call->cub.role == CUB_SCAN && position > 2 && !type->is_const &&
           g_str_has_suffix(call->node->children[position]->type->name, "&") &&
           g_str_equal(type->name, item_of(pointee_at(call->node, 2))->name) &&
           strstr(call->node->function->name, "clusive");
}

// How many threads' values a result that is given out depends on.
static uint32_t threads_needed(const Call *call) {
    const CubCollective *cub = &call->cub;
    if (cub->exchange != CUB_ALL) return 0;
    if (cub->role == CUB_SCAN)
        return has_callback(call) || gives_total(call, call->node->count - 1) ? cub->threads : 0;
    if (cub->role != CUB_REDUCE || !call->valid_items) return cub->threads;
    const Scalar valid = machine_first(call->machine, *call->valid_items);
    return valid.certainty == EXACT ? (uint32_t)CLAMP(valid.number, 0, cub->threads) : 0;
}

// It has no slots if the storage isn't used, or can't be followed.
static Slots find_storage(const Call *call) {
    Machine *machine = call->machine;
    const IrNode *node = call->node;
    const bool is_by_shuffles = call->cub.role <= CUB_SCAN && call->cub.threads <= WARP_LANES;
    if (is_by_shuffles || node->function->owner->size < SIZE_OFFSET + IR_INT.size) return (Slots){0};
    const Scalar bytes = machine_first(
        machine,
        machine_load(machine, node, machine_offset(machine, call->operands[0], SIZE_OFFSET), &IR_INT));
    if (bytes.certainty != EXACT || bytes.number < 2 * WORD_BYTES) return (Slots){0};
    Slots slots = {machine_keep(machine, machine_load(machine, node, call->operands[0], &IR_ADDRESS)),
                   bytes.number / WORD_BYTES * WORD_BYTES, 0, 0};
    const Scalar start = machine_first(machine, slots.address);
    const Region *region = memory_region(machine->memory, start.region);
    if (!region) return (Slots){0};
    const CollectiveEvent event = {.storage = region,
                                   .bytes = bytes.number,
                                   .ranks = call->ranks,
                                   .threads = call->cub.threads,
                                   .needed = threads_needed(call)};
    execution_emit(call->execution, &(Event){EVENT_COLLECTIVE, node, .collective = event});
    if (region->owner || call->span > call->cub.threads ||
        (call->cub.role <= CUB_SCAN && call->span <= WARP_LANES))
        return (Slots){0};
    const int64_t words = slots.bytes / WORD_BYTES - 1;
    slots.slots = (uint32_t)MIN(words, call->cub.threads);
    slots.stride = words / slots.slots * WORD_BYTES;
    return slots;
}

// The threads write the storage, meet, and read it; which is why it needs a barrier before it is used again.
static void exchange(const Call *call) {
    const CubCollective *cub = &call->cub;
    Execution *execution = call->execution;
    if (cub->exchange == CUB_NOBODY) return;
    const Slots slots = find_storage(call);
    touch_slots(call, &slots, EVERY_SLOT, true);
    if (cub->exchange == CUB_EACH_WARP) {
        const WarpCall meeting = warp_meet(execution, call->node, logical_warp_masks(call));
        warp_sync(&meeting);
    } else {
        pass_barrier(execution, call->node,
                     cub->is_raking && cub->threads <= WARP_LANES ? BARRIER_IMPLIED : BARRIER_WRITTEN);
    }
    touch_slots(call, &slots, cub->role == CUB_REDUCE ? FIRST_SLOT : EVERY_SLOT, false);
    // These two then pass one value on through a second barrier, and code relies on that.
    if (cub->is_warp_wide ||
        !(cub->role == CUB_STORE ? call->valid_items != NULL : has_callback(call) && !cub->is_raking))
        return;
    touch_slots(call, &slots, LAST_WORD, true);
    pass_barrier(execution, call->node, BARRIER_WRITTEN);
    touch_slots(call, &slots, LAST_WORD, false);
}

static int64_t index_of_item(const Call *call, uint32_t rank, int64_t item, int64_t items) {
    const int64_t stripe = MIN(call->cub.threads, WARP_LANES);
    switch (call->cub.arrangement) {
    case CUB_BLOCKED: return rank * items + item;
    case CUB_STRIPED: return item * call->cub.threads + rank;
    default: return (rank / stripe * items + item) * stripe + rank % stripe;
    }
}

static void move_item(const Call *call, int64_t item, int64_t items) {
    Machine *machine = call->machine;
    const IrNode *node = call->node;
    const IrType *element = pointee_at(node, 1);
    const IrType *type = item_of(pointee_at(node, 2));
    const Value index = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane)
    index.lanes[lane] = scalar_exact(index_of_item(call, call->ranks[lane], item, items));
    if (call->valid_items) {
        const Question question = {.test = node, .branch = node, .has_preference = true, .preferred = true};
        const Split split = split_lanes(
            machine, machine_binary(machine, OP_LESS, &IR_INT, index, *call->valid_items), &question);
        if (!keep_lanes(machine, &split.yes)) return;
    }
    const Value address = machine_binary(
        machine, OP_ADD, &IR_LONG, call->operands[1],
        machine_binary(machine, OP_MULTIPLY, &IR_LONG, index, value_uniform(scalar_exact(element->size))));
    const Value own = machine_offset(machine, call->operands[2], item * type->size);
    const bool stores = call->cub.role == CUB_STORE;
    if (g_str_equal(element->name, type->name))
        machine_copy(machine, node, stores ? address : own, stores ? own : address, type);
    else
        execute_touch(machine, node, address, element->size, stores);
}

// Load(from, items, valid, default) and Store(to, items, valid).
static void move_tile(const Call *call) {
    Machine *machine = call->machine;
    const IrNode *node = call->node;
    const IrType *element = pointee_at(node, 1);
    const IrType *array = pointee_at(node, 2);
    const IrType *item = item_of(array);
    const bool stores = call->cub.role == CUB_STORE;
    const bool is_iterator = ir_is_aggregate(element) && !g_str_equal(element->name, item->name);
    if (!stores) escape_pointer(call->execution, call->operands[2], UNSEEN_CODE);
    if (is_iterator || !element->size || !item->size) {
        if (escape_pointer(call->execution, call->operands[1], stores ? UNSEEN_CODE : UNSEEN_READ))
            note_unknown_code(call->execution, node, GAP_LIBRARY_CALL, node->function->name);
        return;
    }
    const LaneSet active = machine->active;
    const Doubt doubt = machine->doubt;
    for (int64_t i = 0; i < array->size / item->size && machine->count; i++) {
        const guint mark = machine->scratch_used;
        move_item(call, i, array->size / item->size);
        machine->scratch_used = mark;
        machine->doubt = doubt;
        machine_activate(machine, &active);
    }
    if (call->cub.exchange == CUB_NOBODY || !machine->count) return;
    // The items have changed hands on the way.
    escape_pointer(call->execution, call->operands[2], UNSEEN_CODE);
    const Region *target = memory_region(machine->memory, machine_first(machine, call->operands[1]).region);
    if (stores && target && target->space == SPACE_SHARED)
        escape_pointer(call->execution, call->operands[1], UNSEEN_INDEX);
}

// `meeting` is NULL for a block.
static Value fold_inputs(const Call *call, const WarpCall *meeting, FoldKind kind, const IrType *type) {
    Machine *machine = call->machine;
    const bool is_plain = call->node->children[1]->type->kind != TYPE_POINTER && !call->valid_items &&
                          !has_callback(call) && !strstr(call->node->function->name, "Segmented");
    const Value input = is_plain ? call->operands[1] : machine_opaque(machine);
    const Fold fold = fold_named(kind, call->node->function->name, type);
    if (meeting)
        return warp_fold(meeting, fold, input, is_plain && (call->cub.role == CUB_SCAN || !fold.type));
    const Value result = machine_temporary(machine);
    fold_lanes(fold, machine->ids, machine->count,
               machine->count == call->cub.threads && call->span == call->cub.threads &&
                   !machine->doubt.forked,
               &input, result.lanes);
    return result;
}

// Only the first thread gets the total.
static Value reduce(const Call *call, const WarpCall *meeting) {
    Machine *machine = call->machine;
    const Value result = fold_inputs(call, meeting, FOLD_TOTAL, call->node->type);
    const Value undefined = machine_opaque(machine);
    const bool is_segmented = strstr(call->node->function->name, "Segmented");
    FOR_EACH_LANE(machine, lane)
    if (call->ranks[lane] || is_segmented) result.lanes[lane] = *value_at(&undefined, lane);
    return result;
}

static void forget_outputs(const Call *call, uint32_t first) {
    for (uint32_t i = first; i < call->node->count; i++)
        if (call->node->children[i]->type->kind == TYPE_POINTER)
            escape_pointer(call->execution, call->operands[i],
                           pointee_at(call->node, i)->is_const ? UNSEEN_READ : UNSEEN_CODE);
}

// InclusiveScan(input, output, ..., total) and its kin.
static void scan(const Call *call, const WarpCall *meeting) {
    Machine *machine = call->machine;
    const IrNode *node = call->node;
    const IrType *output = pointee_at(node, 2);
    const IrType *item = item_of(output);
    const uint32_t last = node->count - 1;
    const bool is_inclusive = strstr(node->function->name, "::Inclusive");
    if (ir_is_aggregate(item) || !item->size || !strstr(node->function->name, "clusive")) {
        forget_outputs(call, 1);
        return;
    }
    const Value prefix = fold_inputs(call, meeting, is_inclusive ? FOLD_INCLUSIVE : FOLD_EXCLUSIVE, item);
    const Value total = gives_total(call, last) ? fold_inputs(call, meeting, FOLD_TOTAL, item) : prefix;
    if (output != item || has_callback(call)) forget_outputs(call, 2);
    if (output == item) machine_store(machine, node, call->operands[2], item, prefix);
    if (gives_total(call, last)) machine_store(machine, node, call->operands[last], item, total);
}

static const Value *find_valid_items(const Call *call) {
    const IrNode *node = call->node;
    const uint32_t results = ir_is_aggregate(node->function->result);
    const uint32_t position = call->cub.role == CUB_REDUCE ? node->count - 1 - results : 3;
    const bool may_have = call->cub.role == CUB_REDUCE
                              ? position > 1 && !strstr(node->function->name, "Segmented")
                              : call->cub.role == CUB_LOAD || call->cub.role == CUB_STORE;
    return may_have && position < node->count && node->children[position]->type->kind == TYPE_INTEGER
               ? &call->operands[position]
               : NULL;
}

// A block whose shape is only tried says nothing of a collective that was written for another.
static bool suits_block(const Call *call) {
    const Machine *machine = call->machine;
    return call->cub.is_warp_wide || !call->execution->block_sizes ||
           (machine->width == call->cub.threads &&
            call->execution->trial.block[0].number == call->cub.shape[0]) ||
           (call->cub.role == CUB_REDUCE && call->valid_items && machine->width < call->cub.threads);
}

static Value run(const Call *call) {
    const CubRole role = call->cub.role;
    if (role == CUB_LOAD) move_tile(call);
    if (call->machine->count) exchange(call);
    if (!call->machine->count) return (Value){0};
    if (role == CUB_STORE) move_tile(call);
    if (role == CUB_EXCHANGE) forget_outputs(call, 1);
    if (role > CUB_SCAN) return (Value){0};
    const WarpCall warp = call->cub.is_warp_wide
                              ? warp_meet(call->execution, call->node, logical_warp_masks(call))
                              : (WarpCall){0};
    const WarpCall *meeting = call->cub.is_warp_wide ? &warp : NULL;
    if (role == CUB_SCAN) {
        scan(call, meeting);
        return machine_opaque(call->machine);
    }
    if (ir_is_aggregate(call->node->function->result)) forget_outputs(call, call->node->count - 1);
    return reduce(call, meeting);
}

bool execute_cub_call(Execution *execution, const IrNode *node, const Value *operands, Value *result) {
    const IrFunction *function = node->function;
    if (!node->count || !g_str_has_prefix(function->name, "cub::")) return false;
    const IrType *storage = pointee_at(node, 1);
    if (function->is_constructor && strstr(storage->name, "TempStorage"))
        claim_storage(execution, node, operands[1], storage->size);
    Call call = {.execution = execution, .machine = execution->machine, .node = node, .operands = operands};
    if (!cub_describe(function, &call.cub)) return false;
    if (function->is_constructor) {
        construct(call.machine, node, operands);
        return true;
    }
    if (node->count < (call.cub.role == CUB_LOAD || call.cub.role == CUB_STORE ? 3 : 2)) return false;
    rank_lanes(&call);
    call.valid_items = find_valid_items(&call);
    if (!suits_block(&call)) return false;
    *result = run(&call);
    return true;
}
