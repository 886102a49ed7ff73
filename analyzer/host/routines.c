// The libraries' routines: their handles, and the work that they put on a stream.
#include "analyzer/host/routines.h"

#include "analyzer/ir/query.h"

#include <string.h>

const IrNode *routine_node(const RoutineCall *call, const char *parameter) {
    const uint32_t position = routine_position(call->routine, parameter);
    return position ? call->node->children[position - 1] : NULL;
}

Scalar routine_argument(const RoutineCall *call, const char *parameter, int64_t otherwise) {
    const uint32_t position = routine_position(call->routine, parameter);
    return position ? symbols_settle(call->path->symbols, call->operands[position - 1].one)
                    : scalar_exact(otherwise);
}

bool is_object_argument(const IrNode *argument) {
    if (g_str_has_suffix(argument->type->name, "&")) return true;
    // The lowering's own addresses have a type of this name, as does the sum of a pointer and a number.
    const IrType *type = argument->type;
    return g_str_equal(type->name, "address") && type->element->kind == TYPE_RECORD &&
           argument->kind != IR_INDEX;
}

void escape_pointed(Path *path, const Region *holder) {
    for (uint32_t i = 0; i < holder->cell_count; i++) {
        Region *pointed = path_region(path, holder->cells[i].value.one);
        if (pointed && pointed != holder) memory_escape(path->memory, pointed, true, false);
    }
}

// What a constructor sets, other methods may have changed before the one that is followed next.
static bool is_in_constructor_entry(const Path *path) {
    const Frame *entry = path->machine->frame;
    while (entry && entry->caller) entry = entry->caller;
    return entry && entry->function->is_constructor;
}

void handle_set(Path *path, Scalar handle, HandleSetting setting, Scalar value) {
    Region *region = path_region(path, handle);
    if (region && (region->space == SPACE_HANDLE || region->space == SPACE_UNKNOWN))
        region_set(path->memory, region, setting * IR_ADDRESS.size, &IR_ADDRESS,
                   is_in_constructor_entry(path) ? size_unknown() : value);
}

Scalar handle_get(const Path *path, Scalar handle, HandleSetting setting) {
    const Region *region = path_region(path, handle);
    const Cell *cell =
        region ? region_find(region, setting * IR_ADDRESS.size, (uint32_t)IR_ADDRESS.size) : NULL;
    return cell ? cell->value.one : size_unknown();
}

// Both the default stream and the host's pointer mode are 0.
void handle_note_created(Path *path, Scalar handle) {
    handle_set(path, handle, SETTING_STREAM, scalar_exact(0));
    handle_set(path, handle, SETTING_POINTER_MODE, scalar_exact(0));
}

// All the streams that are unknown are ordered with every other, so one can stand for them.
static Scalar some_stream(Path *path) {
    void *key = (void *)g_intern_static_string("a library's stream");
    if (!g_hash_table_contains(path->answers, key)) {
        const Scalar stream = path_invent(path, NULL, NULL, &IR_ADDRESS, 0);
        g_hash_table_insert(path->answers, key, g_memdup2(&stream, sizeof stream));
    }
    return *(const Scalar *)g_hash_table_lookup(path->answers, key);
}

Work work_begin(const RoutineCall *call, Scalar stream, const IrNode *stream_argument) {
    Path *path = call->path;
    Work work = {path, path_actor(path, ACTOR_LIBRARY, call->node),
                 path_stream(path, stream.region || stream.certainty == EXACT ? stream : some_stream(path)),
                 true};
    work.actor.stream = work.stream->kind;
    work.actor.stream_argument = stream_argument;
    path_use_handle(path, work.actor, stream);
    stream_enqueue(path, work.stream);
    return work;
}

// A library that was compiled apart takes stream 0 for the legacy one, whatever its caller's flags.
Work work_on_handle(const RoutineCall *call) {
    enum { LEGACY_STREAM = 1 };
    const Scalar handle = call->operands[0].one;
    const Scalar stream = handle_get(call->path, handle, SETTING_STREAM);
    path_use_handle(call->path, path_actor(call->path, ACTOR_CALL, call->node), handle);
    return work_begin(call, scalar_is(stream, 0) ? scalar_exact(LEGACY_STREAM) : stream, NULL);
}

void work_touch(const Work *work, Stretch stretch) {
    Path *path = work->path;
    Region *region = path_region(path, stretch.start);
    if (!region) return;
    const bool writes = stretch.use & OPERAND_WRITTEN;
    if (writes) {
        output_write(path, stretch.start);
        region_forget_all(region);
    }
    // Kernels may use the device heap, though the runtime's calls may not.
    if (region->space == SPACE_DEVICE_HEAP) return;
    BufferUse use = path_describe_use(path, work->actor, stretch.start, stretch.bytes, writes);
    use.type = stretch.type;
    use.is_dereferenced = work->is_on_device && !scalar_is(stretch.bytes, 0);
    use.access = (Access){
        .place = work->actor.place, .kind = writes ? ACCESS_WRITE : ACCESS_READ, .type = stretch.type};
    use.buffer.provenance.is_lent |= path->asked_about_pageable_access;
    path_record_use(path, &use);
    // Of a length that is unknown, only the first byte is sure.
    const Scalar dense = symbols_settle(path->symbols, stretch.dense_bytes);
    if (work->is_on_device)
        stream_touch(
            path, work->stream, &use,
            (Span){stretch.start.fingerprint, dense.certainty == EXACT ? dense.number : 1, use.access.kind});
}
