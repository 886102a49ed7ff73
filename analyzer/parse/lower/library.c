// Replaces calls of simple library functions with the IR that they amount to.
#include "analyzer/ir/query.h"
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

static const Lowered KEEP_CALL = {NULL, false};

static IrNode *argument_value(Lowering *lowering, const Call *call, unsigned position) {
    if (is_reference(clang_getArgType(clang_getCursorType(call->callee), position)))
        note_address_taken(lowering, call->arguments.at[position]);
    return lower_value(lowering, call->arguments.at[position]);
}

static Lowered lower_operator(Lowering *lowering, const Call *call, IrOperator op) {
    const IrType *type = type_of(lowering, call->cursor);
    const unsigned count = op < OP_CONVERT ? 2 : 1;
    if (call->arguments.count != count || ir_is_aggregate(type)) return KEEP_CALL;
    for (unsigned i = 0; i < count; i++)
        if (ir_is_aggregate(type_of(lowering, call->arguments.at[i]))) return KEEP_CALL;
    IrNode *first = build_convert(lowering, argument_value(lowering, call, 0), type);
    if (count == 2)
        return (Lowered){build_binary(lowering, op, first,
                                      build_convert(lowering, argument_value(lowering, call, 1), type)),
                         false};
    IrNode *node = NODE(lowering, IR_UNARY, type, first);
    node->op = op;
    return (Lowered){node, false};
}

enum { LOW_24_BITS = 0xffffff, SIGN_OF_24_BITS = 0x800000 };

// Of the built-in sizes and indices, only a grid's along x can need more than 16 bits.
static bool fits_23_bits(const IrNode *value) {
    if (value->kind == IR_UNARY && value->op == OP_CONVERT && value->type->size >= IR_INT.size)
        return fits_23_bits(value->children[0]);
    if (value->kind == IR_INTEGER) return value->number >= 0 && value->number < SIGN_OF_24_BITS;
    if (value->kind == IR_BUILTIN)
        return value->number != 3 * (int64_t)BUILTIN_BLOCK_INDEX &&
               value->number != 3 * (int64_t)BUILTIN_GRID_SIZE;
    return value->type->kind == TYPE_INTEGER && !value->type->is_signed && value->type->size <= 2;
}

// The sign is extended by a bias, so that the mask changes no value that fits.
static IrNode *low_24_bits(Lowering *lowering, IrNode *value) {
    if (fits_23_bits(value)) return value;
    const IrType *type = value->type;
    IrNode *mask = build_integer(lowering, type, LOW_24_BITS);
    if (!type->is_signed) return build_binary(lowering, OP_AND, value, mask);
    IrNode *bias = build_integer(lowering, &IR_LONG, SIGN_OF_24_BITS);
    IrNode *biased = build_binary(lowering, OP_ADD, build_convert(lowering, value, &IR_LONG), bias);
    return build_convert(
        lowering, build_binary(lowering, OP_SUBTRACT, build_binary(lowering, OP_AND, biased, mask), bias),
        type);
}

static Lowered lower_multiply_24(Lowering *lowering, const Call *call) {
    if (call->arguments.count != 2) return KEEP_CALL;
    IrNode *left = low_24_bits(lowering, lower_value(lowering, call->arguments.at[0]));
    IrNode *right = low_24_bits(lowering, lower_value(lowering, call->arguments.at[1]));
    return (Lowered){build_binary(lowering, OP_MULTIPLY, left, right), false};
}

static Lowered lower_divide_up(Lowering *lowering, const Call *call) {
    const IrType *type = type_of(lowering, call->cursor);
    if (call->arguments.count != 2 || type->kind != TYPE_INTEGER) return KEEP_CALL;
    IrNode *divisor = build_convert(lowering, argument_value(lowering, call, 1), type);
    IrNode *again = build_convert(lowering, argument_value(lowering, call, 1), type);
    if (!ir_same_value(divisor, again)) return KEEP_CALL;
    IrNode *sum = build_binary(lowering, OP_ADD,
                               build_convert(lowering, argument_value(lowering, call, 0), type), again);
    return (Lowered){build_binary(lowering, OP_DIVIDE,
                                  build_binary(lowering, OP_SUBTRACT, sum, build_integer(lowering, type, 1)),
                                  divisor),
                     false};
}

static Lowered lower_kernel_handle(Lowering *lowering, const Call *call) {
    if (call->arguments.count != 2) return KEEP_CALL;
    IrNode *handle = lower_value(lowering, call->arguments.at[0]);
    IrNode *store = build_store(lowering, handle, lower_value(lowering, call->arguments.at[1]));
    const IrType *status = call->function->result;
    return (Lowered){NODE(lowering, IR_SEQUENCE, status, store, build_integer(lowering, status, 0)), false};
}

// Stores the call's arguments side by side, as dim3's constructor and make_int2 do.
static Lowered lower_components(Lowering *lowering, const Call *call, const IrType *type) {
    if (!call->into || type->leaf_count != call->arguments.count) return KEEP_CALL;
    g_autoptr(GPtrArray) stores = g_ptr_array_new();
    for (unsigned i = 0; i < type->leaf_count; i++) {
        const IrLeaf *leaf = &type->leaves[i];
        g_ptr_array_add(
            stores,
            build_store(lowering, build_offset(lowering, call->into, leaf->offset, leaf->type),
                        build_convert(lowering, lower_argument(lowering, call, i, NULL), leaf->type)));
    }
    return (Lowered){build_list(lowering, IR_SEQUENCE, &IR_VOID, stores), false};
}

// In `swap(i, a[i])` the first store must not move the second address.
static IrNode *fixed_address(Lowering *lowering, CXCursor argument, GPtrArray *steps) {
    IrNode *address = lower_address(lowering, argument);
    note_reassigned(lowering, address);
    return repeatable(lowering, address, steps);
}

// Gives `address` a new value, and the old one as the result.
static Lowered lower_exchange(Lowering *lowering, const Call *call, bool swaps) {
    if (call->arguments.count != 2) return KEEP_CALL;
    const IrType *type = type_of(lowering, call->arguments.at[0]);
    if (ir_is_aggregate(type) && !swaps) return KEEP_CALL;
    IrVariable *held = new_local(lowering, NULL, type);
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    IrNode *first = fixed_address(lowering, call->arguments.at[0], steps);
    IrNode *second = swaps ? fixed_address(lowering, call->arguments.at[1], steps) : NULL;
    IrNode *old = value_of(lowering, (Lowered){build_variable(lowering, held), true}, type);
    IrNode *hold = lower_assignment(lowering, build_variable(lowering, held),
                                    value_of(lowering, (Lowered){first, true}, type), type)
                       .node;
    IrNode *replace = lower_assignment(lowering, first,
                                       swaps ? value_of(lowering, (Lowered){second, true}, type)
                                             : lower_value(lowering, call->arguments.at[1]),
                                       type)
                          .node;
    IrNode *last = swaps ? lower_assignment(lowering, second, old, type).node : old;
    return (Lowered){after_steps(lowering, steps,
                                 NODE(lowering, IR_SEQUENCE, last->type, build_declare(lowering, held, NULL),
                                      hold, replace, last)),
                     false};
}

// The constructor that forwarded arguments reach, if only one of the user's takes so many and all are plain.
static CXCursor constructor_taking(Lowering *lowering, CXType type, Cursors arguments) {
    const Cursors methods = methods_of(lowering, type);
    CXCursor found = clang_getNullCursor();
    for (unsigned i = 0; i < methods.count; i++) {
        const CXCursor method = methods.at[i];
        if (method.kind != CXCursor_Constructor || clang_CXXConstructor_isCopyConstructor(method) ||
            clang_CXXConstructor_isMoveConstructor(method) ||
            clang_Cursor_getNumArguments(method) != (int)arguments.count)
            continue;
        if (!clang_Cursor_isNull(found)) return clang_getNullCursor();
        found = method;
    }
    for (unsigned i = 0; i < arguments.count && !clang_Cursor_isNull(found); i++)
        if (ir_is_aggregate(type_of(lowering, arguments.at[i])) ||
            is_reference(clang_getArgType(clang_getCursorType(found), i)) ||
            ir_is_aggregate(lower_type(lowering, clang_getArgType(clang_getCursorType(found), i))))
            return clang_getNullCursor();
    return found;
}

static IrNode *construct_forwarded(Lowering *lowering, const Call *call, CXCursor constructor,
                                   IrNode *object) {
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    g_ptr_array_add(arguments, object);
    for (unsigned i = 0; i < call->arguments.count; i++)
        g_ptr_array_add(
            arguments,
            build_convert(lowering, lower_value(lowering, call->arguments.at[i]),
                          lower_type(lowering, clang_getArgType(clang_getCursorType(constructor), i))));
    return located(
        lowering,
        build_call(lowering, function_of(lowering, constructor), (IrNode **)arguments->pdata, arguments->len),
        call->cursor);
}

static Lowered lower_make_smart_pointer(Lowering *lowering, const Call *call) {
    const IrType *type = type_of(lowering, call->cursor);
    const CXType element =
        clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(plain_type_of(call->cursor), 0));
    const bool is_array = element.kind == CXType_IncompleteArray && call->arguments.count == 1;
    const CXCursor constructor = constructor_taking(lowering, element, call->arguments);
    const bool is_scalar = call->arguments.count == 1 && !ir_is_aggregate(lower_type(lowering, element)) &&
                           !ir_is_aggregate(type_of(lowering, call->arguments.at[0]));
    if (type->library != LIBRARY_SMART_POINTER || has_own_allocator(lowering, element) ||
        (!is_array && !is_scalar && call->arguments.count && clang_Cursor_isNull(constructor)))
        return KEEP_CALL;
    IrNode *allocation =
        NODE(lowering, IR_NEW, pointer_to(lowering, type->element),
             is_array ? lower_value(lowering, call->arguments.at[0]) : build_integer(lowering, &IR_SIZE, 1));
    allocation->operand_type = type->element;
    allocation->is_array = is_array;
    IrNode *store = build_store(lowering, call->into, located(lowering, allocation, call->cursor));
    if (is_array) return (Lowered){store, false};
    IrNode *object = build_load(lowering, call->into, allocation->type);
    IrNode *construct = NULL;
    if (is_scalar)
        construct = lower_initializer(lowering, call->arguments.at[0], object, element);
    else if (call->arguments.count)
        construct = construct_forwarded(lowering, call, constructor, object);
    else if (clang_Cursor_isNull(constructor) ||
             clang_CXXMethod_isDefaulted(constructor)) // So it starts as zeros.
        construct = NODE(lowering, IR_SEQUENCE, &IR_VOID, build_zero(lowering, object, type->element),
                         lower_default_construction(lowering, object, element));
    else
        construct = lower_default_construction(lowering, object, element);
    return (Lowered){NODE(lowering, IR_SEQUENCE, &IR_VOID, store, construct), false};
}

static const IrType *as_volatile(Lowering *lowering, const IrType *type) {
    IrType *copy = arena_copy(lowering->program->arena, type, sizeof *type);
    copy->is_volatile = true;
    return copy;
}

static Lowered lower_modelled(Lowering *lowering, const Call *call, const CallModel *model) {
    const Cursors arguments = call->arguments;
    if (model->effect == CALL_TRAP) return (Lowered){lower_trap(lowering, call->cursor, arguments), false};
    if (model->effect == CALL_BUILTIN && call->into && strstr(call->function->name, "::thread_block::"))
        return (Lowered){build_builtin_vector(lowering, model->builtin, call->into), false};
    if (model->effect == CALL_MAKE_SMART_POINTER) return lower_make_smart_pointer(lowering, call);
    if (!arguments.count) return KEEP_CALL;
    const IrType *type = type_of(lowering, call->cursor);
    switch (model->effect) {
    case CALL_OPERATOR: return lower_operator(lowering, call, model->op);
    case CALL_MULTIPLY_24: return lower_multiply_24(lowering, call);
    case CALL_DIVIDE_UP: return lower_divide_up(lowering, call);
    case CALL_KERNEL_HANDLE: return lower_kernel_handle(lowering, call);
    case CALL_IDENTITY:
        if (call->into || (arguments.count != 1 && !g_str_has_prefix(model->name, "__builtin")))
            return KEEP_CALL;
        if (is_reference(clang_getCursorResultType(call->callee)))
            return lower_expression(lowering, arguments.at[0]);
        if (ir_is_aggregate(type_of(lowering, arguments.at[0]))) return KEEP_CALL;
        return (Lowered){build_convert(lowering, lower_value(lowering, arguments.at[0]), type), false};
    case CALL_ADDRESS_OF: return (Lowered){lower_address(lowering, arguments.at[0]), false};
    case CALL_LOAD: {
        IrNode *address = lower_value(lowering, arguments.at[0]);
        // These go past the first cache, as a volatile load does.
        if (!call->into && (g_str_equal(model->name, "__ldcg") || g_str_equal(model->name, "__ldcv")))
            type = as_volatile(lowering, type);
        return (Lowered){call->into ? build_copy(lowering, call->into, address, type)
                                    : build_load(lowering, address, type),
                         false};
    }
    case CALL_STORE: {
        if (arguments.count != 2) return KEEP_CALL;
        IrNode *address = lower_value(lowering, arguments.at[0]);
        return (Lowered){lower_assignment(lowering, address, lower_value(lowering, arguments.at[1]),
                                          type_of(lowering, arguments.at[1]))
                             .node,
                         false};
    }
    case CALL_SWAP:
    case CALL_EXCHANGE: return lower_exchange(lowering, call, model->effect == CALL_SWAP);

    default: return KEEP_CALL;
    }
}

// A group's method takes the group as a number. Some are static, and go by the object's type alone.
static Lowered lower_group_call(Lowering *lowering, const Call *call) {
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    if (call->callee.kind == CXCursor_CXXMethod) {
        const CXCursor member = without_wrappers(lowering, operands_of(lowering, call->cursor).at[0]);
        const Cursors objects = operands_of(lowering, member);
        const CXCursor object = objects.count ? without_wrappers(lowering, objects.at[0]) : member;
        g_ptr_array_add(arguments, type_of(lowering, object)->library == LIBRARY_GROUP
                                       ? lower_value(lowering, object)
                                       : build_leaf(lowering, IR_OPAQUE, &IR_LONG));
    }
    for (unsigned i = 0; i < call->arguments.count; i++) {
        const CXCursor inner = without_wrappers(lowering, call->arguments.at[i]);
        g_ptr_array_add(arguments, type_of(lowering, inner)->library == LIBRARY_GROUP
                                       ? lower_value(lowering, inner)
                                       : lower_argument(lowering, call, i, NULL));
    }
    if (call->function->model->group == GROUP_PARTITION &&
        clang_Cursor_getTemplateArgumentKind(call->callee, 0) == CXTemplateArgumentKind_Integral)
        g_ptr_array_add(arguments, build_integer(lowering, &IR_LONG,
                                                 clang_Cursor_getTemplateArgumentValue(call->callee, 0)));
    IrNode *node = build_call(lowering, call->function, (IrNode **)arguments->pdata, arguments->len);
    node->traits |= TRAIT_WRITES;
    return (Lowered){node, false};
}

// A container's method may belong to a base class, which doesn't say what the container is.
static void name_container(Lowering *lowering, const Call *call) {
    if (!call->has_object || clang_Cursor_isNull(call->object)) return;
    const IrType *type = type_of(lowering, without_wrappers(lowering, call->object));
    if (type->kind == TYPE_POINTER) type = type->element;
    if (type->library >= LIBRARY_VECTOR) call->function->owner = type;
}

Lowered lower_library_call(Lowering *lowering, const Call *call) {
    const IrFunction *function = call->function;
    const IrType *type = type_of(lowering, call->cursor);
    if (strcmp(function->name, "dim3::dim3") == 0 && call->arguments.count == 1)
        return (Lowered){
            build_copy(lowering, call->into, lower_address(lowering, call->arguments.at[0]), type), false};
    if (strcmp(function->name, "dim3::dim3") == 0 ||
        g_str_has_prefix(function->name, "cuda::aligned_size_t::") ||
        g_str_has_prefix(function->name, "make_"))
        return lower_components(lowering, call, type);
    // dim3 and threadIdx convert to one another.
    if (call->callee.kind == CXCursor_ConversionFunction && call->into && type->leaf_count == 3 &&
        function->owner->leaf_count == 3)
        return (Lowered){build_copy(lowering, call->into, lower_call_object(lowering, call), type), false};
    IrNode *text = lower_literal_string(lowering, call);
    if (text) return (Lowered){text, false};
    if (!function->model) return lower_value_holder(lowering, call);
    if (function->model->effect == CALL_GROUP) return lower_group_call(lowering, call);
    if (function->model->effect == CALL_MAP) return lower_map_call(lowering, call);
    if (function->model->effect == CALL_CONTAINER) name_container(lowering, call);
    return lower_modelled(lowering, call, function->model);
}
