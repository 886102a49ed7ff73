// Lowers PyTorch's accessors to the arithmetic that they do. One holds a pointer, sizes and strides: in
// arrays if it is packed, and otherwise by pointer.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

static const Lowered KEEP_CALL = {NULL, false};

typedef struct {
    IrField *data, *sizes, *strides;
} Layout;

// The fields lie in a base class, which starts where the accessor does.
static bool find_layout(Lowering *lowering, CXType type, Layout *layout) {
    *layout = (Layout){0};
    const Cursors fields = fields_of(lowering, clang_getCanonicalType(type));
    for (unsigned i = 0; i < fields.count; i++) {
        IrField *field = lower_field(lowering, fields.at[i]);
        if (strcmp(field->name, "data_") == 0) layout->data = field;
        if (strcmp(field->name, "sizes_") == 0) layout->sizes = field;
        if (strcmp(field->name, "strides_") == 0) layout->strides = field;
    }
    if (layout->data && layout->sizes && layout->strides) return true;
    const Cursors bases = bases_of(lowering, clang_getCanonicalType(type));
    return bases.count == 1 && find_layout(lowering, clang_getCursorType(bases.at[0]), layout);
}

static IrNode *item_address(Lowering *lowering, IrNode *accessor, IrField *list, IrNode *index) {
    IrNode *start = build_field(lowering, accessor, list);
    if (list->type->kind == TYPE_POINTER) start = build_load(lowering, start, list->type);
    return build_index(lowering, start, index, list->type->element);
}

static IrNode *item(Lowering *lowering, IrNode *accessor, IrField *list, IrNode *index) {
    return build_load(lowering, item_address(lowering, accessor, list, index), list->type->element);
}

// By offset, so that an access goes by the accessor's name.
static IrNode *data_of(Lowering *lowering, IrNode *accessor, const Layout *layout) {
    const IrField *data = layout->data;
    return build_load(lowering, build_offset(lowering, accessor, data->offset, data->type), data->type);
}

// PyTorch refuses a 32-bit accessor for a tensor that is too large, so the offset can't overflow.
static IrNode *slice_address(Lowering *lowering, IrNode *accessor, const Layout *layout, CXCursor index) {
    IrNode *stride = item(lowering, accessor, layout->strides, build_integer(lowering, &IR_LONG, 0));
    IrNode *offset =
        build_binary(lowering, OP_MULTIPLY, build_convert(lowering, lower_value(lowering, index), &IR_LONG),
                     build_convert(lowering, stride, &IR_LONG));
    return build_index(lowering, data_of(lowering, accessor, layout), offset, layout->data->type->element);
}

static Lowered lower_subscript(Lowering *lowering, const Call *call, const Layout *layout) {
    Layout inner;
    if (call->into && !find_layout(lowering, plain_type_of(call->cursor), &inner)) return KEEP_CALL;
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    IrNode *accessor = repeatable(lowering, lower_call_object(lowering, call), steps);
    IrNode *start =
        located(lowering, slice_address(lowering, accessor, layout, call->arguments.at[0]), call->cursor);
    if (!call->into) return (Lowered){after_steps(lowering, steps, start), true};
    IrField *const from[] = {layout->sizes, layout->strides};
    IrField *const to[] = {inner.sizes, inner.strides};
    for (size_t i = 0; i < G_N_ELEMENTS(from); i++)
        g_ptr_array_add(steps, build_store(lowering, build_field(lowering, call->into, to[i]),
                                           item_address(lowering, accessor, from[i],
                                                        build_integer(lowering, &IR_LONG, 1))));
    return (Lowered){after_steps(lowering, steps,
                                 build_store(lowering, build_field(lowering, call->into, inner.data), start)),
                     false};
}

Lowered lower_accessor_method(Lowering *lowering, const Call *call) {
    Layout layout;
    if (!call->has_object || !find_layout(lowering, class_of_member(call->callee), &layout)) return KEEP_CALL;
    const char *name = spelling_of(call->callee);
    if (strcmp(name, "data") == 0)
        return (Lowered){data_of(lowering, lower_call_object(lowering, call), &layout), false};
    if (call->arguments.count != 1) return KEEP_CALL;
    if (strcmp(name, "operator[]") == 0) return lower_subscript(lowering, call, &layout);
    if (strcmp(name, "size") != 0 && strcmp(name, "stride") != 0) return KEEP_CALL;
    return (Lowered){item(lowering, lower_call_object(lowering, call),
                          strcmp(name, "size") == 0 ? layout.sizes : layout.strides,
                          lower_value(lowering, call->arguments.at[0])),
                     false};
}

static IrNode *ask(Lowering *lowering, IrFunction *question, const IrType *type, IrNode *tensor,
                   int64_t number) {
    IrNode *node =
        build_call(lowering, question, (IrNode *[]){tensor, build_integer(lowering, &IR_LONG, number)}, 2);
    node->type = type;
    return node;
}

Lowered lower_new_accessor(Lowering *lowering, const Call *call, IrNode *tensor) {
    static const char *const QUESTIONS[] = {"at::Tensor::size", "at::Tensor::stride"};
    Layout layout;
    if (!find_layout(lowering, plain_type_of(call->cursor), &layout) ||
        layout.sizes->type->kind != TYPE_ARRAY)
        return (Lowered){NODE(lowering, IR_OPAQUE, &IR_VOID, tensor, call->into), false};
    const IrType *index = layout.sizes->type->element;
    const int64_t rank = layout.sizes->type->size / index->size;
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    tensor = repeatable(lowering, tensor, steps);
    IrNode *data =
        located(lowering, ask(lowering, call->function, layout.data->type, tensor, rank), call->cursor);
    g_ptr_array_add(steps, build_store(lowering, build_field(lowering, call->into, layout.data), data));
    IrField *const lists[] = {layout.sizes, layout.strides};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        IrFunction *question = unwritten_library_function(lowering, QUESTIONS[i], &QUESTIONS[i]);
        for (int64_t axis = 0; axis < rank; axis++)
            g_ptr_array_add(
                steps,
                build_store(
                    lowering,
                    item_address(lowering, call->into, lists[i], build_integer(lowering, &IR_LONG, axis)),
                    build_convert(lowering, ask(lowering, question, &IR_LONG, tensor, axis), index)));
    }
    return (Lowered){build_list(lowering, IR_SEQUENCE, &IR_VOID, steps), false};
}
