// Lets clang fold expressions. It gives a value even where that skips a side effect: in the left operand of
// `&&`, `||` or a comma, and in any statement of a lambda or a constexpr function that it calls.
#include "analyzer/parse/lower/lowering.h"

typedef enum { FOLD_IS_WHOLE, FOLD_SKIPS_EFFECTS, FOLD_IS_UNSOUND } Fold;

typedef struct {
    Lowering *lowering;
    Fold fold;
} FoldCheck;

typedef struct {
    Lowering *lowering;
    CXCursor function;
} BodyCheck;

IrNode *lower_constant(Lowering *lowering, CXCursor cursor) {
    const IrType *type = type_of(lowering, cursor);
    if (type->library || type->kind < TYPE_BOOL || type->kind > TYPE_REAL) return NULL;
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    if (!result) return NULL;
    IrNode *node = NULL;
    if (clang_EvalResult_getKind(result) == CXEval_Int && type->kind != TYPE_REAL) {
        node = is_too_wide(type) ? build_leaf(lowering, IR_OPAQUE, type)
                                 : build_integer(lowering, type,
                                                 clang_EvalResult_isUnsignedInt(result)
                                                     ? (int64_t)clang_EvalResult_getAsUnsigned(result)
                                                     : clang_EvalResult_getAsLongLong(result));
    } else if (clang_EvalResult_getKind(result) == CXEval_Float) {
        node = build_leaf(lowering, IR_REAL, type);
        node->real = clang_EvalResult_getAsDouble(result);
    }
    clang_EvalResult_dispose(result);
    return node;
}

static bool is_assignment(CXCursor cursor) {
    if (cursor.kind == CXCursor_UnaryOperator)
        return clang_getCursorUnaryOperatorKind(cursor) <= CXUnaryOperator_PreDec;
    return cursor.kind == CXCursor_CompoundAssignOperator ||
           (cursor.kind == CXCursor_BinaryOperator &&
            clang_getCursorBinaryOperatorKind(cursor) == CXBinaryOperator_Assign);
}

// Whether `target` is a part of a local of the function, or of the object that it constructs.
static bool is_own(const BodyCheck *check, CXCursor target) {
    Lowering *lowering = check->lowering;
    target = without_wrappers(lowering, target);
    if (target.kind == CXCursor_DeclRefExpr) {
        const CXCursor variable = clang_getCursorReferenced(target);
        return !is_reference(clang_getCursorType(variable)) &&
               clang_Cursor_hasVarDeclGlobalStorage(variable) != 1 &&
               cursor_key(clang_getCursorSemanticParent(variable)) == cursor_key(check->function);
    }
    if (target.kind != CXCursor_MemberRefExpr && target.kind != CXCursor_ArraySubscriptExpr) return false;
    const Cursors operands = operands_of(lowering, target);
    const CXCursor whole = operands.count ? without_wrappers(lowering, operands.at[0]) : target;
    if (!operands.count || whole.kind == CXCursor_CXXThisExpr)
        return check->function.kind == CXCursor_Constructor;
    return ir_is_aggregate(type_of(lowering, whole)) && is_own(check, whole);
}

static bool is_pure_call(Lowering *lowering, CXCursor call);

static enum CXChildVisitResult find_effect(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                           CXClientData data) {
    const BodyCheck *check = data;
    const bool has_effect =
        cursor.kind == CXCursor_GCCAsmStmt || cursor.kind == CXCursor_CXXNewExpr ||
        cursor.kind == CXCursor_CXXDeleteExpr ||
        (cursor.kind == CXCursor_CallExpr && !is_pure_call(check->lowering, cursor)) ||
        (is_assignment(cursor) && !is_own(check, operands_of(check->lowering, cursor).at[0]));
    return has_effect ? CXChildVisit_Break : CXChildVisit_Recurse;
}

static bool is_pure_call(Lowering *lowering, CXCursor call) {
    const CXCursor callee = clang_getCursorReferenced(call);
    if (!is_function(callee)) return !operands_of(lowering, call).count;
    const IrFunction *function = function_of(lowering, callee);
    if (function->model)
        return function->model->effect == CALL_OPERATOR || function->model->effect == CALL_IDENTITY ||
               function->model->effect == CALL_TRAP;
    if (function->is_library || clang_CXXMethod_isDefaulted(callee))
        return function->is_constructor || (function->is_query && function->result->kind != TYPE_VOID);
    void *is_pure = NULL;
    if (!function->has_body || g_hash_table_lookup_extended(lowering->purities, function, NULL, &is_pure))
        return is_pure != NULL;
    // Until it is known, so that recursion ends.
    g_hash_table_insert(lowering->purities, (void *)function, GINT_TO_POINTER(true));
    const CXCursor definition = clang_getCursorDefinition(callee);
    BodyCheck check = {lowering, definition};
    const bool has_effect = clang_visitChildren(definition, find_effect, &check);
    g_hash_table_insert(lowering->purities, (void *)function, GINT_TO_POINTER(!has_effect));
    return !has_effect;
}

static bool may_ignore_left(CXCursor cursor) {
    const enum CXBinaryOperatorKind kind =
        cursor.kind == CXCursor_BinaryOperator ? clang_getCursorBinaryOperatorKind(cursor) : 0;
    return kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr || kind == CXBinaryOperator_Comma;
}

static bool names_static_member(CXCursor cursor) {
    const CXCursor member =
        cursor.kind == CXCursor_MemberRefExpr ? clang_getCursorReferenced(cursor) : cursor;
    return member.kind == CXCursor_VarDecl || member.kind == CXCursor_EnumConstantDecl ||
           clang_CXXMethod_isStatic(member);
}

static enum CXChildVisitResult check_fold(CXCursor cursor, G_GNUC_UNUSED CXCursor parent, CXClientData data) {
    FoldCheck *check = data;
    Lowering *lowering = check->lowering;
    if (cursor.kind == CXCursor_UnaryExpr || cursor.kind == CXCursor_LambdaExpr ||
        cursor.kind == CXCursor_DeclRefExpr)
        return CXChildVisit_Continue;
    // A call whose value clang can't give has no part in the result.
    if (cursor.kind == CXCursor_StmtExpr ||
        (cursor.kind == CXCursor_CallExpr &&
         (ir_is_aggregate(type_of(lowering, cursor)) || lower_constant(lowering, cursor)) &&
         !is_pure_call(lowering, cursor))) {
        check->fold = FOLD_IS_UNSOUND;
        return CXChildVisit_Break;
    }
    if (check->fold == FOLD_IS_WHOLE &&
        (may_ignore_left(cursor) ? !lower_constant(lowering, operands_of(lowering, cursor).at[0])
                                 : names_static_member(cursor) && may_matter(lowering, cursor)))
        check->fold = FOLD_SKIPS_EFFECTS;
    return CXChildVisit_Recurse;
}

static Fold fold_of(Lowering *lowering, CXCursor expression) {
    FoldCheck check = {lowering, FOLD_IS_WHOLE};
    if (check_fold(expression, expression, &check) == CXChildVisit_Recurse)
        clang_visitChildren(expression, check_fold, &check);
    return check.fold;
}

IrNode *lower_whole_constant(Lowering *lowering, CXCursor expression) {
    IrNode *constant = lower_constant(lowering, expression);
    return constant && fold_of(lowering, expression) == FOLD_IS_WHOLE ? constant : NULL;
}

IrNode *lower_condition(Lowering *lowering, CXCursor expression) {
    IrNode *constant = lower_constant(lowering, expression);
    const Fold fold = constant ? fold_of(lowering, expression) : FOLD_IS_UNSOUND;
    IrNode *node = build_convert(
        lowering, fold == FOLD_IS_UNSOUND ? lower_value(lowering, expression) : constant, &IR_BOOL);
    if (fold == FOLD_SKIPS_EFFECTS)
        node = NODE(lowering, IR_SEQUENCE, &IR_BOOL, lower_value(lowering, expression), node);
    return located(lowering, node, expression);
}

const IrNode *known_outcome(const IrNode *condition) {
    if (condition->kind == IR_SEQUENCE && condition->count)
        condition = condition->children[condition->count - 1];
    return condition->kind == IR_INTEGER ? condition : NULL;
}

static enum CXChildVisitResult find_what_matters(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                                 CXClientData lowering) {
    if (cursor.kind == CXCursor_UnaryExpr) return CXChildVisit_Continue;
    bool matters = cursor.kind == CXCursor_ArraySubscriptExpr || is_assignment(cursor) ||
                   (cursor.kind == CXCursor_UnaryOperator &&
                    clang_getCursorUnaryOperatorKind(cursor) == CXUnaryOperator_Deref);
    if (cursor.kind == CXCursor_CallExpr) {
        const CXCursor callee = clang_getCursorReferenced(cursor);
        const IrFunction *function = is_function(callee) ? function_of(lowering, callee) : NULL;
        matters =
            function && function->is_library
                ? function->model && (function->model->is_runtime || function->model->effect >= CALL_BARRIER)
                : !is_pure_call(lowering, cursor);
    }
    return matters ? CXChildVisit_Break : CXChildVisit_Recurse;
}

bool may_matter(Lowering *lowering, CXCursor expression) {
    const enum CXChildVisitResult own = find_what_matters(expression, expression, lowering);
    return own == CXChildVisit_Break ||
           (own == CXChildVisit_Recurse && clang_visitChildren(expression, find_what_matters, lowering));
}

IrNode *after_effects_of(Lowering *lowering, Cursors unused, IrNode *node) {
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (unsigned i = 0; i < unused.count; i++)
        if (may_matter(lowering, unused.at[i])) g_ptr_array_add(list, lower_value(lowering, unused.at[i]));
    return after_steps(lowering, list, node);
}
