// Builds a lambda's closure. libclang shows neither the implicit captures nor which field holds which, but
// each field lies at the name that caused it: in the capture list, or where the body first uses it.
#include "analyzer/ir/query.h"
#include "analyzer/parse/lower/lowering.h"

typedef struct {
    CXSourceLocation location;
    CXCursor use;
} Search;

static enum CXChildVisitResult find_name(CXCursor cursor, G_GNUC_UNUSED CXCursor parent, CXClientData data) {
    Search *search = data;
    if ((cursor.kind != CXCursor_DeclRefExpr && cursor.kind != CXCursor_VariableRef) ||
        !clang_equalLocations(clang_getCursorLocation(cursor), search->location))
        return CXChildVisit_Recurse;
    search->use = cursor;
    return CXChildVisit_Break;
}

static IrNode *copy_vector(Lowering *lowering, IrNode *to, IrNode *from, const IrType *type) {
    IrFunction *constructor = unwritten_library_function(lowering, "std::vector::vector", type);
    constructor->owner = type;
    constructor->is_constructor = true;
    // One that isn't constant would be taken to be moved from.
    IrType *constant = arena_copy(lowering->program->arena, type, sizeof *type);
    constant->is_const = true;
    return build_call(lowering, constructor,
                      (IrNode *[]){to, build_convert(lowering, from, pointer_to(lowering, constant))}, 2);
}

static IrNode *copy_into(Lowering *lowering, IrNode *field, Lowered source, CXType type) {
    const IrType *lowered = lower_type(lowering, type);
    if (is_reference(type))
        return source.is_address ? build_store(lowering, field, build_convert(lowering, source.node, lowered))
                                 : build_nothing(lowering);
    if (!ir_is_aggregate(lowered)) return build_store(lowering, field, value_of(lowering, source, lowered));
    if (lowered->library == LIBRARY_VECTOR && !ir_is_aggregate(lowered->element))
        return copy_vector(lowering, field, source.node, lowered);
    // Any other class that owns something has its own way to copy, which isn't shown.
    if (needs_destruction(lowering, type) && !is_class(type, "std::shared_ptr"))
        return with_loss(NODE(lowering, IR_OPAQUE, &IR_VOID, field, source.node),
                         loss_of_unseen_lifetime(lowering, type));
    return build_copy(lowering, field, source.node, lowered);
}

static IrNode *lower_capture(Lowering *lowering, CXCursor lambda, CXCursor field, IrNode *closure,
                             GArray *captures) {
    const CXType type = clang_getCursorType(field);
    Search search = {clang_getCursorLocation(field), clang_getNullCursor()};
    clang_visitChildren(lambda, find_name, &search);
    const CXCursor variable = clang_getCursorReferenced(search.use);
    Capture capture = {NULL, lower_field(lowering, field), is_reference(type)};
    IrNode *address = build_field(lowering, closure, capture.field);
    if (!is_variable(variable)) {
        capture.by_reference = capture.field->type->kind == TYPE_POINTER;
        if (!lowering->body.self ||
            !same_class(capture.by_reference ? clang_getPointeeType(type) : type, lowering->body.self_type))
            return build_nothing(lowering);
        g_array_append_val(captures, capture);
        return copy_into(lowering, address, (Lowered){lower_this(lowering), !capture.by_reference}, type);
    }
    capture.variable = cursor_key(variable);
    capture.field->name = spelling_of(variable); // Clang gives it none.
    g_array_append_val(captures, capture);
    // `[name = value]` declares its own variable.
    const CXCursor initializer = clang_Cursor_getVarDeclInitializer(variable);
    if (clang_equalLocations(clang_getCursorLocation(variable), search.location) &&
        !clang_Cursor_isNull(initializer))
        return lower_initializer(lowering, initializer, address, type);
    return copy_into(lowering, address, lower_variable_use(lowering, search.use, variable), type);
}

IrNode *lower_lambda(Lowering *lowering, CXCursor lambda, IrNode *address) {
    const CXType closure = plain_type_of(lambda);
    const Cursors fields = fields_of(lowering, closure);
    GArray *captures = g_array_new(false, false, sizeof(Capture));
    g_hash_table_insert(lowering->captures, (void *)type_key(clang_getUnqualifiedType(closure)), captures);
    g_autoptr(GPtrArray) stores = g_ptr_array_new();
    for (unsigned i = 0; i < fields.count; i++)
        g_ptr_array_add(stores, lower_capture(lowering, lambda, fields.at[i], address, captures));
    return build_list(lowering, IR_SEQUENCE, &IR_VOID, stores);
}

// A lambda that captures nothing never looks at its `this`, so its operator serves as the function.
IrNode *lower_lambda_pointer(Lowering *lowering, const Call *call) {
    if (call->callee.kind != CXCursor_ConversionFunction || !ir_is_lambda(call->function->owner)) return NULL;
    const CXCursor method = call_operator_of(lowering, class_of_member(call->callee));
    if (clang_Cursor_isNull(method)) return NULL;
    return NODE(lowering, IR_SEQUENCE, &IR_ADDRESS, lower_call_object(lowering, call),
                build_function(lowering, function_of(lowering, method)));
}
