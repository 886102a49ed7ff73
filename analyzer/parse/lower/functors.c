// A functor that Thrust runs on the device becomes a launch of a kernel made for it, in which each thread
// calls it once with arguments that are unknown.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

enum { BLOCK_THREADS = 256 };

static bool some_type_names(Lowering *lowering, Cursors arguments, const char *text) {
    for (unsigned i = 0; i < arguments.count; i++)
        if (strstr(type_of(lowering, arguments.at[i])->name, text)) return true;
    return false;
}

// The policy says where an algorithm runs, and with none its iterators do.
static bool runs_on_device(Lowering *lowering, Cursors arguments, const IrFunction *method) {
    const Cursors first = {arguments.at, 1};
    return method->on_device && method->has_body && !some_type_names(lowering, first, "seq_t") &&
           !some_type_names(lowering, first, "system::cpp") &&
           (!method->on_host || some_type_names(lowering, arguments, "cuda_cub::") ||
            some_type_names(lowering, arguments, "device_ptr<"));
}

static IrNode *unknown_argument(Lowering *lowering, CXType parameter) {
    const IrType *type = lower_type(lowering, parameter);
    if (is_reference(parameter)) type = type->element;
    if (!is_reference(parameter) && !ir_is_aggregate(type)) return build_leaf(lowering, IR_OPAQUE, type);
    IrVariable *element = new_local(lowering, NULL, type);
    element->is_exposed = true;
    return with_temporary(lowering, element, build_nothing(lowering));
}

static IrNode *kernel_body(Lowering *lowering, CXCursor method, IrVariable *functor, IrVariable *count) {
    IrFunction *callee = function_of(lowering, method);
    const CXType signature = clang_getCursorType(method);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    g_ptr_array_add(arguments, build_load(lowering, build_variable(lowering, functor), functor->type));
    for (int i = 0; i < clang_getNumArgTypes(signature); i++)
        g_ptr_array_add(arguments, unknown_argument(lowering, clang_getArgType(signature, (unsigned)i)));
    if (ir_is_aggregate(callee->result))
        g_ptr_array_add(arguments, unknown_argument(lowering, clang_getResultType(signature)));
    IrNode *start =
        build_binary(lowering, OP_MULTIPLY,
                     build_convert(lowering, build_builtin(lowering, BUILTIN_BLOCK_INDEX, 0), &IR_LONG),
                     build_integer(lowering, &IR_LONG, BLOCK_THREADS));
    IrNode *index =
        build_binary(lowering, OP_ADD, start,
                     build_convert(lowering, build_builtin(lowering, BUILTIN_THREAD_INDEX, 0), &IR_LONG));
    IrNode *has_element = build_binary(lowering, OP_LESS, index,
                                       build_load(lowering, build_variable(lowering, count), &IR_LONG));
    return NODE(lowering, IR_BLOCK, &IR_VOID,
                NODE(lowering, IR_IF, &IR_VOID, has_element,
                     build_call(lowering, callee, (IrNode **)arguments->pdata, arguments->len),
                     build_nothing(lowering)));
}

static IrFunction *kernel_for(Lowering *lowering, const Call *call, CXCursor method) {
    const IrFunction *callee = function_of(lowering, method);
    IrFunction *kernel = g_hash_table_lookup(lowering->functions, callee);
    if (kernel) return kernel;
    kernel = ir_function_new(lowering->program, call->function->name);
    g_hash_table_insert(lowering->functions, (void *)callee, kernel);
    kernel->full_name = kernel->name;
    kernel->range = callee->range;
    kernel->body_range = callee->body_range;
    kernel->is_kernel = kernel->on_device = kernel->is_internal = kernel->has_body = kernel->is_lowered =
        true;
    const Body outer = lowering->body;
    lowering->body = (Body){.function = kernel};
    IrVariable *parameters[] = {new_local(lowering, "functor", pointer_to(lowering, callee->owner)),
                                new_local(lowering, "count", &IR_LONG)};
    parameters[0]->object = callee->owner;
    parameters[0]->is_reference = true;
    kernel->parameters = arena_copy(lowering->program->arena, parameters, sizeof parameters);
    kernel->parameter_count = G_N_ELEMENTS(parameters);
    kernel->body = kernel_body(lowering, method, parameters[0], parameters[1]);
    lowering->body = outer;
    g_ptr_array_add(lowering->program->kernels, kernel);
    return kernel;
}

// How many elements there are, where the call says so plainly.
static IrNode *element_count(Lowering *lowering, const Call *call, IrNode **arguments) {
    const unsigned first = some_type_names(lowering, (Cursors){call->arguments.at, 1}, "execution_policy");
    IrNode *second = first + 1 < call->arguments.count ? arguments[first + 1] : NULL;
    if (second && g_str_has_suffix(call->function->name, "_n") && second->type->kind == TYPE_INTEGER)
        return build_convert(lowering, second, &IR_LONG);
    return build_leaf(lowering, IR_OPAQUE, &IR_LONG);
}

static IrNode *stream_of(Lowering *lowering, CXCursor policy) {
    const CXCursor maker = without_wrappers(lowering, policy);
    if (maker.kind == CXCursor_CallExpr && g_str_equal(spelling_of(maker), "on") &&
        clang_Cursor_getNumArguments(maker) == 1 && !may_matter(lowering, clang_Cursor_getArgument(maker, 0)))
        return lower_value(lowering, clang_Cursor_getArgument(maker, 0));
    return some_type_names(lowering, (Cursors){&policy, 1}, "execute_")
               ? build_leaf(lowering, IR_OPAQUE, &IR_ADDRESS)
               : build_integer(lowering, &IR_ADDRESS, 0);
}

static IrNode *build_extent(Lowering *lowering, IrNode *width) {
    IrNode *one = build_integer(lowering, &IR_UNSIGNED, 1);
    return build_dim3(lowering, (IrNode *[]){width, one, one});
}

static void launch_functor(Lowering *lowering, const Call *call, IrFunction *kernel, IrNode *functor,
                           IrNode *count, GPtrArray *steps) {
    IrNode *rounded =
        build_binary(lowering, OP_ADD, count, build_integer(lowering, &IR_LONG, BLOCK_THREADS - 1));
    IrNode *blocks = build_binary(
        lowering, OP_MAXIMUM,
        build_binary(lowering, OP_DIVIDE, rounded, build_integer(lowering, &IR_LONG, BLOCK_THREADS)),
        build_integer(lowering, &IR_LONG, 1));
    // Thrust checks for errors itself, as does a launch that gives a status.
    IrNode *launch =
        NODE(lowering, IR_LAUNCH, &IR_INT, build_function(lowering, kernel), build_extent(lowering, blocks),
             build_extent(lowering, build_integer(lowering, &IR_LONG, BLOCK_THREADS)),
             build_leaf(lowering, IR_OPAQUE, &IR_SIZE), stream_of(lowering, call->arguments.at[0]), functor,
             count);
    launch->in_macro = launch->is_implicit = true;
    g_ptr_array_add(steps, located(lowering, launch, call->cursor));
}

void launch_functors(Lowering *lowering, const Call *call, IrNode **arguments, GPtrArray *steps) {
    const char *name = call->function->name;
    if (!g_str_has_prefix(name, "thrust::") || strstr(name, "::make_") || lowering->body.function->on_device)
        return;
    for (unsigned i = 1; i < call->arguments.count; i++) {
        const CXCursor method = call_operator_of(lowering, plain_type_of(call->arguments.at[i]));
        if (clang_Cursor_isNull(method) ||
            !runs_on_device(lowering, call->arguments, function_of(lowering, method)))
            continue;
        for (unsigned j = 0; j < call->arguments.count; j++)
            arguments[j] = repeatable(lowering, arguments[j], steps);
        IrNode *count = repeatable(lowering, element_count(lowering, call, arguments), steps);
        launch_functor(lowering, call, kernel_for(lowering, call, method), arguments[i], count, steps);
    }
}
