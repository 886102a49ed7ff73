// Lowers the library's ways to keep and to call a callable, to the closures of analyzer/host/closures.c.
// A std::function, a result of std::bind, a std::thread and a std::future each hold one pointer.
#include "analyzer/ir/query.h"
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

static const Lowered KEEP_CALL = {NULL, false};

// The value of std::launch::async.
enum { LAUNCH_ASYNC = 1 };

static Cursors after_first(Cursors cursors) {
    return (Cursors){cursors.at + 1, cursors.count - 1};
}

// The header cache drops the library's bodies, so a template that only they call has no instance.
CXCursor call_operator_of(Lowering *lowering, CXType type) {
    CXCursor found = clang_getNullCursor();
    if (type.kind != CXType_Record || !unit_is_user_code(lowering->unit, clang_getTypeDeclaration(type)))
        return found;
    const Cursors methods = methods_of(lowering, type);
    for (unsigned i = 0; i < methods.count; i++) {
        if (!g_str_equal(spelling_of(methods.at[i]), "operator()")) continue;
        const IrFunction *method = function_of(lowering, methods.at[i]);
        if (clang_CXXMethod_isVirtual(methods.at[i]) || !clang_Cursor_isNull(found) ||
            (method->is_instantiation && !method->has_body))
            return clang_getNullCursor();
        found = methods.at[i];
    }
    return found;
}

void note_lost_callables(Lowering *lowering, const Call *call, GPtrArray *steps) {
    static const char *const CALLERS[] = {"thrust::*",        "std::for_each*", "std::*thread::*thread",
                                          "std::function::*", "std::invoke",    "std::async",
                                          "std::bind",        "std::apply",     "std::call_once"};
    bool calls = false;
    for (size_t i = 0; i < G_N_ELEMENTS(CALLERS); i++)
        calls |= g_pattern_match_simple(CALLERS[i], call->function->name);
    for (unsigned i = 0; calls && i < call->arguments.count; i++) {
        const CXType type = plain_type_of(call->arguments.at[i]);
        const CXCursor declaration = clang_getTypeDeclaration(type);
        if (!unit_is_user_code(lowering->unit, declaration) ||
            (g_str_has_prefix(call->function->name, "thrust::") &&
             !clang_Cursor_isNull(call_operator_of(lowering, type))))
            continue;
        const Cursors members = children_of(lowering, declaration);
        bool is_callable = g_str_has_prefix(spelling_of(declaration), "(lambda");
        for (unsigned j = 0; j < members.count; j++)
            is_callable |= g_str_equal(spelling_of(members.at[j]), "operator()");
        if (!is_callable) continue;
        IrNode *loss = build_loss(lowering, LOSS_IMPLICIT_CALL, range_of(lowering, call->arguments.at[i]));
        loss->traits |= TRAIT_CUDA; // For all that is known.
        g_ptr_array_add(steps, loss);
    }
}

static IrNode *call_builtin(Lowering *lowering, const Call *call, const char *name,
                            const GPtrArray *arguments) {
    IrFunction *function = unwritten_library_function(lowering, name, call_model_find(name));
    function->is_standard = function->model->effect == CALL_BIND;
    function->result = function->is_standard ? &IR_ADDRESS : &IR_VOID;
    return located(lowering, build_call(lowering, function, (IrNode **)arguments->pdata, arguments->len),
                   call->cursor);
}

// What `std::ref(x)` refers to; otherwise the expression itself.
static CXCursor without_ref(Lowering *lowering, CXCursor expression) {
    const CXCursor inner = without_wrappers(lowering, expression);
    const char *name =
        inner.kind == CXCursor_CallExpr ? qualified_name_of(clang_getCursorReferenced(inner)) : "";
    return g_str_equal(name, "std::ref") || g_str_equal(name, "std::cref")
               ? clang_Cursor_getArgument(inner, 0)
               : expression;
}

static IrNode *held_in_temporary(Lowering *lowering, IrNode *value) {
    IrVariable *held = new_local(lowering, NULL, value->type);
    return with_temporary(lowering, held, build_store(lowering, build_variable(lowering, held), value));
}

// Its type says what it points to. An array or a function stands for a pointer.
static IrNode *address_of_argument(Lowering *lowering, CXCursor argument) {
    const IrType *type = type_of(lowering, argument);
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_VOID)
        return held_in_temporary(
            lowering, build_convert(lowering, lower_value(lowering, argument),
                                    type->element ? pointer_to(lowering, type->element) : &IR_ADDRESS));
    return build_convert(lowering, lower_address(lowering, argument), pointer_to(lowering, type));
}

static void add_bound(Lowering *lowering, CXCursor argument, bool is_kept, GPtrArray *operands) {
    const CXCursor object = without_ref(lowering, argument);
    const CXType type = plain_type_of(object);
    int64_t how = is_kept && clang_equalCursors(object, argument) ? BIND_COPY : BIND_REFERENCE;
    // A class that owns something has its own way to copy, which isn't shown.
    if (how == BIND_COPY && needs_destruction(lowering, type) &&
        without_wrappers(lowering, object).kind != CXCursor_LambdaExpr)
        how = BIND_UNKNOWN;
    const bool is_placeholder = is_class(type, "std::_Placeholder");
    if (is_placeholder) how = clang_Cursor_getTemplateArgumentValue(clang_getTypeDeclaration(type), 0);
    g_ptr_array_add(operands, build_integer(lowering, &IR_LONG, how));
    g_ptr_array_add(operands, is_placeholder ? build_integer(lowering, &IR_ADDRESS, 0)
                                             : address_of_argument(lowering, object));
}

static bool is_bind(const Call *call) {
    return call->function && g_str_equal(call->function->name, "std::bind");
}

static bool holds_closure(CXType type) {
    return is_class(type, "std::function") || is_class(type, "std::_Bind");
}

static bool is_followed(Lowering *lowering, CXCursor callable) {
    const CXType type = plain_type_of(without_ref(lowering, callable));
    if (type.kind == CXType_MemberPointer) {
        const Cursors named = operands_of(lowering, without_wrappers(lowering, callable));
        const CXCursor method =
            named.count == 1 ? clang_getCursorReferenced(named.at[0]) : clang_getNullCursor();
        return method.kind == CXCursor_CXXMethod && !clang_CXXMethod_isVirtual(method);
    }
    return type.kind == CXType_FunctionProto || type.kind == CXType_Pointer || holds_closure(type) ||
           !clang_Cursor_isNull(call_operator_of(lowering, type));
}

// A closure of `callable`, which is copied if it `is_kept`, and of copies of `bound`.
static IrNode *lower_closure(Lowering *lowering, const Call *call, CXCursor callable, Cursors bound,
                             bool is_kept) {
    const CXCursor object = without_ref(lowering, callable);
    const CXCursor method = call_operator_of(lowering, plain_type_of(object));
    IrNode *callee = NULL;
    if (clang_Cursor_isNull(method)) {
        callee = lower_value(lowering, object);
        if (holds_closure(plain_type_of(object))) callee = build_load(lowering, callee, &IR_ADDRESS);
    } else {
        callee = build_function(lowering, function_of(lowering, method));
    }
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    g_ptr_array_add(operands, callee);
    g_ptr_array_add(operands, build_integer(lowering, &IR_BOOL, is_bind(call)));
    if (!clang_Cursor_isNull(method)) add_bound(lowering, callable, is_kept, operands);
    for (unsigned i = 0; i < bound.count; i++) add_bound(lowering, bound.at[i], true, operands);
    return call_builtin(lowering, call, "(bind)", operands);
}

static Lowered lower_invocation(Lowering *lowering, const Call *call) {
    const Cursors arguments = call->has_object ? call->arguments : after_first(call->arguments);
    const CXCursor callable = call->has_object ? call->object : call->arguments.at[0];
    if (clang_Cursor_isNull(callable) || !is_followed(lowering, callable) ||
        is_reference(clang_getCursorResultType(call->callee)))
        return KEEP_CALL;
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    g_ptr_array_add(operands, lower_closure(lowering, call, callable, (Cursors){0}, false));
    g_ptr_array_add(operands, call->into ? call->into : build_integer(lowering, &IR_ADDRESS, 0));
    for (unsigned i = 0; i < arguments.count; i++) {
        const CXCursor argument = without_ref(lowering, arguments.at[i]);
        const CXType parameter = clang_getArgType(clang_getCursorType(call->callee), i + !call->has_object);
        // A callee that is unknown can't change what it is given by value.
        const bool is_value = !is_reference(parameter) && !ir_is_aggregate(type_of(lowering, argument));
        g_ptr_array_add(operands, is_value ? held_in_temporary(lowering, lower_value(lowering, argument))
                                           : address_of_argument(lowering, argument));
    }
    IrNode *node =
        build_list(lowering, IR_INDIRECT, call->into ? &IR_VOID : type_of(lowering, call->cursor), operands);
    return (Lowered){located(lowering, node, call->cursor), false};
}

static IrNode *lower_for_each(Lowering *lowering, const Call *call) {
    const CXCursor *arguments = call->arguments.at;
    const IrType *type = call->arguments.count == 3 ? type_of(lowering, arguments[0]) : &IR_VOID;
    if (type->kind != TYPE_POINTER || type->library == LIBRARY_DEVICE_POINTER ||
        !is_followed(lowering, arguments[2]))
        return NULL;
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    IrNode *counter = build_variable(lowering, new_local(lowering, NULL, type));
    IrNode *element = build_load(lowering, counter, type);
    g_ptr_array_add(steps, build_store(lowering, counter, lower_value(lowering, arguments[0])));
    IrNode *end = lower_value(lowering, arguments[1]);
    if (end->type->kind != TYPE_POINTER) end = build_index(lowering, element, end, type->element);
    end = repeatable(lowering, end, steps);
    IrNode *closure =
        repeatable(lowering, lower_closure(lowering, call, arguments[2], (Cursors){0}, true), steps);
    IrNode *body =
        NODE(lowering, IR_INDIRECT, &IR_VOID, closure, build_integer(lowering, &IR_ADDRESS, 0), element);
    IrNode *loop = build_loop(
        lowering, build_binary(lowering, OP_NOT_EQUAL, element, end), located(lowering, body, call->cursor),
        build_update(lowering, OP_ADD, counter, type, build_integer(lowering, &IR_INT, 1)));
    g_ptr_array_add(steps, located(lowering, loop, call->cursor));
    // It gives the functor back as the loop left it, or the iterator.
    const IrType *result = call->into ? &IR_VOID : type_of(lowering, call->cursor);
    return after_steps(lowering, steps,
                       result->kind == TYPE_POINTER && !type_of(lowering, arguments[1])->element
                           ? element
                           : build_leaf(lowering, IR_OPAQUE, result));
}

static IrNode *start_thread(Lowering *lowering, const Call *call, IrNode *into, Cursors arguments,
                            bool needs_join) {
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    g_ptr_array_add(operands, into);
    g_ptr_array_add(operands, lower_closure(lowering, call, arguments.at[0], after_first(arguments), true));
    g_ptr_array_add(operands, build_integer(lowering, &IR_BOOL, needs_join));
    IrNode *node = call_builtin(lowering, call, "(start thread)", operands);
    node->traits |= TRAIT_CALLS;
    return node;
}

// Makes an object of `type` from `arguments`; NULL if it is no holder of closures, or they aren't followed.
static IrNode *lower_holder(Lowering *lowering, const Call *call, CXType type, IrNode *into,
                            Cursors arguments) {
    const bool is_thread = is_class(type, "std::thread");
    if (!(is_thread || is_class(type, "std::jthread") || holds_closure(type))) return NULL;
    if (same_class(type, plain_type_of(arguments.at[0])) && !is_bind(call))
        return build_store(lowering, into,
                           build_load(lowering, lower_address(lowering, arguments.at[0]), &IR_ADDRESS));
    if (!is_followed(lowering, arguments.at[0])) return NULL;
    if (!holds_closure(type)) return start_thread(lowering, call, into, arguments, is_thread);
    return build_store(lowering, into,
                       lower_closure(lowering, call, arguments.at[0], after_first(arguments), true));
}

IrNode *lower_listed_callable(Lowering *lowering, CXCursor item, IrNode *address, CXType type) {
    return is_class(type, "std::function")
               ? lower_holder(lowering, &(Call){.cursor = item}, type, address, (Cursors){&item, 1})
               : NULL;
}

static IrNode *lower_async(Lowering *lowering, const Call *call) {
    Cursors arguments = call->arguments;
    if (type_of(lowering, arguments.at[0])->is_enum) {
        const IrNode *policy = lower_constant(lowering, arguments.at[0]);
        if (!policy || !(policy->number & LAUNCH_ASYNC) || arguments.count < 2) return NULL;
        arguments = after_first(arguments);
    }
    return is_followed(lowering, arguments.at[0]) ? start_thread(lowering, call, call->into, arguments, false)
                                                  : NULL;
}

// The vector is given an element that is made already; a scalar, by value, in a call that is packed.
static IrNode *lower_emplacement(Lowering *lowering, const Call *call) {
    const CXType type =
        clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(class_of_member(call->callee), 0));
    const IrType *element = lower_type(lowering, type);
    const bool is_scalar = !ir_is_aggregate(element) && !element->library && call->arguments.count == 1 &&
                           type_of(lowering, call->arguments.at[0])->kind != TYPE_RECORD;
    if (is_scalar) {
        IrNode *arguments[] = {
            lower_call_object(lowering, call),
            build_convert(lowering, lower_value(lowering, call->arguments.at[0]), element)};
        IrNode *node = build_call(lowering, call->function, arguments, G_N_ELEMENTS(arguments));
        node->packed = true;
        return node;
    }
    IrVariable *holder = new_local(lowering, NULL, element);
    IrNode *fill = lower_holder(lowering, call, type, build_variable(lowering, holder), call->arguments);
    if (!fill) return NULL;
    IrNode *arguments[] = {lower_call_object(lowering, call), with_temporary(lowering, holder, fill)};
    return build_call(lowering, call->function, arguments, G_N_ELEMENTS(arguments));
}

static IrNode *lower_holder_assignment(Lowering *lowering, const Call *call) {
    const CXType type = class_of_member(call->callee);
    if (!same_class(type, plain_type_of(call->arguments.at[0])) &&
        !is_followed(lowering, call->arguments.at[0]))
        return NULL;
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    IrNode *object = lower_call_object(lowering, call);
    note_reassigned(lowering, object);
    object = repeatable(lowering, object, steps);
    g_ptr_array_add(steps, lower_holder(lowering, call, type, object, call->arguments));
    return after_steps(lowering, steps, object);
}

// An empty std::function holds 0.
static Lowered lower_emptiness(Lowering *lowering, const Call *call) {
    if (!g_str_has_prefix(call->function->name, "std::function::")) return KEEP_CALL;
    if (call->callee.kind == CXCursor_ConversionFunction)
        return (Lowered){build_convert(lowering,
                                       build_load(lowering, lower_call_object(lowering, call), &IR_ADDRESS),
                                       &IR_BOOL),
                         false};
    const bool takes_null =
        call->arguments.count == 1 && plain_type_of(call->arguments.at[0]).kind == CXType_NullPtr;
    if (call->function->is_constructor && call->into && (takes_null || !call->arguments.count))
        return (Lowered){build_store(lowering, call->into, build_integer(lowering, &IR_ADDRESS, 0)), false};
    return KEEP_CALL;
}

Lowered lower_callable_use(Lowering *lowering, const Call *call) {
    const char *name = call->function->name;
    const CallModel *model = call->function->model;
    if (!g_str_has_prefix(name, "std::")) return KEEP_CALL;
    const Lowered emptiness = lower_emptiness(lowering, call);
    if (emptiness.node || !(call->arguments.count || call->has_object)) return emptiness;
    if (model && model->effect == CALL_INVOKE) return lower_invocation(lowering, call);
    if (!call->arguments.count) return KEEP_CALL;
    if (g_str_equal(name, "std::function::operator=") || g_str_equal(name, "std::thread::operator="))
        return (Lowered){lower_holder_assignment(lowering, call), true};
    if (g_str_equal(name, "std::vector::emplace_back"))
        return (Lowered){lower_emplacement(lowering, call),
                         is_reference(clang_getCursorResultType(call->callee))};
    if (g_str_equal(name, "std::for_each") || g_str_equal(name, "std::for_each_n"))
        return (Lowered){lower_for_each(lowering, call), false};
    if (call->into && g_str_equal(name, "std::async")) return (Lowered){lower_async(lowering, call), false};
    if (call->into && (call->function->is_constructor || g_str_equal(name, "std::bind")))
        return (Lowered){
            lower_holder(lowering, call, plain_type_of(call->cursor), call->into, call->arguments), false};
    return KEEP_CALL;
}
