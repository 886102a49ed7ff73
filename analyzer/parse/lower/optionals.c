// Lowers whether a std::optional holds a value. As in libstdc++, that is a flag behind the value. Any call
// that isn't lowered here and may change the optional leaves both unknown.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

static const Lowered KEEP_CALL = {NULL, false};

static CXType held_type(CXType optional) {
    return clang_Type_getTemplateArgumentAsType(clang_getCanonicalType(optional), 0);
}

static IrNode *flag_of(Lowering *lowering, IrNode *address, CXType optional) {
    return build_offset(lowering, address, clang_Type_getSizeOf(held_type(optional)), &IR_BOOL);
}

static IrNode *set_flag(Lowering *lowering, IrNode *address, CXType optional, bool has_value) {
    return build_store(lowering, flag_of(lowering, address, optional),
                       build_integer(lowering, &IR_BOOL, has_value));
}

static IrNode *copy_optional(Lowering *lowering, const Call *call, CXType optional) {
    const IrType *held = lower_type(lowering, held_type(optional));
    if (ir_is_aggregate(held)) return NULL;
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    IrNode *from = repeatable(lowering, lower_address(lowering, call->arguments.at[0]), steps);
    g_ptr_array_add(steps, build_store(lowering, call->into, build_load(lowering, from, held)));
    return after_steps(lowering, steps,
                       build_store(lowering, flag_of(lowering, call->into, optional),
                                   build_load(lowering, flag_of(lowering, from, optional), &IR_BOOL)));
}

static IrNode *construct_optional(Lowering *lowering, const Call *call) {
    const CXType optional = plain_type_of(call->cursor);
    if (call->arguments.count > 1) return NULL;
    if (!call->arguments.count || is_class(plain_type_of(call->arguments.at[0]), "std::nullopt_t"))
        return set_flag(lowering, call->into, optional, false);
    if (same_class(plain_type_of(call->arguments.at[0]), optional))
        return copy_optional(lowering, call, optional);
    IrNode *value = lower_value_holder(lowering, call).node;
    return value
               ? NODE(lowering, IR_SEQUENCE, &IR_VOID, value, set_flag(lowering, call->into, optional, true))
               : NULL;
}

Lowered lower_optional_call(Lowering *lowering, const Call *call) {
    const char *name = call->function->name;
    if (call->into && strcmp(name, "std::optional::optional") == 0)
        return (Lowered){construct_optional(lowering, call), false};
    if (strcmp(name, "std::optional::has_value") != 0 && strcmp(name, "std::optional::operator bool") != 0)
        return KEEP_CALL;
    IrNode *flag = flag_of(lowering, lower_call_object(lowering, call), class_of_member(call->callee));
    return (Lowered){located(lowering, build_load(lowering, flag, &IR_BOOL), call->cursor), false};
}
