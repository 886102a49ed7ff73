// What PyTorch's functions do. They are listed in analyzer/cuda/torch_calls.def.
#include "analyzer/host/tensors.h"

#include "analyzer/ir/query.h"

#include <string.h>

typedef struct {
    Path *path;
    const IrNode *node;
    const Value *operands;
    Tensor *tensor; // The first operand, if that is one.
} TorchCall;

// What an operand of class type points to; IR_VOID for any other.
static const IrType *object_at(const TorchCall *call, uint32_t position) {
    const IrType *type = position < call->node->count ? call->node->children[position]->type : &IR_VOID;
    return type->kind == TYPE_POINTER && !type->library ? type->element : &IR_VOID;
}

static Scalar load_at(const TorchCall *call, Scalar address, int64_t offset, const IrType *type) {
    Machine *machine = call->path->machine;
    return machine_load(machine, call->node, machine_offset(machine, value_uniform(address), offset), type)
        .one;
}

// An ArrayRef holds a pointer and a count, as a vector and an initializer_list do.
static void store_list(const TorchCall *call, Value list, Scalar items, Scalar count) {
    Machine *machine = call->path->machine;
    machine_store(machine, call->node, list, &IR_ADDRESS, value_uniform(items));
    machine_store(machine, call->node, machine_offset(machine, list, IR_ADDRESS.size), &IR_SIZE,
                  value_uniform(count));
}

static bool make_list(const TorchCall *call) {
    Path *path = call->path;
    if (call->node->count != 2) return false;
    const Scalar given = call->operands[1].one;
    const IrLibraryClass library = object_at(call, 1)->library;
    if (library == LIBRARY_LIST || library == LIBRARY_VECTOR) {
        store_list(call, call->operands[0], load_at(call, given, 0, &IR_ADDRESS),
                   load_at(call, given, IR_ADDRESS.size, &IR_SIZE));
        return true;
    }
    const IrType *item = call->node->children[1]->type;
    if (item->kind != TYPE_INTEGER) return false;
    Region *items = memory_allocate(path->memory, SPACE_PAGEABLE, scalar_exact(item->size));
    region_set(path->memory, items, 0, item, given);
    store_list(call, call->operands[0], scalar_pointer(items->id), scalar_exact(1));
    return true;
}

// The items are filled in as they are read, since their number may be unknown.
static void list_extents(const TorchCall *call, bool are_strides) {
    Path *path = call->path;
    Tensor *tensor = call->tensor;
    Region *items = memory_allocate(path->memory, SPACE_UNKNOWN, size_unknown());
    path_usage(path, items)->listed = tensor;
    items->usage->lists_strides = are_strides;
    if (are_strides) tensor->layout = MAX(tensor->layout, LAYOUT_ASKED);
    for (uint32_t axis = 0;
         !are_strides && shape_close(path, tensor->shape) && axis < tensor->shape->dimensions.rank; axis++)
        region_set(path->memory, items, axis * IR_LONG.size, &IR_LONG,
                   shape_extent(path, tensor->shape, axis));
    store_list(call, call->operands[call->node->count - 1], scalar_pointer(items->id), tensor->shape->rank);
}

static Scalar extent_at(const TorchCall *call, Tensor *tensor, Scalar index, bool is_stride) {
    int64_t axis = 0;
    if (is_stride) tensor->layout = MAX(tensor->layout, LAYOUT_ASKED);
    if (shape_axis(call->path, tensor->shape, index, &axis))
        return is_stride ? tensor_stride(call->path, tensor, axis)
                         : shape_extent(call->path, tensor->shape, axis);
    // It may be one that the code has checked by its number.
    const Scalar unknown = is_stride ? path_invent(call->path, call->node, NULL, &IR_LONG, 0)
                                     : shape_new_size(call->path, tensor->shape, ".size(i)");
    symbols_mark_lost(call->path->symbols, unknown);
    return unknown;
}

static Scalar list_item(const TorchCall *call, Scalar index) {
    Path *path = call->path;
    const Scalar items = load_at(call, call->operands[0].one, 0, &IR_ADDRESS);
    const Region *region = path_region(path, items);
    if (!region || !region->usage || !region->usage->listed)
        return path_binary(
            path, OP_ADD, items,
            path_binary(path, OP_MULTIPLY, index, scalar_exact(call->node->type->element->size)));
    Region *item = memory_allocate(path->memory, SPACE_PAGEABLE, scalar_exact(IR_LONG.size));
    region_set(path->memory, item, 0, &IR_LONG,
               extent_at(call, region->usage->listed, index, region->usage->lists_strides));
    return scalar_pointer(item->id);
}

// The shape that the list at `position` gives, in which -1 stands for what is left of `whole`.
static TensorShape *listed_shape(const TorchCall *call, uint32_t position, TensorShape *whole) {
    Path *path = call->path;
    if (object_at(call, position)->library != LIBRARY_LIST) return shape_new(path, NULL, false);
    const Scalar items = load_at(call, call->operands[position].one, 0, &IR_ADDRESS);
    const Scalar rank =
        symbols_settle(path->symbols, load_at(call, call->operands[position].one, IR_ADDRESS.size, &IR_SIZE));
    const Region *region = path_region(path, items);
    if (region && region->usage && region->usage->listed && !region->usage->lists_strides)
        return region->usage->listed->shape;
    if (!region || rank.certainty != EXACT || rank.number < 0 || rank.number > MAX_RANK)
        return shape_new(path, NULL, false);
    Scalar extents[MAX_RANK];
    Scalar others = scalar_exact(1);
    for (int64_t axis = 0; axis < rank.number; axis++) {
        extents[axis] = load_at(call, items, axis * IR_LONG.size, &IR_LONG);
        if (!scalar_is(extents[axis], -1)) others = path_binary(path, OP_MULTIPLY, others, extents[axis]);
    }
    for (int64_t axis = 0; whole && axis < rank.number; axis++)
        if (scalar_is(extents[axis], -1))
            extents[axis] = path_binary(path, OP_DIVIDE, shape_count(path, whole), others);
    return shape_of_extents(path, extents, (uint32_t)rank.number);
}

static bool names_element_type(const IrType *type) {
    return strstr(type->name, "ScalarType") || strstr(type->name, "TypeMeta") ||
           strstr(type->name, "TensorOptions");
}

// The last operand that names a type decides, and then a tensor's own.
static Scalar type_given(const TorchCall *call) {
    for (uint32_t i = call->node->count; i-- > 0;) {
        const IrNode *operand = call->node->children[i];
        if (operand->is_implicit && i > 0) continue;
        if (operand->type->kind == TYPE_INTEGER && names_element_type(operand->type))
            return call->operands[i].one;
        if (names_element_type(object_at(call, i)))
            return load_at(call, call->operands[i].one, 0, &SCALAR_TYPE);
    }
    return call->tensor ? call->tensor->type : tensor_unknown_type(call->path);
}

static Tensor *derive(const TorchCall *call, TensorShape *shape, Scalar type) {
    Tensor *tensor = tensor_new(call->path, shape, type);
    tensor->is_callers = call->tensor && call->tensor->is_callers;
    return tensor;
}

// A `*_like` keeps the order of its model's strides, and leaves no gaps between the elements.
static Scalar allocate(const TorchCall *call, bool is_like, bool is_empty) {
    Path *path = call->path;
    Tensor *tensor =
        derive(call, is_like ? call->tensor->shape : listed_shape(call, call->tensor != NULL, NULL),
               type_given(call));
    if (!is_like || tensor_is_dense(path, call->tensor)) tensor->layout = LAYOUT_DENSE;
    tensor->elements->provenance.allocated = machine_place(path->machine, call->node);
    tensor->elements->provenance.allocator = call->node->function->name;
    tensor->elements->usage->may_be_written = !is_empty;
    return scalar_pointer(tensor->handle->id);
}

// The result may share the elements of the call's tensor, which is not followed.
static Scalar alias(const TorchCall *call, TensorShape *shape, Scalar type, bool is_dense) {
    Tensor *tensor = derive(call, shape, type);
    tensor->name = tensor->elements->provenance.name = call->tensor->name;
    tensor->layout = is_dense ? LAYOUT_DENSE : LAYOUT_ASKED;
    tensor->elements->escaped = call->tensor->elements->escaped = true;
    return scalar_pointer(tensor->handle->id);
}

// A pointer of the wrong type is refused, so the type asked for is the tensor's.
static Scalar take_pointer(const TorchCall *call) {
    Tensor *tensor = call->tensor;
    const IrType *element = call->node->type->element;
    Provenance *provenance = &tensor->elements->provenance;
    if (!tensor->name) tensor->name = provenance->name = ir_name_of(call->node->children[0]);
    if (!tensor->taken_at) tensor->taken_at = call->node;
    if (element->size) {
        tensor->element_bytes = element->size;
        provenance->element = element;
    }
    return scalar_pointer(tensor->elements->id);
}

static Scalar take_accessor(const TorchCall *call) {
    Path *path = call->path;
    const Scalar has_rank = path_binary(path, OP_EQUAL, call->tensor->shape->rank, call->operands[1].one);
    if (has_rank.term) symbols_require(path->symbols, has_rank, true);
    return take_pointer(call);
}

static bool measure(const TorchCall *call, bool is_whole, Scalar *result) {
    const int64_t bytes = tensor_element_bytes(call->path, call->tensor);
    *result = scalar_exact(bytes);
    if (bytes && is_whole)
        *result = path_binary(call->path, OP_MULTIPLY, shape_count(call->path, call->tensor->shape), *result);
    return bytes;
}

// Such a method may change the shape in place, as `resize_` does.
static void note_other_method(const TorchCall *call) {
    Tensor *tensor = call->tensor;
    if (!g_str_has_suffix(call->node->function->name, "_")) return;
    tensor->shape = shape_new(call->path, tensor->name, false);
    tensor->layout = LAYOUT_ASKED;
    tensor->is_contiguous = path_invent(call->path, NULL, "is_contiguous()", &IR_BOOL, 0);
    memset(tensor->strides, 0, sizeof tensor->strides);
}

static bool ask_tensor(const TorchCall *call, TensorOperation operation, Scalar *result) {
    Path *path = call->path;
    Tensor *tensor = call->tensor;
    const bool has_argument = call->node->count > 1 && !call->node->children[1]->is_implicit;
    switch (operation) {
    case TENSOR_SIZE:
    case TENSOR_STRIDE:
        if (call->node->count > 1)
            *result = extent_at(call, tensor, call->operands[1].one, operation == TENSOR_STRIDE);
        return call->node->count > 1;
    case TENSOR_SIZES:
    case TENSOR_STRIDES: list_extents(call, operation == TENSOR_STRIDES); break;
    case TENSOR_COUNT: *result = shape_count(path, tensor->shape); break;
    case TENSOR_RANK: *result = tensor->shape->rank; break;
    case TENSOR_ELEMENT_BYTES:
    case TENSOR_BYTES: return measure(call, operation == TENSOR_BYTES, result);
    case TENSOR_IS_DEFINED: *result = tensor->is_defined; break;
    case TENSOR_IS_CONTIGUOUS:
        tensor->layout = MAX(tensor->layout, LAYOUT_ASKED);
        *result = has_argument ? path_answer(path, call->node, call->operands) : tensor->is_contiguous;
        break;
    case TENSOR_DATA:
        if (call->node->type->library) return false;
        *result = take_pointer(call);
        break;
    case TENSOR_ACCESSOR: *result = take_accessor(call); break;
    case TENSOR_CONTIGUOUS: *result = alias(call, tensor->shape, tensor->type, !has_argument); break;
    case TENSOR_RESHAPE:
        if (object_at(call, 1)->library != LIBRARY_LIST) return false;
        *result =
            alias(call, listed_shape(call, 1, tensor->shape), tensor->type, tensor_is_dense(path, tensor));
        break;
    case TENSOR_CONVERT: *result = alias(call, tensor->shape, tensor_unknown_type(path), false); break;
    case TENSOR_WRITE:
        output_write(path, scalar_pointer(tensor->elements->id));
        path_usage(path, tensor->elements)->may_be_written = true;
        region_forget_all(tensor->elements);
        *result = call->operands[0].one;
        break;
    case TENSOR_EMPTY_LIKE:
    case TENSOR_FILLED_LIKE: *result = allocate(call, true, operation == TENSOR_EMPTY_LIKE); break;
    default: note_other_method(call); return false;
    }
    return true;
}

static Scalar current_stream(Path *path) {
    Torch *torch = path_torch(path);
    if (!torch->stream.region)
        torch->stream = scalar_pointer(path_invent(path, NULL, "the current stream", &IR_ADDRESS, 0).region);
    return torch->stream;
}

static Scalar undefined_tensor(Path *path) {
    Tensor *tensor = tensor_new(path, shape_new(path, NULL, false), tensor_unknown_type(path));
    tensor->is_defined = scalar_exact(0);
    return scalar_pointer(tensor->handle->id);
}

static Scalar list_length(const TorchCall *call) {
    return load_at(call, call->operands[0].one, IR_ADDRESS.size, &IR_SIZE);
}

bool path_tensor_call(Path *path, const IrNode *node, const Value *operands, Scalar *result) {
    const TensorOperation operation = node->function->model->tensor;
    const bool has_tensor = node->count && node->children[0]->type->library == LIBRARY_TENSOR;
    const TorchCall call = {path, node, operands, has_tensor ? tensor_at(path, operands[0].one) : NULL};
    path_torch(path)->validates |= operation == TENSOR_IS_CUDA || operation == TENSOR_IS_CONTIGUOUS;
    *result = scalar_exact(0);
    switch (operation) {
    case TENSOR_TYPE: *result = type_given(&call); break;
    case TENSOR_SAME:
    case TENSOR_OPTION:
        // With no argument, `device()` and its kin read an option.
        if (operation == TENSOR_OPTION && !names_element_type(node->type)) return false;
        *result = operand_at(node, operands, 1, 0);
        break;
    case TENSOR_IS_CUDA:
    case TENSOR_PROPERTY: *result = path_answer(path, node, operands); break;
    case TENSOR_UNDEFINED:
        if (!node->count) *result = undefined_tensor(path);
        return !node->count;
    case TENSOR_EMPTY:
    case TENSOR_FILLED: *result = allocate(&call, false, operation == TENSOR_EMPTY); break;
    case TENSOR_LIST: return make_list(&call);
    case TENSOR_LIST_ITEM: *result = list_item(&call, operand_at(node, operands, 2, 0)); break;
    case TENSOR_LIST_LAST:
        *result = list_item(&call, path_binary(path, OP_SUBTRACT, list_length(&call), scalar_exact(1)));
        break;
    case TENSOR_LIST_LENGTH: *result = list_length(&call); break;
    case TENSOR_CURRENT_STREAM: *result = current_stream(path); break;
    case TENSOR_DEFAULT_STREAM:
    case TENSOR_EXPORT: break;
    case TENSOR_WAIT:
        path_wait_for_all(path);
        tensors_note_wait(path);
        break;
    case TENSOR_GUARD:
        tensors_note_device(path);
        *result = path_answer(path, node, operands);
        break;
    default: return call.tensor && ask_tensor(&call, operation, result);
    }
    return true;
}
