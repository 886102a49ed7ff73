// The births and deaths of buffers, streams and events.
#include "analyzer/host/devices.h"
#include "analyzer/host/graphs.h"

#include "analyzer/ir/query.h"

enum { NON_BLOCKING_FLAG = 1 };

Scalar path_allocate(Path *path, const IrNode *node, MemorySpace space, Scalar bytes, Provenance provenance) {
    // A size that overflowed is reported as that, not again wherever the buffer then falls short.
    const bool overflowed = bytes.suspicion >= FIRST_RANGE_SUSPICION && bytes.certainty == EXACT;
    if (space != SPACE_PAGEABLE) machine_use(path->machine, node, value_uniform(bytes), USE_AS_INDEX);
    if (space != SPACE_PAGEABLE) overflow_check_allocation(path, node, bytes);
    Region *region = memory_allocate(path->memory, space, overflowed ? size_unknown() : bytes);
    region->provenance = provenance;
    region->provenance.allocated = machine_place(path->machine, node);
    count_note_allocation(path, region);
    ownership_note_allocation(path, node, region);
    return scalar_pointer(region->id);
}

static Scalar size_of_call(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    if (!model->bytes) return size_unknown();
    Scalar bytes = operand_at(node, operands, model->bytes, 0);
    if (model->target_pitch) {
        bytes = path_pitch_for(path, bytes);
        machine_store(path->machine, node, operands[model->target_pitch - 1], &IR_SIZE, value_uniform(bytes));
    }
    return model->rows ? path_binary(path, OP_MULTIPLY, bytes, operand_at(node, operands, model->rows, 1))
                       : bytes;
}

// Of a size that is unknown, any constant offset is taken to lie inside.
static Span whole_of(const Region *region) {
    return (Span){0, region->size.certainty == EXACT ? region->size.number : INT32_MAX, ACCESS_WRITE};
}

void path_touch_whole(Path *path, Actor actor, Scalar pointer, Stream *stream) {
    const Region *region = path_region(path, pointer);
    if (!region || region->space != SPACE_DEVICE || region->provenance.released.node) return;
    const BufferUse use = path_describe_use(path, actor, pointer, region->size, true);
    stream_touch(path, stream, &use, whole_of(region));
}

// Memory from a pool exists only from one point of a stream to another, so both count as writes to all of it.
void path_order_lifetime(Path *path, const IrNode *node, ActorKind kind, Scalar pointer, Scalar handle) {
    Stream *stream = path_stream(path, handle);
    stream_enqueue(path, stream);
    Actor actor = path_actor(path, kind, node);
    actor.stream = stream->kind;
    actor.stream_argument = node->children[node->count - 1];
    const Step step = {kind == ACTOR_RELEASE ? STEP_RELEASE : STEP_ALLOCATE, .use.actor = actor,
                       .to.start = pointer};
    if (!capture_step(path, step)) path_touch_whole(path, actor, pointer, stream);
}

Scalar path_allocation_call(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    const IrNode *out = model->out ? ir_without_conversions(node->children[model->out - 1]) : NULL;
    const IrType *pointer_type = out && out->type->kind == TYPE_POINTER ? out->type->element : &IR_VOID;
    const Provenance provenance = {
        .name = out ? ir_name_of(out) : NULL,
        .element =
            pointer_type->kind == TYPE_POINTER && pointer_type->element->size ? pointer_type->element : NULL,
        .allocator = model->name,
        .family = model->family,
        .size_argument = model->bytes && !model->rows ? node->children[model->bytes - 1] : NULL};
    const Scalar pointer =
        path_allocate(path, node, model->space, size_of_call(path, node, operands), provenance);
    Region *region = path_region(path, pointer);
    if (model->is_async) {
        path_usage(path, region)->is_stream_ordered = true;
        path_order_lifetime(path, node, ACTOR_ALLOCATION, pointer, operands[node->count - 1].one);
    }
    if (model->space == SPACE_STREAM) {
        const Scalar flags = operand_at(node, operands, model->flags, 0);
        const StreamKind kind = flags.number & NON_BLOCKING_FLAG ? STREAM_NON_BLOCKING : STREAM_BLOCKING;
        path_usage(path, region)->stream =
            path_new_stream(path, flags.certainty == EXACT ? kind : STREAM_UNKNOWN);
    }
    if (!out) return pointer;
    holder_note_store(path, out, operands[model->out - 1].one, pointer);
    machine_store(path->machine, node, operands[model->out - 1], &IR_ADDRESS, value_uniform(pointer));
    return scalar_exact(0);
}

// cudaFree may wait for the device, but never does for memory from a pool.
static void wait_to_release(Path *path, const IrNode *node, Scalar pointer) {
    const Region *region = path_region(path, pointer);
    if (!region || !region->usage || !region->usage->is_stream_ordered) {
        path_wait_for_all(path);
    } else if (!region->provenance.released.node) {
        const BufferUse use =
            path_describe_use(path, path_actor(path, ACTOR_CALL, node), pointer, region->size, true);
        check_pending(path, &path->clock, &use, whole_of(region));
    }
}

void path_release(Path *path, const IrNode *node, const IrNode *argument, Scalar pointer,
                  AllocatorFamily family) {
    Actor actor = path_actor(path, ACTOR_RELEASE, node);
    if (node->kind == IR_DELETE) actor.call = node->is_array ? "delete[]" : "delete";
    if (actor.model && actor.model->is_runtime && family != FAMILY_HANDLE && !actor.model->is_async)
        wait_to_release(path, node, pointer);
    if (!path->graphs->recording) path_release_as(path, actor, argument, pointer, family);
}

void path_release_as(Path *path, Actor actor, const IrNode *argument, Scalar pointer,
                     AllocatorFamily family) {
    Region *region = path_region(path, pointer);
    if (!region || region->space == SPACE_CODE) return;
    // A pointer found to be null releases nothing.
    const Scalar is_null = path_null_test(path, pointer);
    bool truth = false;
    if (is_null.certainty == UNKNOWN && decision_find(path->decisions, is_null.fingerprint, &truth) && truth)
        return;
    // Tidying up after a reset gives an error code, which does no harm if it is dropped.
    if (region->provenance.is_reset && status_is_dropped(path, actor.place.node)) return;
    BufferUse use = path_describe_use(path, actor, pointer, scalar_exact(0), true);
    use.family = family;
    path_record_use(path, &use);
    if (argument) holder_note_release(path, argument, region, &use);
    // A pointer into the middle releases nothing.
    if (region->provenance.released.node || pointer.certainty != EXACT || pointer.number != 0 ||
        region->provenance.variable)
        return;
    region->provenance.released = actor.place;
    region->provenance.releaser = actor.call;
    if (region->space != SPACE_UNKNOWN) return;
    if (family > FAMILY_NEW) region->provenance.family = family;
    g_ptr_array_add(path->released, region);
}

void path_revive_released(Path *path) {
    while (path->released->len)
        ((Region *)g_ptr_array_steal_index(path->released, path->released->len - 1))->provenance.released =
            (Place){0};
}

static void mark_reachable(Path *path, Region *region, GHashTable *reached) {
    if (!region || !g_hash_table_add(reached, region)) return;
    for (uint32_t i = 0; i < region->cell_count; i++)
        mark_reachable(path, path_region(path, region->cells[i].value.one), reached);
}

void path_find_leaks(Path *path, Scalar result) {
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    const GPtrArray *regions = path->memory->regions;
    mark_reachable(path, path_region(path, result), reached);
    for (guint id = 1; id < regions->len; id++) {
        Region *region = regions->pdata[id];
        const bool is_global =
            region->provenance.variable && region->provenance.variable->storage != STORAGE_LOCAL;
        if (region->escaped || is_global) mark_reachable(path, region, reached);
    }
    for (guint id = 1; id < regions->len; id++) {
        const Region *region = regions->pdata[id];
        const Provenance *provenance = &region->provenance;
        if ((provenance->family != FAMILY_DEVICE && provenance->family != FAMILY_PINNED) ||
            !provenance->allocated.node || provenance->released.node ||
            g_hash_table_contains(reached, region) ||
            !path_is_news(path, FAMILY_DEVICE, provenance->allocated))
            continue;
        const Buffer buffer = buffer_of(path->symbols, region);
        g_array_append_val(path->analysis->facts->leaks, buffer);
    }
}

// The runtime rounds a pitch up to the texture alignment, which is 512 bytes on current GPUs.
Scalar path_pitch_for(Path *path, Scalar row_bytes) {
    enum { PITCH_ALIGNMENT = 512 };
    const Scalar rounded = path_binary(path, OP_ADD, row_bytes, scalar_exact(PITCH_ALIGNMENT - 1));
    return path_binary(path, OP_MULTIPLY,
                       path_binary(path, OP_DIVIDE, rounded, scalar_exact(PITCH_ALIGNMENT)),
                       scalar_exact(PITCH_ALIGNMENT));
}
