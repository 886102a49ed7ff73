// Finds the user's own `operator new` and `operator delete`. libclang doesn't say which one an expression
// calls, so it is told by its parameters.
#include "analyzer/parse/lower/lowering.h"

static void add_if_named(GArray *found, CXCursor function, const char *name) {
    if (g_str_equal(spelling_of(function), name)) g_array_append_val(found, function);
}

// A class's own hide those of its bases.
static void find_members(Lowering *lowering, CXType type, const char *name, GArray *found) {
    const Cursors methods = methods_of(lowering, type);
    for (unsigned i = 0; i < methods.count; i++) add_if_named(found, methods.at[i], name);
    const Cursors bases = bases_of(lowering, type);
    for (unsigned i = 0; !found->len && i < bases.count; i++)
        find_members(lowering, clang_getCursorType(bases.at[i]), name, found);
}

static bool skips_members(Lowering *lowering, CXCursor expression) {
    g_autofree char *text = ir_text(lowering->program, range_of(lowering, expression));
    return text && g_str_has_prefix(text, "::");
}

static bool takes(CXCursor function, Cursors placement) {
    bool fits = clang_Cursor_getNumArguments(function) == (int)placement.count + 1;
    for (unsigned i = 0; fits && i < placement.count; i++)
        fits = same_class(plain_type_of(clang_Cursor_getArgument(function, i + 1)),
                          plain_type_of(placement.at[i]));
    return fits;
}

IrNode *call_operator_new(Lowering *lowering, CXCursor expression, IrNode *count, Cursors placement) {
    const CXType type = clang_getPointeeType(plain_type_of(expression));
    const char *name = count ? "operator new[]" : "operator new";
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(CXCursor));
    find_members(lowering, type, name, found);
    if (found->len && skips_members(lowering, expression)) g_array_set_size(found, 0);
    const GArray *globals = unit_user_declarations(lowering->unit);
    for (guint i = 0, end = placement.count && !found->len ? globals->len : 0; i < end; i++)
        if (g_array_index(globals, CXCursor, i).kind == CXCursor_FunctionDecl)
            add_if_named(found, g_array_index(globals, CXCursor, i), name);
    guint chosen = 0;
    while (chosen < found->len && !takes(g_array_index(found, CXCursor, chosen), placement)) chosen++;
    if (chosen == found->len) return NULL;
    const CXCursor callee = g_array_index(found, CXCursor, chosen);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    IrNode *bytes = build_integer(lowering, &IR_SIZE, lower_type(lowering, type)->size);
    g_ptr_array_add(arguments, count ? build_binary(lowering, OP_MULTIPLY, count, bytes) : bytes);
    for (unsigned i = 0; i < placement.count; i++)
        g_ptr_array_add(arguments, is_reference(clang_getArgType(clang_getCursorType(callee), i + 1))
                                       ? lower_address(lowering, placement.at[i])
                                       : lower_value(lowering, placement.at[i]));
    IrNode *call =
        build_call(lowering, function_of(lowering, callee), (IrNode **)arguments->pdata, arguments->len);
    return build_convert(lowering, located(lowering, call, expression), type_of(lowering, expression));
}

IrNode *call_operator_delete(Lowering *lowering, CXCursor expression, CXType type, IrNode *address,
                             bool is_array) {
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(CXCursor));
    find_members(lowering, type, is_array ? "operator delete[]" : "operator delete", found);
    for (guint i = 0; i < found->len && !skips_members(lowering, expression); i++) {
        const CXCursor callee = g_array_index(found, CXCursor, i);
        if (takes(callee, (Cursors){0}))
            return build_call(lowering, function_of(lowering, callee), &address, 1);
    }
    return NULL;
}
