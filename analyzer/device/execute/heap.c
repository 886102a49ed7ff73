#include "analyzer/device/execute/heap.h"

#include "analyzer/device/execute/unseen.h"

Value execute_allocate(Execution *execution, const IrNode *node, Value bytes) {
    Machine *machine = execution->machine;
    const Scalar size = machine_is_uniform(machine, &bytes) ? machine_first(machine, bytes) : size_unknown();
    const char *allocator =
        node->kind == IR_CALL && node->function->model ? node->function->model->name : "malloc";
    if (node->kind == IR_NEW) allocator = node->is_array ? "new[]" : "new";
    // Each lane has a block of its own, so they share one region as they would a local.
    Region *region = memory_allocate(machine->memory, SPACE_DEVICE_HEAP, size);
    region->owner = machine;
    region->holders = machine->active;
    region->provenance = (Provenance){.element = node->kind == IR_NEW ? node->operand_type : NULL,
                                      .allocated = machine_place(machine, node),
                                      .allocator = allocator};
    g_array_append_val(execution->effects->blocks, region->id);
    execution_emit(execution, &(Event){EVENT_ALLOCATE, node, .region = region});
    return value_uniform(scalar_pointer(region->id));
}

void execute_release(Execution *execution, const IrNode *node, Value pointer) {
    const Machine *machine = execution->machine;
    const Scalar first = machine_first(machine, pointer);
    const Region *region = memory_region(machine->memory, first.region);
    if (scalar_is(first, 0)) return;
    execution_emit(execution, &(Event){EVENT_RELEASE, node, .region = region});
    if (!region || region->owner != machine || region->space != SPACE_DEVICE_HEAP)
        escape_pointer(execution, pointer, UNSEEN_CODE);
}

static bool is_block(const Machine *machine, Scalar pointer) {
    return pointer.region && memory_region(machine->memory, pointer.region)->space == SPACE_DEVICE_HEAP;
}

void publish_block(Execution *execution, Value address, Value pointer) {
    const Machine *machine = execution->machine;
    GArray *pointers = execution->effects->pointers;
    FOR_EACH_LANE(machine, lane) {
        const Scalar *at = value_at(&address, lane);
        const StoredPointer stored = {at->region, (int64_t)at->fingerprint, *value_at(&pointer, lane)};
        if (pointers->len >= MAX_BLOCK_THREADS || !is_block(machine, stored.pointer)) return;
        if (at->region && at->certainty != UNKNOWN &&
            !space_is_private(memory_region(machine->memory, at->region)->space))
            g_array_append_val(pointers, stored);
        if (!address.lanes) return;
    }
}

Value published_block(Execution *execution, Value address, Value otherwise) {
    Machine *machine = execution->machine;
    const Scalar at = machine_first(machine, address);
    const Region *holder = memory_region(machine->memory, at.region);
    const Cell *cell = holder && !holder->owner && machine_is_uniform(machine, &address)
                           ? region_find(holder, (int64_t)at.fingerprint, (uint32_t)IR_ADDRESS.size)
                           : NULL;
    if (!cell || cell->value.lanes || !is_block(machine, cell->value.one)) return otherwise;
    // Another thread may have taken it first.
    Scalar pointer = cell->value.one;
    pointer.marks |= MARK_MAYBE_NULL | MARK_GUESS;
    return value_uniform(pointer);
}

// Each keeps the pointers that its first holder left in it.
void publish_heap(Execution *execution) {
    const Machine *machine = execution->machine;
    const GArray *blocks = execution->effects->blocks;
    for (guint i = 0; i < blocks->len; i++) {
        Region *region = memory_region(machine->memory, g_array_index(blocks, uint32_t, i));
        for (uint32_t j = 0; region->owner == machine && j < region->cell_count; j++) {
            Value *value = &region->cells[j].value;
            value->one = *value_at(value, lanes_first(&region->holders));
            g_clear_pointer(&value->lanes, g_free);
            if (!value->one.region)
                value->one = scalar_unknown(hash_mix(region->id, j), MARK_DATA | MARK_OPAQUE);
        }
        if (region->owner == machine) region->owner = NULL;
    }
}
