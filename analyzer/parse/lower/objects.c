// Lowers the initialisation of objects in place: braced lists, constructors, `new` and `delete`.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

// Longer tables of constants are data, which no rule depends on.
enum { MAX_LISTED_ELEMENTS = 256 };

// libclang shows a braced list as it was written, so inner braces may be missing.
typedef struct {
    Cursors items;
    unsigned next;
    GPtrArray *stores;
} ListReader;

static void fill_members(Lowering *lowering, ListReader *reader, IrNode *address, CXType type);

static void fill_member(Lowering *lowering, ListReader *reader, IrNode *address, CXType type, CXCursor item) {
    const IrType *lowered = lower_type(lowering, type);
    const bool fills_whole = !ir_is_aggregate(lowered) || item.kind == CXCursor_InitListExpr ||
                             lowered->library > LIBRARY_ARRAY || same_class(plain_type_of(item), type) ||
                             (lowered->kind == TYPE_ARRAY && item.kind == CXCursor_StringLiteral);
    IrNode *callable = lower_listed_callable(lowering, item, address, type);
    if (callable || fills_whole) {
        g_ptr_array_add(reader->stores,
                        callable ? callable : lower_initializer(lowering, item, address, type));
        reader->next++;
    } else if (lowered->kind == TYPE_ARRAY || clang_isPODType(type)) {
        const unsigned before = reader->next;
        fill_members(lowering, reader, address, type);
        reader->next = MAX(reader->next, before + 1);
    } else {
        // A constructor converts the item, and the written list doesn't show which. dim3's is known.
        IrNode *value = lower_value(lowering, item);
        const bool is_users =
            unit_is_user_code(lowering->unit, clang_getTypeDeclaration(clang_getCanonicalType(type)));
        const IrLoss loss = is_users ? LOSS_IMPLICIT_CALL : LOSS_NONE;
        g_ptr_array_add(reader->stores, lower_default_construction(lowering, address, type));
        g_ptr_array_add(
            reader->stores,
            strcmp(lowered->name, "dim3") == 0 && !ir_is_aggregate(type_of(lowering, item))
                ? build_store(lowering, address, build_convert(lowering, value, &IR_UNSIGNED))
                : with_loss(located(lowering, NODE(lowering, IR_OPAQUE, &IR_VOID, address, value), item),
                            loss));
        reader->next++;
    }
}

// Whether `item` is `.field = value`; then it is made the value.
static bool designates(Lowering *lowering, CXCursor *item, CXCursor *field) {
    const Cursors parts = item->kind == CXCursor_UnexposedExpr ? children_of(lowering, *item) : (Cursors){0};
    if (parts.count != 2 || parts.at[0].kind != CXCursor_MemberRef) return false;
    *field = clang_getCursorReferenced(parts.at[0]);
    *item = parts.at[1];
    return true;
}

static void fill_fields(Lowering *lowering, ListReader *reader, IrNode *address, CXType type) {
    const Cursors fields = fields_of(lowering, type);
    const unsigned count =
        clang_getTypeDeclaration(type).kind == CXCursor_UnionDecl ? MIN(fields.count, 1) : fields.count;
    // What the list leaves out may have an initialiser of its own.
    const bool is_users = unit_is_user_code(lowering->unit, clang_getTypeDeclaration(type));
    if (is_users) g_ptr_array_add(reader->stores, lower_default_construction(lowering, address, type));
    for (unsigned i = 0; !is_users && i < count; i++)
        if (clang_getTypeDeclaration(plain_type_of(fields.at[i])).kind != CXCursor_UnionDecl)
            g_ptr_array_add(reader->stores,
                            lower_default_construction(
                                lowering, build_field(lowering, address, lower_field(lowering, fields.at[i])),
                                clang_getCursorType(fields.at[i])));
    for (unsigned i = 0; i < count && reader->next < reader->items.count; i++) {
        CXCursor item = reader->items.at[reader->next];
        CXCursor field = fields.at[i];
        designates(lowering, &item, &field);
        fill_member(lowering, reader, build_field(lowering, address, lower_field(lowering, field)),
                    clang_getCursorType(field), item);
    }
}

static void fill_members(Lowering *lowering, ListReader *reader, IrNode *address, CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind != CXType_ConstantArray) {
        if (!bases_of(lowering, type).count || is_class(type, "std::pair"))
            fill_fields(lowering, reader, address, type);
        return;
    }
    const CXType element = clang_getArrayElementType(type);
    for (int64_t i = 0; i < clang_getArraySize(type) && reader->next < reader->items.count; i++)
        fill_member(lowering, reader,
                    build_index(lowering, address, build_integer(lowering, &IR_LONG, i),
                                lower_type(lowering, element)),
                    element, reader->items.at[reader->next]);
}

static IrNode *lower_braces(Lowering *lowering, CXCursor list, IrNode *address, CXType type) {
    g_autoptr(GPtrArray) stores = g_ptr_array_new();
    ListReader reader = {operands_of(lowering, list), 0, stores};
    if (reader.items.count == 1 && same_class(plain_type_of(reader.items.at[0]), type))
        return lower_into(lowering, reader.items.at[0], address, type);
    g_ptr_array_add(stores, build_zero(lowering, address, lower_type(lowering, type)));
    if (reader.items.count <= MAX_LISTED_ELEMENTS) fill_members(lowering, &reader, address, type);
    if (reader.next < reader.items.count)
        g_ptr_array_add(stores, NODE(lowering, IR_OPAQUE, &IR_VOID, address));
    // What wasn't understood is still evaluated, and given away.
    for (unsigned i = reader.next; i < reader.items.count; i++)
        if (reader.items.count <= MAX_LISTED_ELEMENTS || may_matter(lowering, reader.items.at[i]))
            g_ptr_array_add(stores,
                            NODE(lowering, IR_OPAQUE, &IR_VOID, lower_value(lowering, reader.items.at[i])));
    return build_list(lowering, IR_SEQUENCE, &IR_VOID, stores);
}

// Before C++17 a temporary reaches its place through a copy, which compilers leave out.
static bool is_elided_copy(Lowering *lowering, CXCursor call, CXCursor *source) {
    const CXCursor callee = clang_getCursorReferenced(call);
    if (!clang_CXXConstructor_isCopyConstructor(callee) && !clang_CXXConstructor_isMoveConstructor(callee))
        return false;
    *source = without_wrappers(lowering, clang_Cursor_getArgument(call, 0));
    if (!same_class(plain_type_of(*source), plain_type_of(call))) return false;
    if (source->kind == CXCursor_CXXFunctionalCastExpr || source->kind == CXCursor_LambdaExpr) return true;
    const CXCursor maker = clang_getCursorReferenced(*source);
    return source->kind == CXCursor_CallExpr &&
           (maker.kind == CXCursor_Constructor || maker.kind == CXCursor_FunctionDecl) &&
           !is_reference(clang_getCursorResultType(maker));
}

IrNode *lower_into(Lowering *lowering, CXCursor expression, IrNode *address, CXType type) {
    const IrType *lowered = lower_type(lowering, type);
    CXCursor source = expression;
    switch (expression.kind) {
    case CXCursor_InitListExpr: return lower_braces(lowering, expression, address, type);
    case CXCursor_LambdaExpr: return lower_lambda(lowering, expression, address);
    case CXCursor_CallExpr:
        if (is_elided_copy(lowering, expression, &source)) return lower_into(lowering, source, address, type);
        if (lowered->kind == TYPE_ARRAY) return lower_default_construction(lowering, address, type);
        return lower_call(lowering, expression, address).node;
    case CXCursor_ParenExpr:
    case CXCursor_UnexposedExpr:
    case CXCursor_CXXFunctionalCastExpr:
    case CXCursor_CompoundLiteralExpr: {
        const Cursors operands = operands_of(lowering, expression);
        if (!operands.count) break;
        source = operands.at[operands.count - 1];
        if (same_class(plain_type_of(source), plain_type_of(expression)))
            return lower_into(lowering, source, address, type);
        const IrType *array = type_of(lowering, source);
        if (lowered->library != LIBRARY_LIST || array->kind != TYPE_ARRAY) break;
        return NODE(
            lowering, IR_SEQUENCE, &IR_VOID, build_store(lowering, address, lower_address(lowering, source)),
            build_store(lowering, build_offset(lowering, address, IR_ADDRESS.size, &IR_SIZE),
                        build_integer(lowering, &IR_SIZE, array->size / MAX(array->element->size, 1))));
    }
    default: break;
    }
    // Of a constructor's call that didn't parse, clang may leave just the argument.
    const IrType *given = type_of(lowering, source);
    if (lowering->has_errors && given->size && (!ir_is_aggregate(given) || given->size < lowered->size) &&
        given->kind != TYPE_ARRAY) {
        IrNode *call = NODE(lowering, IR_OPAQUE, &IR_VOID, address, lower_value(lowering, expression));
        return with_loss(located(lowering, call, expression), LOSS_UNPARSED);
    }
    return build_copy(lowering, address, lower_address(lowering, expression), lowered);
}

IrNode *lower_initializer(Lowering *lowering, CXCursor expression, IrNode *address, CXType type) {
    const IrType *lowered = lower_type(lowering, type);
    if (ir_is_aggregate(lowered)) return lower_into(lowering, expression, address, type);
    if (plain_type_of(expression).kind == CXType_Overload)
        return build_store(lowering, address, lower_overloaded_name(lowering, expression, type));
    if (is_reference(type)) note_address_taken(lowering, expression);
    IrNode *value =
        is_reference(type) ? lower_address(lowering, expression) : lower_value(lowering, expression);
    return build_store(lowering, address, build_convert(lowering, value, lowered));
}

static bool has_brackets(Lowering *lowering, CXCursor expression) {
    g_autofree char *text = ir_text(lowering->program, range_of(lowering, expression));
    return text && strchr(text, '[') && (!strchr(text, '(') || strchr(text, '[') < strchr(text, '('));
}

// The operands of `new`. libclang shows them alike, in this order, so they are told apart by type.
typedef struct {
    Cursors placement;
    const CXCursor *count, *initializer;
    IrLoss loss; // Of an array's initialiser.
} NewParts;

static NewParts parts_of_new(Lowering *lowering, CXCursor expression, CXType type) {
    const Cursors operands = operands_of(lowering, expression);
    NewParts parts = {.placement = operands};
    const Cursors children = children_of(lowering, expression);
    unsigned before_type = 0;
    while (before_type < children.count && clang_isExpression(children.at[before_type].kind)) before_type++;
    const bool is_type_shown = before_type < children.count;
    for (unsigned i = is_type_shown ? before_type : 0; i < operands.count; i++) {
        const CXCursor *operand = &operands.at[i];
        const IrType *given = type_of(lowering, *operand);
        if (same_class(plain_type_of(*operand), type) &&
            (given->kind != TYPE_INTEGER || !has_brackets(lowering, expression)))
            parts.initializer = operand;
        else if (given->kind == TYPE_INTEGER && !given->is_enum)
            parts.count = operand;
        else if (!is_type_shown && given->kind != TYPE_ARRAY)
            continue;
        else if (may_matter(lowering, *operand))
            parts.loss = operand->kind == CXCursor_CallExpr ? LOSS_IMPLICIT_CALL : LOSS_CONSTRUCT;
        parts.placement.count = MIN(parts.placement.count, i);
    }
    return parts;
}

// The library's forms take a place, std::nothrow or an alignment.
static IrNode *lower_standard_new(Lowering *lowering, CXCursor expression, IrNode *count, Cursors placement) {
    const CXType type = clang_getPointeeType(plain_type_of(expression));
    const IrType *first = placement.count ? type_of(lowering, placement.at[0]) : NULL;
    if (first && first->kind == TYPE_POINTER) return lower_value(lowering, placement.at[0]);
    if (has_own_allocator(lowering, type) || (first && !g_str_has_prefix(first->name, "std::"))) {
        g_autoptr(GPtrArray) given = g_ptr_array_new();
        if (count) g_ptr_array_add(given, count);
        for (unsigned i = 0; i < placement.count; i++)
            g_ptr_array_add(given, lower_value(lowering, placement.at[i]));
        return with_loss(build_list(lowering, IR_OPAQUE, type_of(lowering, expression), given),
                         LOSS_IMPLICIT_CALL);
    }
    IrNode *node = NODE(lowering, IR_NEW, type_of(lowering, expression),
                        count ? count : build_integer(lowering, &IR_SIZE, 1));
    node->operand_type = names_invalid_type(lowering, expression) ? &IR_VOID : lower_type(lowering, type);
    node->is_array = count != NULL;
    return node;
}

IrNode *lower_new(Lowering *lowering, CXCursor expression) {
    const CXType type = clang_getPointeeType(plain_type_of(expression));
    const NewParts parts = parts_of_new(lowering, expression, type);
    const CXCursor *initializer = parts.initializer;
    IrNode *count =
        parts.count ? build_convert(lowering, lower_value(lowering, *parts.count), &IR_SIZE) : NULL;
    IrNode *node = call_operator_new(lowering, expression, count, parts.placement);
    if (!node)
        node =
            located(lowering, lower_standard_new(lowering, expression, count, parts.placement), expression);
    if (parts.loss) node->loss = parts.loss;
    if (!initializer || count) return node;
    IrVariable *pointer = new_local(lowering, NULL, node->type);
    IrNode *address = build_load(lowering, build_variable(lowering, pointer), node->type);
    return NODE(lowering, IR_SEQUENCE, node->type, build_declare(lowering, pointer, NULL),
                build_store(lowering, build_variable(lowering, pointer), node),
                lower_initializer(lowering, *initializer, address, type), address);
}

IrNode *lower_delete(Lowering *lowering, CXCursor expression) {
    const Cursors operands = operands_of(lowering, expression);
    if (operands.count != 1) return lower_opaque(lowering, expression).node;
    const CXType type = clang_getPointeeType(plain_type_of(operands.at[0]));
    IrNode *value = lower_value(lowering, operands.at[0]);
    IrVariable *pointer = new_local(lowering, NULL, value->type);
    IrNode *address = located(lowering, build_load(lowering, build_variable(lowering, pointer), value->type),
                              operands.at[0]);
    const bool is_array = has_brackets(lowering, expression);
    IrNode *release = call_operator_delete(lowering, expression, type, address, is_array);
    if (!release)
        release =
            NODE(lowering, has_own_allocator(lowering, type) ? IR_OPAQUE : IR_DELETE, &IR_VOID, address);
    located(lowering, release, expression)->is_array = is_array;
    if (release->is_array) release->loss = loss_of_unseen_lifetime(lowering, type);
    IrNode *destroy = lower_destruction(lowering, address, type);
    IrNode *both = destroy ? NODE(lowering, IR_SEQUENCE, &IR_VOID, destroy, release) : release;
    return NODE(lowering, IR_SEQUENCE, &IR_VOID, build_declare(lowering, pointer, NULL),
                build_store(lowering, build_variable(lowering, pointer), value),
                NODE(lowering, IR_IF, &IR_VOID, build_convert(lowering, address, &IR_BOOL), both,
                     build_nothing(lowering)));
}
