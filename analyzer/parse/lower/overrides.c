// Finds which method a virtual call runs, once the object's class is known.
#include "analyzer/parse/lower/lowering.h"

static bool overrides(CXCursor method, const void *key) {
    CXCursor *overridden = NULL;
    unsigned count = 0;
    clang_getOverriddenCursors(method, &overridden, &count);
    bool found = cursor_key(method) == key;
    for (unsigned i = 0; i < count && !found; i++) found = overrides(overridden[i], key);
    clang_disposeOverriddenCursors(overridden);
    return found;
}

// Only first bases are followed, since they share the object's address.
static IrFunction *find_in(Lowering *lowering, CXType type, const void *key) {
    const Cursors methods = methods_of(lowering, type);
    for (unsigned i = 0; i < methods.count; i++)
        if (clang_CXXMethod_isVirtual(methods.at[i]) && overrides(methods.at[i], key))
            return function_of(lowering, methods.at[i]);
    const Cursors bases = bases_of(lowering, type);
    return bases.count == 1 && !clang_isVirtualBase(bases.at[0])
               ? find_in(lowering, clang_getCursorType(bases.at[0]), key)
               : NULL;
}

IrFunction *find_override(IrProgram *program, const IrType *type, IrFunction *method) {
    if (!type->origin || !method->origin) return NULL;
    return find_in(program->front_end_state, *(const CXType *)type->origin,
                   cursor_key(((const Origin *)method->origin)->cursor));
}

static void list_overridden(Lowering *lowering, CXCursor method, IrFunction *target, GArray *overrides) {
    g_array_append_vals(overrides, &(IrOverride){function_of(lowering, method), target}, 1);
    CXCursor *overridden = NULL;
    unsigned count = 0;
    clang_getOverriddenCursors(method, &overridden, &count);
    for (unsigned i = 0; i < count; i++) list_overridden(lowering, overridden[i], target, overrides);
    clang_disposeOverriddenCursors(overridden);
}

static void list_in(Lowering *lowering, CXType whole, CXType part, GArray *overrides) {
    if (!unit_is_user_code(lowering->unit, clang_getTypeDeclaration(part))) return;
    const Cursors methods = methods_of(lowering, part);
    for (unsigned i = 0; i < methods.count; i++) {
        IrFunction *target = clang_CXXMethod_isVirtual(methods.at[i])
                                 ? find_in(lowering, whole, cursor_key(methods.at[i]))
                                 : NULL;
        if (target) list_overridden(lowering, methods.at[i], target, overrides);
    }
    const Cursors bases = bases_of(lowering, part);
    if (bases.count == 1)
        list_in(lowering, whole, clang_getCanonicalType(clang_getCursorType(bases.at[0])), overrides);
}

void list_overrides(IrProgram *program, const IrType *type, GArray *overrides) {
    const CXType *whole = type->origin;
    if (whole) list_in(program->front_end_state, *whole, *whole, overrides);
}
