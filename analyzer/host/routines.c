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

// A generator that was made out of sight may be one that runs on the host.
static void compute(const RoutineCall *call) {
    if (!operands_are_valid(call)) return;
    Work work = work_on_handle(call);
    const Region *handle = path_region(call->path, call->operands[0].one);
    work.is_on_device = !routine_node(call, "generator") || (handle && handle->space == SPACE_HANDLE);
    operands_touch(call, &work);
}

// The module is taken to have been built from the kernel of that name that is in sight.
static bool find_kernel(const RoutineCall *call) {
    Path *path = call->path;
    const Region *text = path_region(path, routine_argument(call, "name", 0));
    const IrNode *name = text ? text->provenance.allocated.node : NULL;
    const GPtrArray *kernels = path->machine->program->kernels;
    for (guint i = 0; name && name->kind == IR_STRING && i < kernels->len; i++) {
        IrFunction *kernel = kernels->pdata[i];
        g_autofree char *quoted = kernel->link_name ? g_strconcat("\"", kernel->link_name, "\"", NULL) : NULL;
        if (g_strcmp0(quoted, name->string.spelling) != 0) continue;
        Region *code = memory_allocate(path->memory, SPACE_CODE, size_unknown());
        code->function = kernel;
        machine_store(path->machine, call->node, call->operands[0], &IR_ADDRESS,
                      value_uniform(scalar_pointer(code->id)));
        return true;
    }
    return false;
}

static bool follow(const RoutineCall *call) {
    Path *path = call->path;
    switch (call->routine->kind) {
    case ROUTINE_COMPUTE: compute(call); break;
    case ROUTINE_SET_STREAM:
    case ROUTINE_SET_POINTER_MODE:
        path_use_handle(path, path_actor(path, ACTOR_CALL, call->node), call->operands[0].one);
        handle_set(path, call->operands[0].one,
                   call->routine->kind == ROUTINE_SET_STREAM ? SETTING_STREAM : SETTING_POINTER_MODE,
                   symbols_settle(path->symbols, call->operands[1].one));
        break;
    case ROUTINE_UPLOAD:
    case ROUTINE_DOWNLOAD: volume_copy_matrix(call); break;
    case ROUTINE_PLAN_TRANSFORM: transform_plan(call); break;
    case ROUTINE_TRANSFORM: transform_run(call); break;
    case ROUTINE_TWO_CALLS: return scratch_call(call);
    case ROUTINE_ALLOCATE_3D: volume_allocate(call); break;
    case ROUTINE_FILL_3D: volume_fill(call); break;
    case ROUTINE_COPY_3D: return volume_copy(call);
    case ROUTINE_DRIVER_COPY_2D: return volume_copy_by_driver(call);
    case ROUTINE_FIND_KERNEL: return find_kernel(call);
    default: return false;
    }
    return true;
}

bool path_routine_call(Path *path, const IrNode *node, const Value *operands, Scalar *result) {
    RoutineCall call = {path, node, operands, node->function->model->routine};
    if (!node->function->model->is_runtime) return thrust_call(&call, result);
    while (call.routine && routine_parameter_count(call.routine) != node->count)
        call.routine = call.routine->overload;
    *result = scalar_exact(0);
    return call.routine && follow(&call);
}
