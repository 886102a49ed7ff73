// Work on tensors: the sizes of their buffers, and what PyTorch expects of a function that it calls.
#include "analyzer/host/tensors.h"

#include "analyzer/device/trials/misalignments.h"
#include "analyzer/device/trials/stray_guards.h"

// Those that the arguments point into, also from inside a struct.
static GPtrArray *tensors_of(const Path *path, const Launch *launch) {
    GPtrArray *tensors = g_ptr_array_new();
    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const Region *object =
            launch->kernel->parameters[i]->object ? path_region(path, launch->arguments[i]) : NULL;
        for (uint32_t j = 0; j < (object ? object->cell_count : 1); j++) {
            Tensor *tensor = tensor_behind(path, object ? object->cells[j].value.one : launch->arguments[i]);
            if (tensor && !g_ptr_array_find(tensors, tensor, NULL)) g_ptr_array_add(tensors, tensor);
        }
    }
    return tensors;
}

static bool has_free_strides(const Tensor *tensor) {
    for (size_t i = 0; i < G_N_ELEMENTS(tensor->strides); i++)
        if (tensor->strides[i].term) return true;
    return false;
}

// A tensor may be the host's, so its buffer counts as the device's only while a kernel has it.
static void lend(Path *path, Tensor *tensor) {
    TensorShape *shape = tensor->shape;
    const int64_t bytes = tensor_element_bytes(path, tensor);
    const bool is_closed = shape_close(path, shape);
    const bool is_packed = tensor_is_dense(path, tensor) || tensor->layout == LAYOUT_UNASKED;
    tensor->elements->size = size_unknown();
    if (!bytes || !(is_closed || shape->rest) || !is_packed || has_free_strides(tensor)) return;
    tensor->elements->size = path_binary(path, OP_MULTIPLY, shape->count, scalar_exact(bytes));
    tensor->elements->space = SPACE_DEVICE;
    // The caller may know that there are no extents but those asked for.
    if (!is_closed && (shape->asked || shape->asked_from_end)) tensor->elements->usage->may_be_written = true;
}

void tensors_begin_launch(Path *path, const Launch *launch) {
    if (!path->torch) return;
    g_autoptr(GPtrArray) tensors = tensors_of(path, launch);
    for (guint i = 0; i < tensors->len; i++) lend(path, tensors->pdata[i]);
}

static TensorFact fact_about(const Path *path, const Tensor *tensor, Actor actor) {
    const Frame *frame = path->machine->frame;
    while (frame->caller) frame = frame->caller;
    return (TensorFact){.entry = frame->function,
                        .place = actor.place,
                        .call = actor.call,
                        .launch = actor.launch,
                        .tensor = tensor->name,
                        .taken_at = tensor->taken_at,
                        .is_exported = path->is_exported,
                        .validates = path->torch->validates};
}

static void check_stream(Path *path, const Stream *stream, TensorFact fact) {
    fact.problem = TENSOR_ON_DEFAULT_STREAM;
    fact.stream = stream->kind;
    if (!stream->is_default) return;
    if (path->torch->has_waited)
        g_array_append_val(path->torch->unwaited, fact);
    else
        tensor_record(path, &fact);
}

void tensors_note_transfer(Path *path, const Stream *stream, const BufferUse *use) {
    const Tensor *tensor = tensor_behind(path, scalar_pointer(use->buffer.id));
    if (tensor && tensor->is_callers && use->actor.kind != ACTOR_KERNEL)
        check_stream(path, stream, fact_about(path, tensor, use->actor));
}

// Any one element is where a dense index expects it.
static bool is_walked(const Effects *effects, const Tensor *tensor) {
    for (guint i = 0; i < effects->footprints->len; i++) {
        const Footprint *footprint = &g_array_index(effects->footprints, Footprint, i);
        if (footprint->region == tensor->elements->id && footprint->is_touched &&
            footprint->extent.end - footprint->extent.start > footprint->access.bytes)
            return true;
    }
    return false;
}

static void check_layout(Path *path, const Tensor *tensor, const Effects *effects, Actor actor) {
    if (!tensor->is_argument || tensor->layout != LAYOUT_UNASKED || tensor->handle->provenance.is_lent ||
        !is_walked(effects, tensor))
        return;
    TensorFact fact = fact_about(path, tensor, actor);
    fact.problem = TENSOR_TAKEN_FOR_DENSE;
    tensor_record(path, &fact);
}

static void search_shapes(Path *path, const Launch *launch, HazardKind kind, Hazard *(*find)(const Probe *)) {
    if (!path_is_news(path, hash_mix(kind, (uintptr_t)launch->kernel), launch->place)) return;
    const HostView view = path_view(path);
    const Probe probe = device_probe(path->analysis->device, &view, launch);
    Hazard *hazard = find(&probe);
    symbols_untry(path->symbols);
    if (hazard) g_ptr_array_add(probe.facts->hazards, hazard);
}

static void check_launch(Path *path, const Launch *launch, const Effects *effects, const Stream *stream,
                         TensorFact fact) {
    check_stream(path, stream, fact);
    fact.problem = TENSOR_ON_ANY_DEVICE;
    if (!path->torch->sets_device && !path->ran_unseen_code) tensor_record(path, &fact);
    if (fact.validates) tensor_check_counts(path, launch);
    if (path->machine->doubt.guessed) return;
    tensor_check_limits(path, launch, fact);
    if (!effects->is_complete) return;
    if (fact.validates || fact.is_exported) search_shapes(path, launch, HAZARD_MISALIGNED, find_misalignment);
    search_shapes(path, launch, HAZARD_OVERRUN, find_stray_guard);
}

void tensors_end_launch(Path *path, const Launch *launch, const Effects *effects, const Stream *stream,
                        Actor actor) {
    if (!path->torch) return;
    g_autoptr(GPtrArray) tensors = tensors_of(path, launch);
    const Tensor *first = NULL;
    for (guint i = 0; i < tensors->len; i++) {
        const Tensor *tensor = tensors->pdata[i];
        if (!first && tensor->is_callers) first = tensor;
        check_layout(path, tensor, effects, actor);
    }
    if (first) check_launch(path, launch, effects, stream, fact_about(path, first, actor));
    for (guint i = 0; i < tensors->len; i++) ((Tensor *)tensors->pdata[i])->elements->space = SPACE_UNKNOWN;
}

void tensors_note_wait(Path *path) {
    path_torch(path)->has_waited = true;
    g_array_set_size(path->torch->unwaited, 0);
}

void tensors_note_device(Path *path) {
    path_torch(path)->sets_device = true;
    path->analysis->facts->guards_device |= path->torch->tensors->len > 0;
}

void tensors_finish(Path *path) {
    for (guint i = 0; path->torch && !path->machine->ending && i < path->torch->unwaited->len; i++)
        tensor_record(path, &g_array_index(path->torch->unwaited, TensorFact, i));
}
