// Makes tensors, and keeps what a path knows of their types and layouts.
#include "analyzer/host/tensors.h"

#include <inttypes.h>

const IrType SCALAR_TYPE = {
    .kind = TYPE_INTEGER, .name = "ScalarType", .size = 1, .is_signed = true, .is_enum = true};

Tensor *tensor_behind(const Path *path, Scalar pointer) {
    const Region *region = path_region(path, pointer);
    Tensor *tensor = region && region->usage ? region->usage->tensor : NULL;
    return tensor && tensor->elements == region ? tensor : NULL;
}

void torch_free(Torch *torch) {
    if (!torch) return;
    arena_free(torch->arena);
    g_ptr_array_unref(torch->tensors);
    g_array_unref(torch->unwaited);
    g_free(torch);
}

Scalar tensor_unknown_type(Path *path) {
    return path_invent(path, NULL, "the dtype", &SCALAR_TYPE, 0);
}

static Tensor *attach(Path *path, Region *handle, TensorShape *shape, Scalar type) {
    Tensor *tensor = ARENA_NEW(path_torch(path)->arena, Tensor);
    *tensor = (Tensor){.name = handle->provenance.name,
                       .handle = handle,
                       .elements = memory_allocate(path->memory, SPACE_UNKNOWN, size_unknown()),
                       .shape = shape,
                       .type = type,
                       .is_defined = scalar_exact(1),
                       .is_contiguous = path_invent(path, NULL, "is_contiguous()", &IR_BOOL, 0)};
    tensor->elements->provenance = (Provenance){.name = tensor->name, .is_tensor = true};
    tensor->elements->created_at = handle->created_at;
    tensor->elements->escaped = handle->escaped;
    // Code out of sight that is given the tensor can reach its elements.
    region_set(path->memory, handle, 0, &IR_ADDRESS, scalar_pointer(tensor->elements->id));
    path_usage(path, handle)->tensor = path_usage(path, tensor->elements)->tensor = tensor;
    g_ptr_array_add(path->torch->tensors, tensor);
    return tensor;
}

Tensor *tensor_new(Path *path, TensorShape *shape, Scalar type) {
    return attach(path, memory_allocate(path->memory, SPACE_UNKNOWN, size_unknown()), shape, type);
}

Tensor *tensor_at(Path *path, Scalar handle) {
    Region *region = path_region(path, handle);
    if (!region) region = path_region(path, path_invent(path, NULL, NULL, &IR_ADDRESS, 0));
    const Usage *usage = path_usage(path, region);
    if (usage->tensor) return usage->tensor;
    const bool is_given = usage->is_given_tensor;
    Tensor *tensor =
        attach(path, region, shape_new(path, region->provenance.name, is_given), tensor_unknown_type(path));
    tensor->is_argument = tensor->is_callers = is_given;
    tensor->is_defined = path_invent(path, NULL, "defined()", &IR_BOOL, 0);
    return tensor;
}

void tensor_note_invented(Path *path, const IrType *type, Scalar handle, const Region *holder) {
    if (type->library != LIBRARY_TENSOR || !handle.region || !path->is_entered_from_outside) return;
    // What code out of sight has had, or what the path has forgotten, may have been checked or replaced.
    if (holder && (holder->provenance.variable || holder->changed_at || holder->provenance.allocated.node ||
                   !holder->provenance.name || (holder->provenance.is_lent && !holder->provenance.allocator)))
        return;
    Region *region = path_region(path, handle);
    if (!region->provenance.name && holder) region->provenance.name = holder->provenance.name;
    path_usage(path, region)->is_given_tensor = true;
}

bool tensor_is_dense(Path *path, const Tensor *tensor) {
    return tensor->layout == LAYOUT_DENSE ||
           scalar_is(symbols_settle(path->symbols, tensor->is_contiguous), 1);
}

Scalar tensor_stride(Path *path, Tensor *tensor, int64_t axis) {
    TensorShape *shape = tensor->shape;
    tensor->layout = MAX(tensor->layout, LAYOUT_ASKED);
    if (tensor_is_dense(path, tensor) && (shape->is_closed || axis < 0)) {
        Scalar stride = scalar_exact(1);
        for (int64_t later = axis + 1; later < (axis < 0 ? 0 : shape->dimensions.rank); later++)
            stride = path_binary(path, OP_MULTIPLY, stride, shape_extent(path, shape, later));
        return stride;
    }
    Scalar *stride = &tensor->strides[axis < 0 ? MAX_RANK - 1 - axis : axis];
    if (!stride->term) {
        g_autofree char *question = g_strdup_printf(".stride(%" PRId64 ")", axis);
        *stride = shape_new_size(path, shape, question);
        symbols_leaf(path->symbols, *stride)->is_stride = true;
    }
    return *stride;
}

int64_t tensor_element_bytes(Path *path, const Tensor *tensor) {
    // By ScalarType, from Byte to BFloat16.
    static const uint8_t BYTES[] = {1, 1, 2, 4, 8, 2, 4, 8, 4, 8, 16, 1, 1, 1, 4, 2};
    const Scalar type = symbols_settle(path->symbols, tensor->type);
    if (tensor->element_bytes) return tensor->element_bytes;
    return type.certainty == EXACT && (uint64_t)type.number < G_N_ELEMENTS(BYTES) ? BYTES[type.number] : 0;
}

Scalar tensor_elements_of(const Path *path, Scalar value) {
    const Region *region = path_region(path, value);
    return region && region->usage && region->usage->tensor
               ? scalar_pointer(region->usage->tensor->elements->id)
               : value;
}

void tensor_record(Path *path, const TensorFact *fact) {
    const bool is_per_launch = fact->problem == TENSOR_GRID_GROWS || fact->problem == TENSOR_BLOCK_GROWS;
    if (path_is_news(path, hash_mix(fact->problem, is_per_launch ? 0 : (uintptr_t)fact->entry),
                     (Place){.node = is_per_launch ? fact->place.node : NULL}))
        g_array_append_vals(path->analysis->facts->tensors, fact, 1);
}

bool tensor_may_be_large(const Path *path, const Region *elements) {
    const Tensor *tensor = tensor_behind(path, scalar_pointer(elements->id));
    // Code out of sight that was given it may be a check, as `canUse32BitIndexMath` is.
    return tensor && path->is_entered_from_outside &&
           !(tensor->is_argument && tensor->handle->provenance.is_lent);
}
