// Lowers the methods and operators of library classes that are scalars in the IR, and of std::array.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

static const Lowered KEEP_CALL = {NULL, false};

static bool is_scalar_class(const IrType *type) {
    return type->library && !ir_is_aggregate(type);
}

static bool is_named(const Call *call, const char *name) {
    return strcmp(spelling_of(call->callee), name) == 0;
}

// Reads `operator+` as OP_ADD, and `operator+=` as OP_ADD that `assigns`.
static bool operator_named(const char *name, IrOperator *op, bool *assigns) {
    if (!g_str_has_prefix(name, "operator")) return false;
    name += strlen("operator");
    for (*op = OP_ADD; *op <= OP_NOT_EQUAL; ++*op) {
        const char *text = ir_operator_text(*op);
        if (!g_str_has_prefix(name, text)) continue;
        *assigns = !ir_is_comparison(*op) && strcmp(name + strlen(text), "=") == 0;
        if (*assigns || !name[strlen(text)]) return true;
    }
    return false;
}

static Lowered lower_construction(Lowering *lowering, const Call *call, const IrType *type) {
    if (!call->arguments.count) return (Lowered){build_leaf(lowering, IR_OPAQUE, type), false};
    const CXCursor source = without_wrappers(lowering, call->arguments.at[0]);
    if (call->arguments.count > 1 || ir_is_aggregate(type_of(lowering, source))) return KEEP_CALL;
    return (Lowered){build_convert(lowering, lower_value(lowering, source), type), false};
}

// `first` is the object, or a free operator's first argument.
static Lowered lower_scalar_operation(Lowering *lowering, const Call *call, CXCursor first, Cursors rest) {
    const IrType *type = type_of(lowering, first);
    const IrType *result = type_of(lowering, call->cursor);
    if (ir_is_aggregate(result) && type->library != LIBRARY_ITERATOR && !is_named(call, "operator="))
        return KEEP_CALL;
    // Thrust's iterators are compared and subtracted as objects of their base class.
    const CXCursor unwrapped = rest.count == 1 ? without_wrappers(lowering, rest.at[0]) : first;
    if (rest.count == 1 && type->kind == TYPE_POINTER && ir_is_aggregate(type_of(lowering, rest.at[0])) &&
        type_of(lowering, unwrapped)->library == type->library)
        rest.at = &unwrapped;
    if (rest.count > 1 || (rest.count && ir_is_aggregate(type_of(lowering, rest.at[0])))) return KEEP_CALL;
    if (is_named(call, "operator="))
        return lower_assignment(lowering, lower_address(lowering, first), lower_value(lowering, rest.at[0]),
                                type);
    if (call->callee.kind == CXCursor_ConversionFunction || is_named(call, "get") || is_named(call, "base") ||
        is_named(call, "operator->"))
        return (Lowered){build_convert(lowering, lower_value(lowering, first), result), false};
    if (type->library == LIBRARY_ITERATOR && is_named(call, "operator*"))
        return (Lowered){lower_value(lowering, first), true};
    if (type->library == LIBRARY_ITERATOR && is_named(call, "operator[]"))
        return (Lowered){build_index(lowering, lower_value(lowering, first),
                                     lower_value(lowering, rest.at[0]), type->element),
                         true};
    if (is_named(call, "operator++") || is_named(call, "operator--")) {
        IrNode *node =
            build_update(lowering, is_named(call, "operator++") ? OP_ADD : OP_SUBTRACT,
                         lower_address(lowering, first), type, build_integer(lowering, &IR_INT, 1));
        node->postfix = rest.count;
        return (Lowered){node, false};
    }
    IrOperator op = OP_ADD;
    bool assigns = false;
    if (!rest.count || !operator_named(spelling_of(call->callee), &op, &assigns)) return KEEP_CALL;
    IrNode *left = assigns ? lower_address(lowering, first) : lower_value(lowering, first);
    IrNode *right = lower_value(lowering, rest.at[0]);
    // PyTorch's narrow types mix with `float` and `int`.
    if (!assigns && result->kind == TYPE_REAL) {
        left = build_convert(lowering, left, result);
        right = build_convert(lowering, right, result);
    }
    if (assigns) return (Lowered){build_update(lowering, op, left, type, right), false};
    IrNode *value = lower_arithmetic(lowering, op, left, right);
    // Only its type tells Thrust's algorithms which side a pointer is on.
    return (Lowered){
        result->library == LIBRARY_DEVICE_POINTER ? build_convert(lowering, value, result) : value, false};
}

static Lowered lower_array_method(Lowering *lowering, const Call *call, const IrType *type) {
    const int64_t length = type->element->size ? type->size / type->element->size : 0;
    if (is_named(call, "size")) return (Lowered){build_integer(lowering, &IR_SIZE, length), false};
    IrNode *index = NULL;
    if (is_named(call, "operator[]") || is_named(call, "at"))
        index = lower_value(lowering, call->arguments.at[0]);
    if (is_named(call, "data") || is_named(call, "begin") || is_named(call, "front"))
        index = build_integer(lowering, &IR_LONG, 0);
    if (is_named(call, "end") || is_named(call, "back"))
        index = build_integer(lowering, &IR_LONG, length - is_named(call, "back"));
    if (!index) return KEEP_CALL;
    return (Lowered){build_index(lowering, lower_call_object(lowering, call), index, type->element),
                     is_reference(clang_getCursorResultType(call->callee))};
}

// As in `sum += half`.
static bool mixes_with_small_real(Lowering *lowering, const Call *call) {
    if (call->has_object || call->arguments.count != 2) return false;
    const IrType *left = type_of(lowering, call->arguments.at[0]);
    return (left->kind == TYPE_REAL || left->kind == TYPE_INTEGER) &&
           type_of(lowering, call->arguments.at[1])->library == LIBRARY_SMALL_REAL;
}

Lowered lower_class_operation(Lowering *lowering, const Call *call) {
    if (g_str_has_prefix(call->function->name, "std::optional::")) return lower_optional_call(lowering, call);
    const IrType *result = type_of(lowering, call->cursor);
    if (call->function->is_constructor)
        return is_scalar_class(result) ? lower_construction(lowering, call, result) : KEEP_CALL;
    if (call->has_object && call->function->owner->library == LIBRARY_ARRAY)
        return lower_array_method(lowering, call, call->function->owner);
    if (call->function->model && call->function->model->effect == CALL_GROUP) return KEEP_CALL;
    if (call->has_object ? clang_Cursor_isNull(call->object)
                         : !call->arguments.count || !g_str_has_prefix(spelling_of(call->callee), "operator"))
        return KEEP_CALL;
    // A method may come from a base class, to which the object has been converted.
    CXCursor first = call->has_object ? call->object : call->arguments.at[0];
    if (!mixes_with_small_real(lowering, call)) {
        if (!is_scalar_class(type_of(lowering, first))) first = without_wrappers(lowering, first);
        if (!is_scalar_class(type_of(lowering, first))) return KEEP_CALL;
    }
    return lower_scalar_operation(
        lowering, call, first,
        call->has_object ? call->arguments : (Cursors){call->arguments.at + 1, call->arguments.count - 1});
}
