// Lowers calls into PyTorch. A tensor is a handle, and so a scalar in the IR, as are a stream, a device and
// a type. They are passed by value, however they are declared.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

static const Lowered KEEP_CALL = {NULL, false};

static bool is_torch_value(const IrType *type) {
    return type->library == LIBRARY_TENSOR || type->library == LIBRARY_TORCH_VALUE;
}

// A method may come from a base class, to which the object has been converted.
static CXCursor before_conversion(Lowering *lowering, CXCursor expression) {
    const CXCursor inner = without_wrappers(lowering, expression);
    return is_torch_value(type_of(lowering, inner)) ? inner : expression;
}

static IrNode *lower_object(Lowering *lowering, const Call *call) {
    const IrType *owner = call->function->owner;
    if (!is_torch_value(owner)) return lower_call_object(lowering, call);
    if (clang_Cursor_isNull(call->object) || plain_type_of(call->object).kind == CXType_Pointer)
        return build_load(lowering, lower_call_object(lowering, call), owner);
    return lower_value(lowering, before_conversion(lowering, call->object));
}

static IrNode *lower_operand(Lowering *lowering, const Call *call, unsigned position) {
    const CXCursor argument = call->arguments.at[position];
    const bool is_written = !clang_Range_isNull(clang_getCursorExtent(argument));
    return is_written && is_torch_value(type_of(lowering, argument))
               ? lower_value(lowering, before_conversion(lowering, argument))
               : lower_argument(lowering, call, position, NULL);
}

static bool handles_torch_value(Lowering *lowering, const Call *call) {
    if (call->function->model) return call->function->model->effect == CALL_TENSOR;
    if (!is_torch_name(call->function->name)) return false;
    bool handles = call->function->owner && is_torch_value(call->function->owner);
    for (unsigned i = 0; i < call->arguments.count; i++)
        handles |= is_torch_value(type_of(lowering, call->arguments.at[i]));
    return handles;
}

static bool copies_whole(Lowering *lowering, const Call *call) {
    const IrType *owner = call->function->owner;
    if (!owner || call->arguments.count != 1) return false;
    return owner->library == LIBRARY_TENSOR
               ? type_of(lowering, call->arguments.at[0])->library == LIBRARY_TENSOR
               : same_class(plain_type_of(call->arguments.at[0]), class_of_member(call->callee));
}

static Lowered lower_by_value(Lowering *lowering, const Call *call) {
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    const bool constructs = call->function->is_constructor;
    if (constructs && call->into) g_ptr_array_add(operands, call->into);
    if (call->has_object) g_ptr_array_add(operands, lower_object(lowering, call));
    for (unsigned i = 0; i < call->arguments.count; i++)
        g_ptr_array_add(operands, lower_operand(lowering, call, i));
    if (!constructs && call->into) g_ptr_array_add(operands, call->into);
    IrNode *node =
        located(lowering, build_call(lowering, call->function, (IrNode **)operands->pdata, operands->len),
                call->cursor);
    const IrType *result = type_of(lowering, call->cursor);
    const bool gives_reference = is_reference(clang_getCursorResultType(call->callee));
    if (!is_torch_value(result)) return (Lowered){node, gives_reference};
    node->type = result;
    if (!gives_reference) return (Lowered){node, false};
    IrVariable *held = new_local(lowering, NULL, result);
    return (Lowered){
        with_temporary(lowering, held, build_store(lowering, build_variable(lowering, held), node)), true};
}

// fastAtomicAdd(base, index, count, value, ...) is an atomic sum at `base + index`.
static Lowered lower_indexed_atomic(Lowering *lowering, const Call *call) {
    enum { BASE, INDEX, COUNT, VALUE };
    const CXCursor *arguments = call->arguments.at;
    // Another overload takes an accessor.
    if (call->arguments.count <= VALUE || type_of(lowering, arguments[BASE])->kind != TYPE_POINTER)
        return lower_opaque(lowering, call->cursor);
    IrNode *base = lower_value(lowering, arguments[BASE]);
    IrNode *operands[] = {
        build_index(lowering, base, lower_value(lowering, arguments[INDEX]), base->type->element),
        lower_value(lowering, arguments[VALUE])};
    IrNode *sum = build_call(lowering, call->function, operands, G_N_ELEMENTS(operands));
    return (Lowered){located(lowering, sum, call->cursor), false};
}

Lowered lower_torch_call(Lowering *lowering, const Call *call) {
    const IrFunction *function = call->function;
    if (is_torch_name(function->name) && function->model && function->model->effect == CALL_ATOMIC)
        return lower_indexed_atomic(lowering, call);
    if (is_torch_name(function->name) && strstr(function->name, "TensorAccessor"))
        return lower_accessor_method(lowering, call);
    if (!handles_torch_value(lowering, call)) return KEEP_CALL;
    if (function->model && function->model->tensor == TENSOR_ACCESSOR && call->into)
        return lower_new_accessor(lowering, call, lower_object(lowering, call));
    const bool assigns = strcmp(spelling_of(call->callee), "operator=") == 0;
    if (!(assigns || function->is_constructor) || !copies_whole(lowering, call))
        return lower_by_value(lowering, call);
    if (!is_torch_value(function->owner)) return KEEP_CALL;
    IrNode *value = lower_operand(lowering, call, 0);
    if (function->is_constructor) return (Lowered){value, false};
    // To assign to a temporary, as in `x[0] = y`, copies the elements.
    if (clang_Type_getCXXRefQualifier(clang_getCursorType(call->callee)) == CXRefQualifier_RValue)
        return lower_by_value(lowering, call);
    return lower_assignment(lowering, lower_address(lowering, before_conversion(lowering, call->object)),
                            value, function->owner);
}
