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
