// Lowers calls, of constructors and operators too.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

static Call describe_call(Lowering *lowering, CXCursor expression, IrNode *into) {
    Call call = {.cursor = expression,
                 .callee = clang_getCursorReferenced(expression),
                 .object = clang_getNullCursor(),
                 .into = into};
    const unsigned count = (unsigned)MAX(clang_Cursor_getNumArguments(expression), 0);
    CXCursor *arguments = ARENA_ARRAY(lowering->program->arena, CXCursor, count);
    for (unsigned i = 0; i < count; i++) arguments[i] = clang_Cursor_getArgument(expression, i);
    call.arguments = (Cursors){arguments, count};
    const Cursors operands = operands_of(lowering, expression);
    const CXCursor first =
        operands.count ? without_wrappers(lowering, operands.at[0]) : clang_getNullCursor();
    // In `lookup(key)(x)`, libclang names `lookup` as what the outer call refers to.
    const bool calls_result = first.kind == CXCursor_CallExpr && call.callee.kind != CXCursor_Constructor &&
                              clang_equalCursors(clang_getCursorReferenced(first), call.callee) &&
                              operands.count > count && type_of(lowering, first)->kind == TYPE_POINTER &&
                              !type_of(lowering, first)->library;
    if (!is_function(call.callee) || calls_result) {
        call.callee = clang_getNullCursor();
        return call;
    }
    call.function = function_of(lowering, call.callee);
    call.has_object = call.function->owner && !call.function->is_constructor;
    if (call.has_object && (int)count > clang_Cursor_getNumArguments(call.callee) &&
        g_str_has_prefix(spelling_of(call.callee), "operator")) {
        call.object = arguments[0];
        call.arguments = (Cursors){arguments + 1, count - 1};
    } else if (call.has_object && first.kind == CXCursor_MemberRefExpr) {
        const Cursors objects = operands_of(lowering, first);
        if (objects.count) call.object = objects.at[0];
    }
    return call;
}

static CXType signature_of(Lowering *lowering, const Call *call) {
    if (call->function) return clang_getCursorType(call->callee);
    const CXType type = plain_type_of(operands_of(lowering, call->cursor).at[0]);
    return type.kind == CXType_Pointer ? clang_getPointeeType(type) : type;
}

IrNode *lower_call_object(Lowering *lowering, const Call *call) {
    if (clang_Cursor_isNull(call->object)) return lower_this(lowering);
    return plain_type_of(call->object).kind != CXType_Record ? lower_value(lowering, call->object)
                                                             : lower_address(lowering, call->object);
}

// A default argument has no children and no place; its expression belongs to the parameter.
static bool is_default_argument(Lowering *lowering, CXCursor argument) {
    return argument.kind == CXCursor_UnexposedExpr && !children_of(lowering, argument).count &&
           clang_Range_isNull(clang_getCursorExtent(argument));
}

// A temporary lives to the end of its statement, which is the end of the call only if the call gives nothing.
static void destroy_after_call(Lowering *lowering, const Call *call, CXCursor argument, IrNode *address,
                               GPtrArray *cleanups) {
    if (!cleanups || !call->function || call->function->is_constructor ||
        call->function->result->kind != TYPE_VOID || address->kind != IR_SEQUENCE || !address->count)
        return;
    const IrNode *last = address->children[address->count - 1];
    if (!ir_is_local(last) || last->variable->name || !last->variable->type->copies_flat) return;
    IrNode *destroy =
        lower_destruction(lowering, located(lowering, build_variable(lowering, last->variable), argument),
                          *(const CXType *)last->variable->type->origin);
    if (!destroy) return;
    g_ptr_array_add(cleanups, destroy);
    address->loss = LOSS_NONE;
}

static IrNode *bind_argument(Lowering *lowering, const Call *call, CXCursor argument, CXType parameter,
                             GPtrArray *cleanups) {
    const IrType *type = type_of(lowering, argument);
    if (is_reference(parameter)) {
        note_address_taken(lowering, argument);
        const IrType *reference = lower_type(lowering, parameter);
        // A library function only reads a scalar that is constant or moved, so it may as well have the value.
        const bool only_reads =
            reference->element->is_const ||
            (clang_getCanonicalType(parameter).kind == CXType_RValueReference && !type->library);
        const bool is_symbol = call->function && call->function->model && call->function->model->symbol;
        if (call->function && call->function->is_library && only_reads && !ir_is_aggregate(type) &&
            !is_symbol)
            return lower_value(lowering, argument);
        IrNode *address = lower_address(lowering, argument);
        if (!reference->element->is_const) note_reassigned(lowering, address);
        destroy_after_call(lowering, call, argument, address, cleanups);
        return call->function && call->function->has_body ? address
                                                          : build_convert(lowering, address, reference);
    }
    if (type->kind != TYPE_RECORD) return lower_value(lowering, argument);
    IrVariable *copy = new_local(lowering, NULL, type);
    IrNode *fill =
        lower_into(lowering, argument, build_variable(lowering, copy), clang_getCursorType(argument));
    IrNode *destroy = lower_destruction(lowering, located(lowering, build_variable(lowering, copy), argument),
                                        clang_getCursorType(argument));
    if (destroy && cleanups) g_ptr_array_add(cleanups, destroy);
    return with_temporary(lowering, copy, fill);
}

IrNode *lower_argument(Lowering *lowering, const Call *call, unsigned position, GPtrArray *cleanups) {
    CXCursor argument = call->arguments.at[position];
    const CXType parameter = clang_getArgType(signature_of(lowering, call), position);
    if (!call->function || !is_default_argument(lowering, argument)) {
        IrNode *node =
            located(lowering, bind_argument(lowering, call, argument, parameter, cleanups), argument);
        node->in_macro = call->function && call->function->model && comes_from_macro(argument);
        return node;
    }
    IrNode *node = is_reference(parameter) ? NULL : lower_constant(lowering, argument);
    const CXCursor written =
        clang_Cursor_getVarDeclInitializer(clang_Cursor_getArgument(call->callee, position));
    // A template's default argument is instantiated only in part, and a library's stream is always 0.
    if (!node && call->function->is_library && plain_type_of(argument).kind == CXType_Pointer)
        node = build_integer(lowering, &IR_ADDRESS, 0);
    if (!node)
        node = bind_argument(lowering, call,
                             clang_Cursor_isNull(written) || call->function->is_library ? argument : written,
                             parameter, cleanups);
    node->is_implicit = true;
    return node;
}

IrNode *with_cleanups(Lowering *lowering, IrNode *node, const GPtrArray *cleanups) {
    if (!cleanups->len) return node;
    IrNode *clean = build_list(lowering, IR_SEQUENCE, &IR_VOID, cleanups);
    if (node->type->kind == TYPE_VOID) return NODE(lowering, IR_SEQUENCE, &IR_VOID, node, clean);
    IrVariable *result = new_local(lowering, NULL, node->type);
    IrNode *keep = NODE(lowering, IR_SEQUENCE, &IR_VOID,
                        build_store(lowering, build_variable(lowering, result), node), clean);
    return build_load(lowering, with_temporary(lowering, result, keep), node->type);
}

static Lowered lower_defaulted(Lowering *lowering, const Call *call) {
    const CXType type = class_of_member(call->callee);
    if (call->callee.kind == CXCursor_Destructor) return (Lowered){build_nothing(lowering), false};
    if (!call->function->is_constructor) {
        if (call->arguments.count != 1 || strcmp(spelling_of(call->callee), "operator=") != 0)
            return (Lowered){NULL, false};
        IrNode *to = lower_call_object(lowering, call);
        note_reassigned(lowering, to);
        return (Lowered){
            lower_memberwise_copy(lowering, to, lower_address(lowering, call->arguments.at[0]), type), true};
    }
    if (!call->arguments.count)
        return (Lowered){lower_default_construction(lowering, call->into, clang_getCursorType(call->cursor)),
                         false};
    return (Lowered){
        lower_memberwise_copy(lowering, call->into, lower_address(lowering, call->arguments.at[0]), type),
        false};
}

// A wait whose template argument counts groups of copies gets that as its last argument.
static bool counts_groups(const Call *call) {
    return call->function && call->function->is_library &&
           (g_str_has_suffix(call->function->name, "wait_prior") ||
            strstr(call->function->name, "bulk_wait_group")) &&
           clang_Cursor_getTemplateArgumentKind(call->callee, 0) == CXTemplateArgumentKind_Integral;
}

static Lowered lower_plain_call(Lowering *lowering, const Call *call) {
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    g_autoptr(GPtrArray) cleanups = g_ptr_array_new();
    const bool constructs = call->function && call->function->is_constructor;
    if (!call->function)
        g_ptr_array_add(arguments, lower_value(lowering, operands_of(lowering, call->cursor).at[0]));
    if (constructs && call->into) g_ptr_array_add(arguments, call->into);
    if (call->has_object) {
        IrNode *object = lower_call_object(lowering, call);
        if (!call->function->is_query) note_reassigned(lowering, object);
        g_ptr_array_add(arguments, object);
    }
    for (unsigned i = 0; i < call->arguments.count; i++)
        g_ptr_array_add(arguments, lower_argument(lowering, call, i, cleanups));
    if (counts_groups(call))
        g_ptr_array_add(arguments, build_integer(lowering, &IR_LONG,
                                                 clang_Cursor_getTemplateArgumentValue(call->callee, 0)));
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    if (call->function && call->function->is_library) note_lost_callables(lowering, call, steps);
    if (call->function && call->function->is_library && !call->function->owner)
        launch_functors(lowering, call, (IrNode **)arguments->pdata, steps);
    if (!constructs && call->into) g_ptr_array_add(arguments, call->into);

    const CXType result = clang_getResultType(signature_of(lowering, call));
    IrNode *node = call->function
                       ? build_call(lowering, call->function, (IrNode **)arguments->pdata, arguments->len)
                       : build_list(lowering, IR_INDIRECT,
                                    call->into ? &IR_VOID : lower_type(lowering, result), arguments);
    node->is_virtual = call->function && call->has_object && clang_Cursor_isDynamicCall(call->cursor);
    if (constructs && !call->into) node->type = type_of(lowering, call->cursor);
    located(lowering, node, call->cursor)->in_macro =
        call->function && call->function->model && comes_from_macro(call->cursor);
    node = with_cleanups(lowering, after_steps(lowering, steps, node), cleanups);
    if (call->function && clang_CXXMethod_isStatic(call->callee)) {
        const CXCursor name = without_wrappers(lowering, operands_of(lowering, call->cursor).at[0]);
        if (name.kind == CXCursor_MemberRefExpr)
            node = after_effects_of(lowering, operands_of(lowering, name), node);
    }
    return (Lowered){node, is_reference(result)};
}

static Lowered lower_described_call(Lowering *lowering, const Call *call) {
    Lowered lowered = {lower_launch(lowering, call), false};
    if (lowered.node) return lowered;
    if (!call->function) return lower_plain_call(lowering, call);
    IrNode *pointer = lower_lambda_pointer(lowering, call);
    if (pointer) return (Lowered){pointer, false};
    if (call->function->never_returns)
        return (Lowered){lower_trap(lowering, call->cursor, call->arguments), false};
    if (call->function->is_library) lowered = lower_torch_call(lowering, call);
    if (!lowered.node && call->function->is_library) lowered = lower_callable_use(lowering, call);
    if (!lowered.node && call->function->is_library) lowered = lower_class_operation(lowering, call);
    if (!lowered.node && clang_CXXMethod_isDefaulted(call->callee) && call->function->owner &&
        call->function->owner->library <= LIBRARY_LIST)
        lowered = lower_defaulted(lowering, call);
    if (!lowered.node && call->function->is_library) lowered = lower_library_call(lowering, call);
    return lowered.node ? lowered : lower_plain_call(lowering, call);
}

static bool returns_aggregate(Lowering *lowering, const Call *call) {
    return ir_is_aggregate(type_of(lowering, call->cursor)) &&
           ((call->function && call->function->is_constructor) ||
            !is_reference(clang_getResultType(signature_of(lowering, call))));
}

// Its first operand is an argument, where any other call has the function.
static bool is_unresolved_operator(Lowering *lowering, const Call *call) {
    return !call->function && call->arguments.count &&
           clang_equalCursors(operands_of(lowering, call->cursor).at[0], call->arguments.at[0]);
}

Lowered lower_call(Lowering *lowering, CXCursor expression, IrNode *into) {
    IrNode *constant = lower_whole_constant(lowering, expression);
    if (constant) return (Lowered){constant, false};
    const CXCursor copied = without_wrappers(lowering, expression);
    if (!clang_equalCursors(copied, expression))
        return into ? (Lowered){lower_into(lowering, copied, into, plain_type_of(expression)), false}
                    : lower_expression(lowering, copied);
    Call call = describe_call(lowering, expression, into);
    if (!call.function && !operands_of(lowering, expression).count) {
        // `T()` of a scalar type.
        const IrType *type = type_of(lowering, expression);
        return ir_is_aggregate(type) ? lower_opaque(lowering, expression)
                                     : (Lowered){build_integer(lowering, type, 0), false};
    }
    if (is_unresolved_operator(lowering, &call)) return lower_opaque(lowering, expression);
    const IrType *type = type_of(lowering, expression);
    if (!returns_aggregate(lowering, &call)) {
        call.into = NULL;
        const Lowered lowered = lower_described_call(lowering, &call);
        return into ? (Lowered){build_copy(lowering, into, lowered.node, type), false} : lowered;
    }
    if (into) return lower_described_call(lowering, &call);
    IrVariable *temporary = new_local(lowering, NULL, type);
    call.into = build_variable(lowering, temporary);
    IrNode *address = with_temporary(lowering, temporary, lower_described_call(lowering, &call).node);
    return (Lowered){with_loss(address, loss_of_unseen_lifetime(lowering, clang_getCursorType(expression))),
                     true};
}
