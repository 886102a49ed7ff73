// Lowers the declarations and uses of variables, and notes the host's among them.
#include "analyzer/cuda/limits.h"
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

static IrStorage storage_of(CXCursor declaration) {
    if (has_attribute(declaration, CXCursor_CUDASharedAttr) || has_annotation(declaration, "shared"))
        return clang_Cursor_hasVarDeclExternalStorage(declaration) ? STORAGE_DYNAMIC_SHARED : STORAGE_SHARED;
    if (has_annotation(declaration, "managed")) return STORAGE_MANAGED;
    if (has_attribute(declaration, CXCursor_CUDAConstantAttr)) return STORAGE_CONSTANT;
    if (has_attribute(declaration, CXCursor_CUDADeviceAttr)) return STORAGE_DEVICE;
    // An instance of a variable template has no kind of its own.
    return clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1 ? STORAGE_HOST : STORAGE_LOCAL;
}

static bool is_in_function(CXCursor declaration) {
    const enum CXCursorKind kind = clang_getCursorSemanticParent(declaration).kind;
    return kind == CXCursor_FunctionDecl ||
           (kind >= CXCursor_CXXMethod && kind <= CXCursor_ConversionFunction && kind != CXCursor_Namespace &&
            kind != CXCursor_LinkageSpec);
}

// An inline function's static local is one variable in all the files that define the function.
static bool is_one_for_all_files(Lowering *lowering, CXCursor declaration, const IrVariable *variable) {
    if (variable->storage >= STORAGE_SHARED || declaration.kind != CXCursor_VarDecl ||
        !unit_is_user_code(lowering->unit, declaration))
        return false;
    const CXCursor parent = clang_getCursorSemanticParent(declaration);
    return !variable->is_internal ||
           (is_in_function(declaration) && clang_getCursorLinkage(parent) == CXLinkage_External &&
            (clang_Cursor_isFunctionInlined(parent) ||
             !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(parent))));
}

// A variable's symbol has no type. Two programs may each have one of that name, and a file of the one must
// not be given the other's.
static const char *variable_link_name(Lowering *lowering, CXCursor declaration, const IrVariable *variable) {
    const char *symbol = link_name_of(lowering, declaration);
    if (!symbol) return NULL;
    g_autofree char *name = g_strconcat(symbol, variable->type->kind == TYPE_ARRAY ? "[]" : "",
                                        variable->storage == STORAGE_MANAGED ? " managed" : "", NULL);
    return arena_text(lowering->program->arena, name);
}

IrVariable *global_of(Lowering *lowering, CXCursor declaration) {
    IrVariable *variable = g_hash_table_lookup(lowering->globals, cursor_key(declaration));
    if (variable) return variable;
    const CXCursor definition = clang_getCursorDefinition(declaration);
    const bool is_defined = !clang_Cursor_isNull(definition) && unit_is_user_code(lowering->unit, definition);
    if (is_defined) declaration = definition;
    variable = ARENA_NEW(lowering->program->arena, IrVariable);
    *variable = (IrVariable){
        .name = spelling_of(declaration),
        .qualified_name = qualified_name_of(declaration),
        .type = type_of(lowering, declaration),
        .range = range_of(lowering, declaration),
        .storage = storage_of(declaration),
        .is_reference = is_reference(clang_getCursorType(declaration)),
        .is_defined = is_defined,
        .is_internal = clang_getCursorLinkage(declaration) != CXLinkage_External,
    };
    // A static local of device code lives on the device.
    if (variable->storage == STORAGE_HOST && is_in_function(declaration) && !lowering->body.function->on_host)
        variable->storage = STORAGE_DEVICE;
    if (is_defined && !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(declaration)))
        variable->initializer = synthetic_function(
            lowering, variable->name, (Origin){.kind = ORIGIN_INITIALIZER, .cursor = declaration});
    variable->is_in_function = is_in_function(declaration);
    // A thread's own objects go before those of the program, and so before the runtime.
    if (is_defined && variable->storage == STORAGE_HOST &&
        clang_getCursorTLSKind(declaration) == CXTLS_None &&
        needs_destruction(lowering, clang_getCursorType(declaration)))
        variable->finalizer = synthetic_function(lowering, variable->name,
                                                 (Origin){.kind = ORIGIN_FINALIZER, .cursor = declaration});
    if (is_one_for_all_files(lowering, declaration, variable)) {
        variable->link_name = variable_link_name(lowering, declaration, variable);
        variable->is_inline =
            is_defined &&
            clang_getCursorType(clang_getCursorLexicalParent(declaration)).kind == CXType_Record;
    }
    g_ptr_array_add(lowering->program->globals, variable);
    g_hash_table_insert(lowering->globals, (void *)cursor_key(declaration), variable);
    return variable;
}

IrNode *lower_global_initializer(Lowering *lowering, CXCursor declaration) {
    return lower_initializer(lowering, clang_Cursor_getVarDeclInitializer(declaration),
                             build_variable(lowering, global_of(lowering, declaration)),
                             clang_getCursorType(declaration));
}

IrNode *lower_global_finalizer(Lowering *lowering, CXCursor declaration) {
    IrVariable *variable = global_of(lowering, declaration);
    IrNode *address = build_variable(lowering, variable);
    address->range = variable->range;
    return lower_destruction(lowering, address, clang_getCursorType(declaration));
}

IrVariable *declare_local(Lowering *lowering, CXCursor declaration, CXType type) {
    IrVariable *variable = new_local(lowering, spelling_of(declaration), lower_type(lowering, type));
    variable->range = range_of(lowering, declaration);
    variable->is_reference = is_reference(type);
    g_hash_table_insert(lowering->body.locals, (void *)cursor_key(declaration), variable);
    if (!lowering->body.function->on_device)
        g_hash_table_insert(lowering->host_locals, (void *)variable->name, variable);
    return variable;
}

static bool is_constant_number(const IrType *type) {
    return type->is_const && !type->library && type->kind >= TYPE_BOOL && type->kind <= TYPE_REAL;
}

IrNode *lower_declaration(Lowering *lowering, CXCursor declaration) {
    if (!is_variable(declaration) || plain_type_of(declaration).kind == CXType_Invalid)
        return build_nothing(lowering);
    if (storage_of(declaration) != STORAGE_LOCAL) {
        global_of(lowering, declaration);
        return build_nothing(lowering);
    }
    const CXType type = clang_getCursorType(declaration);
    IrVariable *variable = declare_local(lowering, declaration, type);
    IrNode *address = build_variable(lowering, variable);
    address->range = variable->range;
    const CXCursor initializer = clang_Cursor_getVarDeclInitializer(declaration);
    IrNode *declare = build_declare(lowering, variable, lower_destruction(lowering, address, type));
    // In an instantiation, clang puts a 0 of its own in the place of a constant's initializer that didn't
    // parse.
    const bool is_made_up = lowering->has_errors && is_constant_number(variable->type) &&
                            !clang_Cursor_isNull(initializer) && !range_of(lowering, initializer).file;
    if (clang_isInvalidDeclaration(declaration) || is_made_up)
        with_loss(located(lowering, declare, declaration), LOSS_UNPARSED);
    if (clang_Cursor_isNull(initializer) || is_made_up) return declare;
    IrNode *constant =
        is_constant_number(variable->type) ? lower_whole_constant(lowering, initializer) : NULL;
    IrNode *fill = constant
                       ? build_store(lowering, address, build_convert(lowering, constant, variable->type))
                       : lower_initializer(lowering, initializer, address, type);
    if (declaration.kind == CXCursor_UnexposedDecl)
        return NODE(lowering, IR_SEQUENCE, &IR_VOID, declare, fill,
                    lower_bindings(lowering, declaration, variable));
    return NODE(lowering, IR_SEQUENCE, &IR_VOID, declare, fill);
}

static void note_host_use(Lowering *lowering, CXCursor use, CXCursor declaration, bool by_address) {
    if (storage_of(declaration) != STORAGE_HOST || is_in_function(declaration) ||
        !unit_is_user_code(lowering->unit, declaration))
        return;
    IrVariable *variable = global_of(lowering, declaration);
    // nvcc folds what it can of constant pointers and structs, and ignores empty tag objects.
    if (variable->type->is_const && variable->type->kind != TYPE_ARRAY && !is_constant_number(variable->type))
        return;
    if (variable->type->leaves && !variable->type->leaf_count) return;
    // A texture reference is declared like a host variable, but is for device code.
    if (is_class(clang_getCursorType(declaration), "texture")) return;
    // A constant has no value here if its initializer didn't parse.
    if (clang_isInvalidDeclaration(declaration) ||
        (lowering->has_errors && !by_address && is_constant_number(variable->type)))
        return;
    const Body *body = &lowering->body;
    const IrHostUse noted = {.name = variable->name,
                             .range = range_of(lowering, use),
                             .variable = variable,
                             .by_address = by_address,
                             .in_launch = body->in_launch,
                             .position = body->launch_position};
    g_array_append_val(body->function->host_uses, noted);
}

void note_address_taken(Lowering *lowering, CXCursor expression) {
    // A conversion makes a temporary, which is what a reference then binds to.
    const CXCursor inner = without_wrappers(lowering, expression);
    if (inner.kind != CXCursor_DeclRefExpr || !same_class(plain_type_of(inner), plain_type_of(expression)))
        return;
    const CXCursor declaration = clang_getCursorReferenced(inner);
    if (is_variable(declaration) && is_constant_number(type_of(lowering, declaration)))
        note_host_use(lowering, inner, declaration, true);
}

static IrNode *captured(Lowering *lowering, const void *variable) {
    const Body *body = &lowering->body;
    for (guint i = 0; body->captures && i < body->captures->len; i++) {
        const Capture *capture = &g_array_index(body->captures, Capture, i);
        if (capture->variable != variable) continue;
        IrNode *address = build_field(
            lowering, build_load(lowering, build_variable(lowering, body->self), body->self->type),
            capture->field);
        return capture->by_reference ? build_load(lowering, address, capture->field->type) : address;
    }
    return NULL;
}

IrNode *lower_this(Lowering *lowering) {
    const Body *body = &lowering->body;
    IrNode *outer = captured(lowering, NULL);
    if (outer) return outer;
    if (!body->self || body->captures)
        return with_loss(build_leaf(lowering, IR_OPAQUE, &IR_ADDRESS), LOSS_ADDRESS);
    return build_load(lowering, build_variable(lowering, body->self), body->self->type);
}

bool is_builtin_vector(Lowering *lowering, CXCursor declaration, IrBuiltin *builtin) {
    static const char *const NAMES[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
    if (declaration.kind != CXCursor_VarDecl || unit_is_user_code(lowering->unit, declaration)) return false;
    for (*builtin = BUILTIN_THREAD_INDEX; *builtin <= BUILTIN_GRID_SIZE; ++*builtin)
        if (strcmp(NAMES[*builtin], spelling_of(declaration)) == 0) return true;
    return false;
}

// threadIdx and its kin, used whole.
static IrNode *lower_builtin_vector(Lowering *lowering, CXCursor declaration) {
    IrBuiltin builtin = BUILTIN_THREAD_INDEX;
    if (!is_builtin_vector(lowering, declaration, &builtin)) return NULL;
    IrVariable *vector = new_local(lowering, NULL, type_of(lowering, declaration));
    return with_temporary(lowering, vector,
                          build_builtin_vector(lowering, builtin, build_variable(lowering, vector)));
}

// A constant pointer to a function is as good as the function's name, on the device too.
static IrNode *lower_function_constant(Lowering *lowering, CXCursor declaration) {
    const CXType type = plain_type_of(declaration);
    const CXCursor initializer = clang_Cursor_getVarDeclInitializer(declaration);
    const bool is_constant =
        clang_isConstQualifiedType(type) && clang_getPointeeType(type).kind == CXType_FunctionProto;
    return is_constant && !clang_Cursor_isNull(initializer) && storage_of(declaration) != STORAGE_LOCAL
               ? lower_value(lowering, initializer)
               : NULL;
}

Lowered lower_variable_use(Lowering *lowering, CXCursor use, CXCursor declaration) {
    IrVariable *variable = g_hash_table_lookup(lowering->body.locals, cursor_key(declaration));
    if (!variable) {
        IrNode *node = is_constant_number(type_of(lowering, declaration))
                           ? lower_constant(lowering, use)
                           : lower_function_constant(lowering, declaration);
        if (node) return (Lowered){node, false};
        node = captured(lowering, cursor_key(declaration));
        if (!node && !unit_is_user_code(lowering->unit, declaration)) {
            if (strcmp(spelling_of(declaration), "warpSize") == 0)
                return (Lowered){build_integer(lowering, &IR_INT, WARP_LANES), false};
            node = lower_builtin_vector(lowering, declaration);
        }
        if (node) return (Lowered){node, true};
        const CXType type = clang_getCursorType(declaration);
        // libclang shows no declaration for the object of a block's anonymous union.
        if (storage_of(declaration) == STORAGE_LOCAL &&
            clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(type)))
            return (Lowered){build_variable(lowering, declare_local(lowering, declaration, type)), true};
        if (storage_of(declaration) == STORAGE_LOCAL)
            return (Lowered){with_loss(build_leaf(lowering, IR_OPAQUE, &IR_ADDRESS), LOSS_ADDRESS), true};
        variable = global_of(lowering, declaration);
        note_host_use(lowering, use, declaration, false);
    }
    IrNode *address = located(lowering, build_variable(lowering, variable), use);
    address->in_macro = (variable->storage == STORAGE_DEVICE || variable->storage == STORAGE_CONSTANT) &&
                        comes_from_macro(use);
    return (Lowered){variable->is_reference ? build_load(lowering, address, variable->type) : address, true};
}
