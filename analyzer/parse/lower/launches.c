// Lowers every spelling of a launch to IR_LAUNCH.
#include "analyzer/ir/query.h"
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

// The layout of cudaLaunchConfig_t.
enum { CONFIG_BLOCK = 12, CONFIG_SHARED = 24, CONFIG_STREAM = 32, CONFIG_ARGUMENTS = 4 };

// The layout of cudaKernelNodeParams, which cudaGraphNodeParams holds after a tag.
enum {
    NODE_GRID = 8,
    NODE_BLOCK = 20,
    NODE_SHARED = 32,
    NODE_ARGUMENTS = 40,
    TAGGED_NODE = 16,
    KERNEL_TAG = 0
};

// The call that clang makes of `<<<...>>>`, or a null cursor.
static CXCursor configuration_of(Lowering *lowering, const Call *call) {
    if (call->function && !call->function->is_kernel &&
        !(call->function->is_library && call->function->result->kind == TYPE_VOID))
        return clang_getNullCursor();
    const Cursors operands = operands_of(lowering, call->cursor);
    if (operands.count < 2 || operands.at[1].kind != CXCursor_CallExpr) return clang_getNullCursor();
    // With an error in it, it has neither its default arguments nor its conversions.
    if (clang_getCursorType(operands.at[1]).kind == CXType_Dependent) return clang_getNullCursor();
    const char *name = spelling_of(operands.at[1]);
    const bool configures = strcmp(name, "__cudaPushCallConfiguration") == 0 ||
                            strcmp(name, "cudaConfigureCall") == 0 || strcmp(name, "cudaLaunchDevice") == 0;
    return configures ? operands.at[1] : clang_getNullCursor();
}

static IrNode *lower_setting(Lowering *lowering, CXCursor argument) {
    const bool is_default = clang_Range_isNull(clang_getCursorExtent(argument));
    IrNode *node = is_default ? build_integer(lowering, &IR_SIZE, 0) : lower_value(lowering, argument);
    node->is_implicit = is_default;
    node->range = range_of(lowering, argument);
    // dim3's constructor is called unasked, and then has the extent of its argument.
    const CXCursor construction = without_wrappers(lowering, argument);
    node->is_number = construction.kind == CXCursor_CallExpr &&
                      clang_Cursor_getNumArguments(construction) == 3 &&
                      clang_equalRanges(clang_getCursorExtent(construction),
                                        clang_getCursorExtent(clang_Cursor_getArgument(construction, 0)));
    return node;
}

IrNode *build_dim3(Lowering *lowering, IrNode *const extents[3]) {
    IrType *type = ARENA_NEW(lowering->program->arena, IrType);
    *type = (IrType){
        .kind = TYPE_ARRAY, .name = "unsigned int[3]", .size = 3 * IR_UNSIGNED.size, .element = &IR_UNSIGNED};
    IrVariable *extent = new_local(lowering, NULL, type);
    IrNode *stores[3];
    for (int64_t axis = 0; axis < 3; axis++)
        stores[axis] = build_store(
            lowering,
            build_offset(lowering, build_variable(lowering, extent), axis * IR_UNSIGNED.size, &IR_UNSIGNED),
            build_convert(lowering, extents[axis], &IR_UNSIGNED));
    return with_temporary(lowering, extent, ir_node_new(lowering->program, IR_SEQUENCE, &IR_VOID, stores, 3));
}

// The address of a dim3 that holds three arguments in a row.
static IrNode *lower_extents(Lowering *lowering, const Call *call, unsigned first) {
    IrNode *extents[3];
    for (unsigned axis = 0; axis < 3; axis++)
        extents[axis] = lower_value(lowering, call->arguments.at[first + axis]);
    return located(lowering, build_dim3(lowering, extents), call->arguments.at[first]);
}

// cuLaunchKernel(kernel, grid's x, y, z, block's x, y, z, bytes, stream, arguments, extra), whose last may be
// missing
static IrNode *lower_driver_launch(Lowering *lowering, const Call *call) {
    enum { GRID = 1, BLOCK = 4, SHARED = 7, STREAM, ARGUMENTS, EXTRA };
    const CXCursor *at = call->arguments.at;
    if (call->arguments.count <= ARGUMENTS) return NULL;
    // `extra` holds the arguments in another form.
    const IrNode *extra =
        call->arguments.count > EXTRA ? ir_without_conversions(lower_value(lowering, at[EXTRA])) : NULL;
    if (extra && (extra->kind != IR_INTEGER || extra->number)) return NULL;
    IrNode *node = NODE(lowering, IR_LAUNCH, call->function->result, lower_setting(lowering, at[0]),
                        lower_extents(lowering, call, GRID), lower_extents(lowering, call, BLOCK),
                        lower_setting(lowering, at[SHARED]), lower_setting(lowering, at[STREAM]),
                        lower_setting(lowering, at[ARGUMENTS]));
    node->packed = node->in_macro = true;
    return node;
}

static IrNode *load_at(Lowering *lowering, IrNode *address, int64_t offset, const IrType *type) {
    return build_load(lowering, build_offset(lowering, address, offset, type), type);
}

// A dim3 that is `given` times three of the attribute's numbers, or those alone.
static IrNode *scale_extents(Lowering *lowering, IrNode *given, const CXCursor *factors, bool replaces) {
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    IrNode *from = repeatable(lowering, given, steps);
    IrVariable *extents = new_local(lowering, NULL, given->type->element);
    for (int64_t axis = 0; axis < 3; axis++) {
        const int64_t offset = axis * IR_UNSIGNED.size;
        IrNode *extent = build_convert(lowering, lower_value(lowering, factors[axis]), &IR_UNSIGNED);
        if (!replaces)
            extent =
                build_binary(lowering, OP_MULTIPLY, load_at(lowering, from, offset, &IR_UNSIGNED), extent);
        g_ptr_array_add(steps, build_store(lowering,
                                           build_offset(lowering, build_variable(lowering, extents), offset,
                                                        &IR_UNSIGNED),
                                           extent));
    }
    return with_temporary(lowering, extents, build_list(lowering, IR_SEQUENCE, &IR_VOID, steps));
}

// With __block_size__((x, y, z), (cluster)), the launch's block is a placeholder, and its grid counts
// clusters.
static void apply_block_size(Lowering *lowering, CXCursor kernel, GPtrArray *children) {
    const Cursors numbers = operands_of(lowering, annotation_named(kernel, "block_size"));
    const IrNode *grid = children->pdata[LAUNCH_GRID];
    const IrNode *block = children->pdata[LAUNCH_BLOCK];
    if (numbers.count != 6 || !grid->type->element || !block->type->element) return;
    children->pdata[LAUNCH_BLOCK] = scale_extents(lowering, children->pdata[LAUNCH_BLOCK], numbers.at, true);
    children->pdata[LAUNCH_GRID] =
        scale_extents(lowering, children->pdata[LAUNCH_GRID], numbers.at + 3, false);
}

static IrNode *lower_chevrons(Lowering *lowering, const Call *call, CXCursor configuration) {
    g_autoptr(GPtrArray) children = g_ptr_array_new();
    g_autoptr(GPtrArray) cleanups = g_ptr_array_new();
    g_ptr_array_add(children, lower_value(lowering, operands_of(lowering, call->cursor).at[0]));
    Body *body = &lowering->body;
    body->in_launch = true;
    const int first = clang_Cursor_getNumArguments(configuration) - CONFIG_ARGUMENTS;
    for (int i = 0; i < CONFIG_ARGUMENTS; i++) {
        body->launch_position = LAUNCH_GRID + i;
        g_ptr_array_add(children, lower_setting(lowering, clang_Cursor_getArgument(configuration,
                                                                                   (unsigned)(first + i))));
    }
    if (call->function) apply_block_size(lowering, call->callee, children);
    body->launch_position = LAUNCH_ARGUMENTS;
    for (unsigned i = 0; i < call->arguments.count; i++)
        g_ptr_array_add(children, lower_argument(lowering, call, i, cleanups));
    body->in_launch = false;
    IrNode *node = located(lowering, build_list(lowering, IR_LAUNCH, &IR_VOID, children), call->cursor);
    node->in_macro = comes_from_macro(configuration);
    return with_cleanups(lowering, node, cleanups);
}

// cudaLaunchKernel(kernel, grid, block, arguments, bytes, stream)
static IrNode *lower_packed_launch(Lowering *lowering, const Call *call) {
    static const unsigned ORDER[] = {0, 1, 2, 4, 5, 3};
    if (call->arguments.count != G_N_ELEMENTS(ORDER)) return NULL;
    g_autoptr(GPtrArray) children = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++)
        g_ptr_array_add(children, lower_setting(lowering, call->arguments.at[ORDER[i]]));
    IrNode *node = build_list(lowering, IR_LAUNCH, call->function->result, children);
    node->packed = true;
    node->in_macro = comes_from_macro(call->cursor);
    return node;
}

// cudaLaunchKernelEx(config, kernel, arguments...), or cudaLaunchKernelExC(config, kernel, array)
static IrNode *lower_configured_launch(Lowering *lowering, const Call *call) {
    if (call->arguments.count < 2) return NULL;
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    IrNode *config = repeatable(lowering, lower_value(lowering, call->arguments.at[0]), steps);
    g_autoptr(GPtrArray) children = g_ptr_array_new();
    g_ptr_array_add(children, lower_value(lowering, call->arguments.at[1]));
    g_ptr_array_add(children, config);
    g_ptr_array_add(children, build_offset(lowering, config, CONFIG_BLOCK, &IR_UNSIGNED));
    g_ptr_array_add(children, load_at(lowering, config, CONFIG_SHARED, &IR_SIZE));
    g_ptr_array_add(children, load_at(lowering, config, CONFIG_STREAM, &IR_ADDRESS));
    const CXType signature = clang_getPointeeType(plain_type_of(call->arguments.at[1]));
    for (unsigned i = 2; i < call->arguments.count; i++)
        g_ptr_array_add(children, build_convert(lowering, lower_value(lowering, call->arguments.at[i]),
                                                lower_type(lowering, clang_getArgType(signature, i - 2))));
    IrNode *node = build_list(lowering, IR_LAUNCH, call->function->result, children);
    node->packed = g_str_has_suffix(call->function->name, "ExC");
    node->in_macro = true; // Its settings are not written at the call, so no fix belongs there.
    return after_steps(lowering, steps, located(lowering, node, call->cursor));
}

// In the place of its stream, a graph's kernel has the call that adds or changes its node, and gives the
// node.
static IrNode *lower_kernel_node(Lowering *lowering, const Call *call) {
    if (call->arguments.count < 2) return NULL;
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    for (unsigned i = 0; i < call->arguments.count; i++)
        g_ptr_array_add(arguments, repeatable(lowering, lower_argument(lowering, call, i, NULL), steps));
    IrNode *calls[2];
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++)
        calls[i] = located(lowering,
                           build_call(lowering, call->function, (IrNode **)arguments->pdata, arguments->len),
                           call->cursor);
    calls[0]->type = &IR_ADDRESS;
    const bool is_tagged = call->function->model->is_tagged;
    IrNode *whole = arguments->pdata[arguments->len - 1];
    IrNode *settings = build_offset(lowering, whole, is_tagged ? TAGGED_NODE : 0, &IR_ADDRESS);
    IrNode *node =
        NODE(lowering, IR_LAUNCH, call->function->result, load_at(lowering, settings, 0, &IR_ADDRESS),
             build_offset(lowering, settings, NODE_GRID, &IR_UNSIGNED),
             build_offset(lowering, settings, NODE_BLOCK, &IR_UNSIGNED),
             load_at(lowering, settings, NODE_SHARED, &IR_UNSIGNED), calls[0],
             load_at(lowering, settings, NODE_ARGUMENTS, &IR_ADDRESS));
    node->packed = node->in_macro = true;
    located(lowering, node, call->cursor);
    if (is_tagged)
        node = NODE(lowering, IR_IF, node->type,
                    build_binary(lowering, OP_EQUAL, load_at(lowering, whole, 0, &IR_INT),
                                 build_integer(lowering, &IR_INT, KERNEL_TAG)),
                    node, calls[1]);
    return after_steps(lowering, steps, node);
}

IrNode *lower_launch(Lowering *lowering, const Call *call) {
    const CallModel *model = call->function ? call->function->model : NULL;
    if (model && model->effect == CALL_LAUNCH) return lower_packed_launch(lowering, call);
    if (model && model->effect == CALL_LAUNCH_WITH_CONFIG) return lower_configured_launch(lowering, call);
    if (model && model->effect == CALL_LAUNCH_BY_DRIVER) return lower_driver_launch(lowering, call);
    if (model && model->effect == CALL_KERNEL_NODE) return lower_kernel_node(lowering, call);
    const CXCursor configuration = configuration_of(lowering, call);
    return clang_Cursor_isNull(configuration) ? NULL : lower_chevrons(lowering, call, configuration);
}
