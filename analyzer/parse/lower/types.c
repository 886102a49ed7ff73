// Lowers types, with their layouts.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

enum { MAX_LEAVES = 32 };

bool names_invalid_type(Lowering *lowering, CXCursor expression) {
    if (expression.kind != CXCursor_UnaryExpr && expression.kind != CXCursor_CXXNewExpr) return false;
    const Cursors children = children_of(lowering, expression);
    for (unsigned i = 0; i < children.count; i++)
        if (children.at[i].kind == CXCursor_TypeRef &&
            clang_isInvalidDeclaration(clang_getCursorReferenced(children.at[i])))
            return true;
    return false;
}

const IrType *type_of(Lowering *lowering, CXCursor cursor) {
    return lower_type(lowering, clang_getCursorType(cursor));
}

const IrType *pointer_to(Lowering *lowering, const IrType *type) {
    IrType *pointer = g_hash_table_lookup(lowering->pointer_types, type);
    if (!pointer) {
        pointer = arena_copy(lowering->program->arena, &IR_ADDRESS, sizeof IR_ADDRESS);
        pointer->name = "address";
        pointer->element = type;
        g_hash_table_insert(lowering->pointer_types, (void *)type, pointer);
    }
    return pointer;
}

static bool argument_is(CXType type, unsigned position, const char *name) {
    const CXType argument = clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, position));
    return argument.kind == CXType_Record &&
           strcmp(qualified_name_of(clang_getTypeDeclaration(argument)), name) == 0;
}

static IrLibraryClass library_class_of(Lowering *lowering, CXType type) {
    static const struct {
        const char *pattern;
        IrLibraryClass library;
    } CLASSES[] = {
        {"__half", LIBRARY_SMALL_REAL},
        {"__half2", LIBRARY_SMALL_REAL},
        {"__nv_bfloat16", LIBRARY_SMALL_REAL},
        {"__nv_bfloat162", LIBRARY_SMALL_REAL},
        {"__nv_fp8_e?m?", LIBRARY_SMALL_REAL},
        {"c10::Half", LIBRARY_SMALL_REAL},
        {"c10::BFloat16", LIBRARY_SMALL_REAL},
        {"c10::Float8_e*", LIBRARY_SMALL_REAL},
        {"__gnu_cxx::__normal_iterator", LIBRARY_ITERATOR},
        {"thrust::device_ptr", LIBRARY_DEVICE_POINTER},
        {"cooperative_groups::*_group", LIBRARY_GROUP},
        {"cooperative_groups::*thread_block*", LIBRARY_GROUP},
        {"cooperative_groups::*tile_impl", LIBRARY_GROUP},
        {"at::Tensor", LIBRARY_TENSOR},
        {"at::TensorBase", LIBRARY_TENSOR},
        {"at::DeprecatedTypeProperties", LIBRARY_TENSOR},
        {"c10::cuda::CUDAStream", LIBRARY_TORCH_VALUE},
        {"c10::TensorOptions", LIBRARY_TORCH_VALUE},
        {"c10::Device", LIBRARY_TORCH_VALUE},
        {"caffe2::TypeMeta", LIBRARY_TORCH_VALUE},
        {"c10::ArrayRef", LIBRARY_LIST},
        {"c10::HeaderOnlyArrayRef", LIBRARY_LIST},
        {"std::array", LIBRARY_ARRAY},
        {"cuda::std::array", LIBRARY_ARRAY},
        {"std::initializer_list", LIBRARY_LIST},
        {"std::unique_ptr", LIBRARY_SMART_POINTER},
        {"std::shared_ptr", LIBRARY_SMART_POINTER},
    };
    const CXCursor declaration = clang_getTypeDeclaration(type);
    if (unit_is_user_code(lowering->unit, declaration)) return LIBRARY_NONE;
    const char *name = qualified_name_of(declaration);
    // Another allocator may well give pinned or managed memory.
    if (strcmp(name, "std::vector") == 0 || strcmp(name, "thrust::host_vector") == 0)
        return argument_is(type, 1, "std::allocator") &&
                       clang_Type_getTemplateArgumentAsType(type, 0).kind != CXType_Bool
                   ? LIBRARY_VECTOR
                   : LIBRARY_NONE;
    if (strcmp(name, "thrust::device_vector") == 0)
        return argument_is(type, 1, "thrust::device_allocator") ||
                       argument_is(type, 1, "thrust::device_malloc_allocator")
                   ? LIBRARY_DEVICE_VECTOR
                   : LIBRARY_NONE;
    // The iterator of Thrust's vectors wraps a pointer.
    if (strcmp(name, "thrust::detail::normal_iterator") == 0) {
        if (argument_is(type, 0, "thrust::device_ptr")) return LIBRARY_DEVICE_POINTER;
        const CXType wrapped = clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, 0));
        return wrapped.kind == CXType_Pointer ? LIBRARY_ITERATOR : LIBRARY_NONE;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(CLASSES); i++)
        if (g_pattern_match_simple(CLASSES[i].pattern, name)) return CLASSES[i].library;
    return LIBRARY_NONE;
}

static bool append_leaves(GArray *leaves, const IrType *type, int64_t offset) {
    if (!ir_is_aggregate(type)) g_array_append_vals(leaves, &(IrLeaf){offset, type}, 1);
    if (ir_is_aggregate(type) && !type->leaves) return false;
    for (uint32_t i = 0; type->leaves && i < type->leaf_count; i++)
        g_array_append_vals(leaves, &(IrLeaf){offset + type->leaves[i].offset, type->leaves[i].type}, 1);
    return leaves->len <= MAX_LEAVES;
}

static bool collect_leaves(Lowering *lowering, CXType type, const IrType *lowered, GArray *leaves) {
    if (lowered->size == 0 || lowered->size > (int64_t)MAX_LEAVES * 8) return false;
    if (lowered->kind == TYPE_ARRAY) {
        for (int64_t offset = 0; offset < lowered->size; offset += lowered->element->size)
            if (!append_leaves(leaves, lowered->element, offset)) return false;
        return true;
    }
    const CXCursor declaration = clang_getTypeDeclaration(type);
    if (type.kind != CXType_Record || declaration.kind == CXCursor_UnionDecl ||
        lowered->library > LIBRARY_ARRAY || bases_of(lowering, type).count)
        return false;
    const Cursors fields = fields_of(lowering, type);
    for (unsigned i = 0; i < fields.count; i++)
        if (clang_Cursor_isBitField(fields.at[i]) ||
            !append_leaves(leaves, type_of(lowering, fields.at[i]),
                           clang_Cursor_getOffsetOfField(fields.at[i]) / 8))
            return false;
    return true;
}

static bool copies_flat(Lowering *lowering, CXType type) {
    if (!unit_is_user_code(lowering->unit, clang_getTypeDeclaration(type)) || bases_of(lowering, type).count)
        return false;
    const Cursors methods = methods_of(lowering, type);
    for (unsigned i = 0; i < methods.count; i++)
        if (!clang_CXXMethod_isDefaulted(methods.at[i]) &&
            (clang_CXXConstructor_isCopyConstructor(methods.at[i]) ||
             clang_CXXConstructor_isMoveConstructor(methods.at[i])))
            return false;
    const Cursors fields = fields_of(lowering, type);
    for (unsigned i = 0; i < fields.count; i++)
        if (!clang_isPODType(clang_getCursorType(fields.at[i]))) return false;
    return true;
}

static void describe_torch_value(IrType *lowered) {
    const bool is_handle = lowered->library == LIBRARY_TENSOR || strstr(lowered->name, "Stream");
    lowered->kind = is_handle ? TYPE_POINTER : TYPE_INTEGER;
    lowered->size = is_handle ? IR_ADDRESS.size : 1;
    lowered->element = is_handle ? &IR_VOID : NULL;
    lowered->is_enum = lowered->is_signed = !is_handle;
}

static void describe_record(Lowering *lowering, CXType type, IrType *lowered) {
    lowered->kind = TYPE_RECORD;
    lowered->origin = arena_copy(lowering->program->arena, &type, sizeof type);
    lowered->library = library_class_of(lowering, type);
    if (lowered->size) lowered->alignment = MAX(clang_Type_getAlignOf(type), 0);
    const CXType argument = clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, 0));
    switch (lowered->library) {
    case LIBRARY_NONE: lowered->copies_flat = lowered->size && copies_flat(lowering, type); break;
    case LIBRARY_SMALL_REAL: lowered->kind = TYPE_REAL; break;
    case LIBRARY_TENSOR:
    case LIBRARY_TORCH_VALUE: describe_torch_value(lowered); break;
    case LIBRARY_GROUP:
        lowered->kind = TYPE_INTEGER;
        lowered->size = 8;
        lowered->is_signed = true;
        break;
    case LIBRARY_ITERATOR:
    case LIBRARY_DEVICE_POINTER:
        lowered->kind = TYPE_POINTER;
        lowered->element = lower_type(
            lowering, lowered->library == LIBRARY_ITERATOR ? clang_getPointeeType(argument) : argument);
        if (argument_is(type, 0, "thrust::device_ptr") && strstr(lowered->name, "normal_iterator"))
            lowered->element = lowered->element->element;
        break;
    default:
        lowered->element = lower_type(
            lowering, argument.kind == CXType_IncompleteArray ? clang_getElementType(argument) : argument);
    }
}

static int64_t count_cases(Lowering *lowering, CXCursor enumeration) {
    const Cursors children = children_of(lowering, enumeration);
    int64_t count = 0;
    for (uint32_t i = 0; i < children.count; i++)
        if (children.at[i].kind == CXCursor_EnumConstantDecl &&
            clang_getEnumConstantDeclValue(children.at[i]) != count++)
            return 0;
    return count;
}

static void describe(Lowering *lowering, CXType type, IrType *lowered) {
    switch (type.kind) {
    case CXType_Bool: lowered->kind = TYPE_BOOL; break;
    case CXType_Char_U ... CXType_UInt128: lowered->kind = TYPE_INTEGER; break;
    case CXType_Char_S ... CXType_Int128:
        lowered->kind = TYPE_INTEGER;
        lowered->is_signed = true;
        break;
    case CXType_Enum:
        lowered->kind = TYPE_INTEGER;
        lowered->is_enum = true;
        lowered->case_count = count_cases(lowering, clang_getTypeDeclaration(type));
        lowered->is_signed =
            lower_type(lowering, clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)))->is_signed;
        break;
    case CXType_Float ... CXType_LongDouble:
    case CXType_Half:
    case CXType_Float16:
    case CXType_BFloat16: lowered->kind = TYPE_REAL; break;
    case CXType_NullPtr:
    case CXType_MemberPointer:
    case CXType_Pointer:
    case CXType_LValueReference:
    case CXType_RValueReference:
        lowered->kind = TYPE_POINTER;
        lowered->size = 8;
        lowered->element = lower_type(lowering, clang_getPointeeType(type));
        break;
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_VariableArray:
        lowered->kind = TYPE_ARRAY;
        lowered->element = lower_type(lowering, clang_getArrayElementType(type));
        break;
    case CXType_Record: describe_record(lowering, type, lowered); break;
    case CXType_Complex:
    case CXType_Vector:
    case CXType_ExtVector: lowered->kind = TYPE_RECORD; break;
    default: lowered->size = 0; break;
    }
}

const IrType *lower_type(Lowering *lowering, CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Invalid) return &IR_VOID;
    IrType *lowered = g_hash_table_lookup(lowering->types, type_key(type));
    if (lowered) return lowered;

    Arena *arena = lowering->program->arena;
    lowered = ARENA_NEW(arena, IrType);
    g_hash_table_insert(lowering->types, (void *)type_key(type), lowered);
    g_autofree char *name = text_of(clang_getTypeSpelling(clang_getUnqualifiedType(type)));
    lowered->name = arena_text(arena, name);
    lowered->is_volatile = clang_isVolatileQualifiedType(type);
    lowered->is_const = clang_isConstQualifiedType(type);
    // Asking for the size of a placeholder or a dependent type can crash libclang.
    if (type.kind != CXType_Unexposed && (type.kind < CXType_Overload || type.kind > CXType_Dependent))
        lowered->size = MAX(clang_Type_getSizeOf(type), 0);
    describe(lowering, type, lowered);

    g_autoptr(GArray) leaves = g_array_new(false, false, sizeof(IrLeaf));
    if (ir_is_aggregate(lowered) && collect_leaves(lowering, type, lowered, leaves)) {
        lowered->leaves = arena_copy(arena, leaves->data, leaves->len * sizeof(IrLeaf));
        lowered->leaf_count = leaves->len;
    }
    return lowered;
}

// libclang hides the steps through anonymous structs and unions, so their members count as the outer class's.
CXType class_of_member(CXCursor member) {
    CXCursor owner = clang_getCursorSemanticParent(member);
    while (clang_Cursor_isAnonymousRecordDecl(owner) &&
           clang_getCursorType(clang_getCursorSemanticParent(owner)).kind == CXType_Record)
        owner = clang_getCursorSemanticParent(owner);
    return clang_getCanonicalType(clang_getCursorType(owner));
}

IrField *lower_field(Lowering *lowering, CXCursor cursor) {
    IrField *field = g_hash_table_lookup(lowering->fields, cursor_key(cursor));
    if (field) return field;
    field = ARENA_NEW(lowering->program->arena, IrField);
    g_hash_table_insert(lowering->fields, (void *)cursor_key(cursor), field);
    field->name = spelling_of(cursor);
    field->type = type_of(lowering, cursor);
    field->owner = lower_type(lowering, class_of_member(cursor));
    field->is_private = clang_getCXXAccessSpecifier(cursor) > CX_CXXPublic;
    const long long bits = clang_Cursor_isAnonymousRecordDecl(clang_getCursorSemanticParent(cursor))
                               ? clang_Type_getOffsetOf(class_of_member(cursor), field->name)
                               : clang_Cursor_getOffsetOfField(cursor);
    field->offset = bits < 0 || clang_Cursor_isBitField(cursor) ? -1 : bits / 8;
    return field;
}

bool find_base_offset(Lowering *lowering, CXType derived, CXType base, int64_t *offset) {
    *offset = 0;
    if (same_class(derived, base)) return true;
    const Cursors bases = bases_of(lowering, derived);
    for (unsigned i = 0; i < bases.count; i++) {
        if (!find_base_offset(lowering, clang_getCursorType(bases.at[i]), base, offset)) continue;
        const long long bits =
            clang_getOffsetOfBase(clang_getTypeDeclaration(clang_getCanonicalType(derived)), bases.at[i]);
        *offset += MAX(bits, 0) / 8;
        return true;
    }
    return false;
}
