// Lowers what C++ does unasked and libclang doesn't show: default construction, memberwise copies and
// destruction.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

// In a longer array only this many objects are constructed and destroyed.
enum { MAX_ARRAY_OBJECTS = 16 };

typedef IrNode *(*ObjectAction)(Lowering *lowering, IrNode *address, CXType type);

static bool is_user_class(Lowering *lowering, CXType type) {
    return type.kind == CXType_Record && unit_is_user_code(lowering->unit, clang_getTypeDeclaration(type));
}

static CXCursor written_method(Lowering *lowering, CXType type, enum CXCursorKind kind) {
    const Cursors methods = methods_of(lowering, type);
    for (unsigned i = 0; i < methods.count; i++)
        if (methods.at[i].kind == kind && !clang_CXXMethod_isDefaulted(methods.at[i]) &&
            (kind == CXCursor_Destructor || clang_CXXConstructor_isDefaultConstructor(methods.at[i])))
            return methods.at[i];
    return clang_getNullCursor();
}

bool has_own_allocator(Lowering *lowering, CXType type) {
    const Cursors methods = methods_of(lowering, type);
    for (unsigned i = 0; i < methods.count; i++)
        if (g_str_has_prefix(spelling_of(methods.at[i]), "operator new")) return true;
    const Cursors bases = bases_of(lowering, type);
    for (unsigned i = 0; i < bases.count; i++)
        if (has_own_allocator(lowering, clang_getCursorType(bases.at[i]))) return true;
    return false;
}

static IrNode *for_each_element(Lowering *lowering, IrNode *address, CXType array, ObjectAction action) {
    const CXType element = clang_getArrayElementType(array);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (int64_t i = 0; i < MIN(clang_getArraySize(array), MAX_ARRAY_OBJECTS); i++) {
        IrNode *node = action(lowering,
                              build_index(lowering, address, build_integer(lowering, &IR_LONG, i),
                                          lower_type(lowering, element)),
                              element);
        if (!node) return NULL;
        g_ptr_array_add(list, node);
    }
    IrNode *all = build_list(lowering, IR_SEQUENCE, &IR_VOID, list);
    all->range = address->range;
    const bool skips_calls = clang_getArraySize(array) > MAX_ARRAY_OBJECTS && all->traits & TRAIT_CALLS;
    return with_loss(all, skips_calls ? LOSS_IMPLICIT_CALL : LOSS_NONE);
}

static IrNode *call_synthetic(Lowering *lowering, GHashTable *table, OriginKind kind, IrNode *address,
                              CXType type) {
    IrFunction *function = g_hash_table_lookup(table, type_key(type));
    if (!function) {
        function = synthetic_function(lowering, lower_type(lowering, type)->name,
                                      (Origin){.kind = kind, .type = type});
        g_hash_table_insert(table, (void *)type_key(type), function);
    }
    IrNode *call = build_call(lowering, function, &address, 1);
    call->range = address->range;
    return call;
}

IrNode *lower_default_construction(Lowering *lowering, IrNode *address, CXType type) {
    type = clang_getCanonicalType(type);
    const IrType *lowered = lower_type(lowering, type);
    if (!ir_is_aggregate(lowered) || clang_isPODType(type)) return build_nothing(lowering);
    if (type.kind == CXType_ConstantArray)
        return for_each_element(lowering, address, type, lower_default_construction);
    if (lowered->library >= LIBRARY_LIST) return build_zero(lowering, address, lowered);
    if (strcmp(lowered->name, "dim3") == 0) {
        IrNode *stores[3];
        for (int64_t axis = 0; axis < 3; axis++)
            stores[axis] = build_store(lowering, build_offset(lowering, address, 4 * axis, &IR_UNSIGNED),
                                       build_integer(lowering, &IR_UNSIGNED, 1));
        return ir_node_new(lowering->program, IR_SEQUENCE, &IR_VOID, stores, 3);
    }
    if (!is_user_class(lowering, type)) return NODE(lowering, IR_OPAQUE, &IR_VOID, address);
    const CXCursor constructor = written_method(lowering, type, CXCursor_Constructor);
    if (clang_Cursor_isNull(constructor))
        return call_synthetic(lowering, lowering->constructors, ORIGIN_DEFAULT_CONSTRUCTOR, address, type);
    return build_call(lowering, function_of(lowering, constructor), &address, 1);
}

static IrNode *base_address(Lowering *lowering, CXType base) {
    int64_t offset = 0;
    find_base_offset(lowering, lowering->body.self_type, base, &offset);
    return build_offset(lowering, lower_this(lowering), offset, lower_type(lowering, base));
}

// A constructor's children hold each written initialiser: a member or a type, then the expression.
static const CXCursor *written_initializer(Cursors children, CXCursor field, CXType base) {
    for (unsigned i = 1; i < children.count; i++) {
        if (!clang_isExpression(children.at[i].kind)) continue;
        const CXCursor before = children.at[i - 1];
        if (before.kind == CXCursor_MemberRef ? clang_equalCursors(clang_getCursorReferenced(before), field)
                                              : same_class(plain_type_of(children.at[i]), base))
            return &children.at[i];
    }
    return NULL;
}

static IrNode *initialize_field(Lowering *lowering, Cursors written, CXCursor field) {
    IrNode *address =
        located(lowering, build_field(lowering, lower_this(lowering), lower_field(lowering, field)), field);
    const CXType type = clang_getCursorType(field);
    const CXCursor *initializer = written_initializer(written, field, (CXType){0});
    if (!initializer && !clang_Cursor_isBitField(field)) {
        // An array's extent or a template's argument is a child too, but it ends before the declaration does.
        const Cursors own = operands_of(lowering, field);
        if (own.count && clang_equalLocations(clang_getRangeEnd(clang_getCursorExtent(own.at[own.count - 1])),
                                              clang_getRangeEnd(clang_getCursorExtent(field))))
            initializer = &own.at[own.count - 1];
    }
    return initializer ? lower_initializer(lowering, *initializer, address, type)
                       : lower_default_construction(lowering, address, type);
}

IrNode *lower_member_initializers(Lowering *lowering, CXCursor constructor) {
    const CXType type = lowering->body.self_type;
    const Cursors written =
        clang_Cursor_isNull(constructor) ? (Cursors){0} : children_of(lowering, constructor);
    const CXCursor *delegate = written_initializer(written, clang_getNullCursor(), type);
    if (delegate) return lower_into(lowering, *delegate, lower_this(lowering), type);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    const Cursors bases = bases_of(lowering, type);
    for (unsigned i = 0; i < bases.count; i++) {
        const CXType base = clang_getCursorType(bases.at[i]);
        const CXCursor *initializer = written_initializer(written, clang_getNullCursor(), base);
        g_ptr_array_add(
            list, initializer ? lower_initializer(lowering, *initializer, base_address(lowering, base), base)
                              : lower_default_construction(lowering, base_address(lowering, base), base));
    }
    const Cursors fields = fields_of(lowering, type);
    for (unsigned i = 0; i < fields.count; i++)
        g_ptr_array_add(list, initialize_field(lowering, written, fields.at[i]));
    return build_list(lowering, IR_BLOCK, &IR_VOID, list);
}

static bool has_member_to_destroy(Lowering *lowering, CXType type) {
    const Cursors members[] = {fields_of(lowering, type), bases_of(lowering, type)};
    for (size_t kind = 0; kind < G_N_ELEMENTS(members); kind++)
        for (unsigned i = 0; i < members[kind].count; i++)
            if (needs_destruction(lowering, clang_getCursorType(members[kind].at[i]))) return true;
    return false;
}

bool needs_destruction(Lowering *lowering, CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_ConstantArray)
        return needs_destruction(lowering, clang_getArrayElementType(type));
    if (type.kind != CXType_Record || clang_isPODType(type)) return false;
    if (!is_user_class(lowering, type)) return lower_type(lowering, type)->library >= LIBRARY_VECTOR;
    return !clang_Cursor_isNull(written_method(lowering, type, CXCursor_Destructor)) ||
           has_member_to_destroy(lowering, type);
}

static bool has_written_destructor(Lowering *lowering, CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_ConstantArray)
        return has_written_destructor(lowering, clang_getArrayElementType(type));
    if (!is_user_class(lowering, type) || clang_isPODType(type)) return false;
    const Cursors members[] = {fields_of(lowering, type), bases_of(lowering, type)};
    for (size_t kind = 0; kind < G_N_ELEMENTS(members); kind++)
        for (unsigned i = 0; i < members[kind].count; i++)
            if (has_written_destructor(lowering, clang_getCursorType(members[kind].at[i]))) return true;
    const CXCursor destructor = written_method(lowering, type, CXCursor_Destructor);
    if (clang_Cursor_isNull(destructor)) return false;
    const Cursors parts = children_of(lowering, clang_getCursorDefinition(destructor));
    return !parts.count || children_of(lowering, parts.at[parts.count - 1]).count;
}

IrLoss loss_of_unseen_lifetime(Lowering *lowering, CXType type) {
    return has_written_destructor(lowering, type) ? LOSS_IMPLICIT_CALL : LOSS_NONE;
}

static IrNode *destroy_container(Lowering *lowering, IrNode *address, CXType type) {
    const IrType *lowered = lower_type(lowering, type);
    const CXType deleter = clang_Type_getTemplateArgumentAsType(type, 1);
    const bool deletes = lowered->library == LIBRARY_DEVICE_VECTOR ||
                         (lowered->library == LIBRARY_SMART_POINTER &&
                          g_str_has_prefix(lower_type(lowering, deleter)->name, "std::default_delete<"));
    IrNode *owned = build_load(lowering, address, pointer_to(lowering, lowered->element));
    const Cursors methods =
        is_user_class(lowering, clang_getCanonicalType(deleter)) && lowered->library == LIBRARY_SMART_POINTER
            ? methods_of(lowering, deleter)
            : (Cursors){0};
    for (unsigned i = 0; i < methods.count; i++) {
        if (strcmp(spelling_of(methods.at[i]), "operator()") != 0 || fields_of(lowering, deleter).count)
            continue;
        IrNode *call =
            build_call(lowering, function_of(lowering, methods.at[i]), (IrNode *[]){address, owned}, 2);
        call->range = address->range;
        return NODE(lowering, IR_IF, &IR_VOID, build_convert(lowering, owned, &IR_BOOL), call,
                    build_nothing(lowering));
    }
    // What the container holds is released out of sight.
    if (!deletes) return NODE(lowering, IR_OPAQUE, &IR_VOID, owned);
    IrNode *release = NODE(lowering, IR_DELETE, &IR_VOID, owned);
    release->range = address->range;
    release->is_implicit = true;
    const CXType element = clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, 0));
    IrNode *destroy = lowered->library == LIBRARY_SMART_POINTER && is_user_class(lowering, element)
                          ? lower_destruction(lowering, owned, element)
                          : NULL;
    if (!destroy) return release;
    destroy->range = address->range;
    return NODE(lowering, IR_IF, &IR_VOID, build_convert(lowering, owned, &IR_BOOL),
                NODE(lowering, IR_SEQUENCE, &IR_VOID, destroy, release), build_nothing(lowering));
}

IrNode *lower_destruction(Lowering *lowering, IrNode *address, CXType type) {
    type = clang_getCanonicalType(type);
    if (!needs_destruction(lowering, type)) return NULL;
    if (type.kind == CXType_ConstantArray)
        return for_each_element(lowering, address, type, lower_destruction);
    if (!is_user_class(lowering, type)) return destroy_container(lowering, address, type);
    return call_synthetic(lowering, lowering->destructors, ORIGIN_DESTRUCTOR, address, type);
}

IrNode *lower_member_destructors(Lowering *lowering, CXType type) {
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    const CXCursor destructor = written_method(lowering, type, CXCursor_Destructor);
    IrNode *self = lower_this(lowering);
    if (!clang_Cursor_isNull(destructor))
        g_ptr_array_add(list, build_call(lowering, function_of(lowering, destructor), &self, 1));
    const Cursors fields = fields_of(lowering, type);
    for (unsigned i = fields.count; i-- > 0;) {
        IrNode *address =
            located(lowering, build_field(lowering, self, lower_field(lowering, fields.at[i])), fields.at[i]);
        IrNode *destroy = lower_destruction(lowering, address, clang_getCursorType(fields.at[i]));
        if (destroy) g_ptr_array_add(list, destroy);
    }
    const Cursors bases = bases_of(lowering, type);
    for (unsigned i = bases.count; i-- > 0;) {
        const CXType base = clang_getCursorType(bases.at[i]);
        IrNode *destroy = lower_destruction(lowering, base_address(lowering, base), base);
        if (destroy) g_ptr_array_add(list, destroy);
    }
    return build_list(lowering, IR_BLOCK, &IR_VOID, list);
}

// Members with destructors have their own ways to copy and move, so a flat copy would share what they own.
IrNode *lower_memberwise_copy(Lowering *lowering, IrNode *to, IrNode *from, CXType type) {
    if (!clang_isPODType(type) && has_member_to_destroy(lowering, type))
        return with_loss(NODE(lowering, IR_OPAQUE, to->type, to, from),
                         loss_of_unseen_lifetime(lowering, type));
    return build_copy(lowering, to, from, lower_type(lowering, type));
}
