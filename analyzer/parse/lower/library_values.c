// Lowers std::pair, std::tuple and std::optional, which only hold values, and structured bindings.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

static const Lowered KEEP_CALL = {NULL, false};

typedef struct {
    CXType type;
    int64_t offset;
} Part;

bool is_class(CXType type, const char *name) {
    type = clang_getCanonicalType(type);
    return type.kind == CXType_Record && strcmp(qualified_name_of(clang_getTypeDeclaration(type)), name) == 0;
}

// A tuple's parts lie in reverse order, as in libstdc++, so that they take no more room than it has.
static Part tuple_part(Lowering *lowering, CXType tuple, unsigned position) {
    Part part = {0};
    int64_t end = 0;
    for (int i = clang_Type_getNumTemplateArguments(tuple); i-- > (int)position;) {
        part.type = clang_Type_getTemplateArgumentAsType(tuple, (unsigned)i);
        const int64_t alignment =
            is_reference(part.type) ? IR_ADDRESS.size : MAX(clang_Type_getAlignOf(part.type), 1);
        part.offset = (end + alignment - 1) / alignment * alignment;
        end = part.offset + lower_type(lowering, part.type)->size;
    }
    return part;
}

// Its type is invalid if there is no such part.
static Part part_of(Lowering *lowering, CXType type, unsigned position) {
    const IrType *lowered = lower_type(lowering, type);
    type = clang_getCanonicalType(type);
    if (is_class(type, "std::tuple")) return tuple_part(lowering, type, position);
    if (is_class(type, "std::optional"))
        return (Part){clang_Type_getTemplateArgumentAsType(type, position), 0};
    if (lowered->kind == TYPE_ARRAY)
        return (Part){clang_getArrayElementType(type), position * lowered->element->size};
    if (lowered->library == LIBRARY_ARRAY)
        return (Part){clang_Type_getTemplateArgumentAsType(type, 0), position * lowered->element->size};
    const Cursors fields = fields_of(lowering, type);
    if (position >= fields.count || lower_field(lowering, fields.at[position])->offset < 0) return (Part){0};
    return (Part){clang_getCursorType(fields.at[position]),
                  lower_field(lowering, fields.at[position])->offset};
}

// The address of the part, or of what it refers to.
static IrNode *address_of_part(Lowering *lowering, IrNode *whole, Part part) {
    const IrType *type = lower_type(lowering, part.type);
    IrNode *address = build_offset(lowering, whole, part.offset, type);
    return is_reference(part.type) ? build_load(lowering, address, type) : address;
}

static const IrType *value_type(Lowering *lowering, Part part) {
    const IrType *type = lower_type(lowering, part.type);
    return is_reference(part.type) ? type->element : type;
}

// Whether a flat copy is all that the library would do with `argument`.
static bool fits(Lowering *lowering, Part part, CXCursor argument) {
    if (part.type.kind == CXType_Invalid) return false;
    if (is_reference(part.type)) return true;
    if (!ir_is_aggregate(lower_type(lowering, part.type)))
        return type_of(lowering, argument)->kind != TYPE_RECORD;
    return same_class(part.type, plain_type_of(argument)) && !needs_destruction(lowering, part.type);
}

static Lowered lower_parts(Lowering *lowering, const Call *call, CXType type) {
    g_autoptr(GPtrArray) stores = g_ptr_array_new();
    for (unsigned i = 0; i < call->arguments.count; i++)
        if (!fits(lowering, part_of(lowering, type, i), call->arguments.at[i])) return KEEP_CALL;
    for (unsigned i = 0; i < call->arguments.count; i++) {
        const Part part = part_of(lowering, type, i);
        g_ptr_array_add(stores, lower_initializer(lowering, call->arguments.at[i],
                                                  build_offset(lowering, call->into, part.offset,
                                                               lower_type(lowering, part.type)),
                                                  part.type));
    }
    return (Lowered){build_list(lowering, IR_SEQUENCE, &IR_VOID, stores), false};
}

static bool has_parts(CXType type) {
    return is_class(type, "std::pair") || is_class(type, "std::tuple");
}

// Converts or assigns one pair or tuple to another, as `std::tie(a, b) = f()` does.
static Lowered lower_part_by_part(Lowering *lowering, IrNode *to, CXType type, CXCursor source) {
    IrVariable *ends[] = {new_local(lowering, NULL, &IR_ADDRESS), new_local(lowering, NULL, &IR_ADDRESS)};
    IrNode *addresses[] = {to, lower_address(lowering, source)};
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        g_ptr_array_add(list, build_store(lowering, build_variable(lowering, ends[i]), addresses[i]));
        addresses[i] = build_load(lowering, build_variable(lowering, ends[i]), &IR_ADDRESS);
    }
    for (unsigned i = 0; (int)i < clang_Type_getNumTemplateArguments(type); i++) {
        const Part target = part_of(lowering, type, i);
        const Part given = part_of(lowering, plain_type_of(source), i);
        IrNode *place = address_of_part(lowering, addresses[0], target);
        IrNode *value = value_of(lowering, (Lowered){address_of_part(lowering, addresses[1], given), true},
                                 value_type(lowering, given));
        const bool is_plain =
            !ir_is_aggregate(value_type(lowering, target)) && !ir_is_aggregate(value_type(lowering, given));
        const bool is_flat = value_type(lowering, target)->leaves &&
                             value_type(lowering, target)->size == value_type(lowering, given)->size;
        g_ptr_array_add(list,
                        is_plain || is_flat
                            ? lower_assignment(lowering, place, value, value_type(lowering, target)).node
                            : NODE(lowering, IR_OPAQUE, &IR_VOID, place, value));
    }
    g_ptr_array_add(list, addresses[0]);
    return (Lowered){build_list(lowering, IR_SEQUENCE, &IR_ADDRESS, list), true};
}

Lowered lower_value_holder(Lowering *lowering, const Call *call) {
    static const char *const MAKERS[] = {"std::pair::pair",
                                         "std::tuple::tuple",
                                         "std::optional::optional",
                                         "std::make_pair",
                                         "std::make_tuple",
                                         "std::make_optional",
                                         "std::tie",
                                         NULL};
    static const char *const READERS[] = {"std::optional::operator*", "std::optional::operator->",
                                          "std::optional::value", NULL};
    const char *name = call->function->name;
    const CXCursor first = call->arguments.count ? call->arguments.at[0] : clang_getNullCursor();
    const bool takes_whole = call->arguments.count == 1 && has_parts(plain_type_of(first));
    if (call->into && g_strv_contains(MAKERS, name) && call->arguments.count) {
        const CXType type = plain_type_of(call->cursor);
        return takes_whole && has_parts(type) && call->function->is_constructor
                   ? lower_part_by_part(lowering, call->into, type, first)
                   : lower_parts(lowering, call, type);
    }
    if (takes_whole && !clang_Cursor_isNull(call->object) && has_parts(plain_type_of(call->object)) &&
        g_str_has_suffix(name, "::operator="))
        return lower_part_by_part(lowering, lower_call_object(lowering, call), plain_type_of(call->object),
                                  first);
    if (g_strv_contains(READERS, name))
        return (Lowered){lower_call_object(lowering, call), !g_str_has_suffix(name, "->")};
    if (takes_whole && strcmp(name, "std::get") == 0 &&
        clang_Cursor_getTemplateArgumentKind(call->callee, 0) == CXTemplateArgumentKind_Integral) {
        const Part part = part_of(lowering, plain_type_of(first),
                                  (unsigned)clang_Cursor_getTemplateArgumentValue(call->callee, 0));
        return (Lowered){address_of_part(lowering, lower_address(lowering, first), part), true};
    }
    return KEEP_CALL;
}

IrNode *lower_bindings(Lowering *lowering, CXCursor declaration, IrVariable *whole) {
    const Cursors children = children_of(lowering, declaration);
    IrNode *address = build_variable(lowering, whole);
    if (whole->is_reference) address = build_load(lowering, address, whole->type);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (unsigned i = 0, position = 0; i < children.count; i++) {
        if (children.at[i].kind != CXCursor_UnexposedDecl) continue;
        const Part part = part_of(lowering, plain_type_of(declaration), position++);
        IrVariable *name = declare_local(lowering, children.at[i], clang_getCursorType(children.at[i]));
        name->type = &IR_ADDRESS;
        name->is_reference = true;
        IrNode *place = part.type.kind == CXType_Invalid ? build_leaf(lowering, IR_OPAQUE, &IR_ADDRESS)
                                                         : address_of_part(lowering, address, part);
        g_ptr_array_add(list, build_declare(lowering, name, NULL));
        g_ptr_array_add(list, build_store(lowering, build_variable(lowering, name), place));
    }
    return build_list(lowering, IR_SEQUENCE, &IR_VOID, list);
}
