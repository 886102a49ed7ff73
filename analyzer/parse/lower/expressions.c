// Lowers expressions. libclang doesn't say which of them are lvalues, so each gives its address where it
// has one, and the load is added where the value is wanted.
#include "analyzer/parse/lower/lowering.h"

enum { MAX_LOCATED_DEPTH = 128 };

static Lowered in_temporary(Lowering *lowering, CXCursor expression, bool is_understood) {
    IrVariable *temporary = new_local(lowering, NULL, type_of(lowering, expression));
    IrNode *fill = is_understood ? lower_into(lowering, expression, build_variable(lowering, temporary),
                                              clang_getCursorType(expression))
                                 : build_nothing(lowering);
    return (Lowered){with_temporary(lowering, temporary, fill), true};
}

Lowered lower_opaque(Lowering *lowering, CXCursor expression) {
    const Cursors operands = operands_of(lowering, expression);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (unsigned i = 0; i < operands.count; i++) {
        const Lowered operand = lower_expression(lowering, operands.at[i]);
        // A variable that isn't plainly read may be assigned.
        g_ptr_array_add(list, operands.at[i].kind == CXCursor_UnexposedExpr
                                  ? value_of(lowering, operand, type_of(lowering, operands.at[i]))
                                  : operand.node);
    }
    const IrType *type = type_of(lowering, expression);
    IrNode *node = located(
        lowering, build_list(lowering, IR_OPAQUE, ir_is_aggregate(type) ? &IR_VOID : type, list), expression);
    if (plain_type_of(expression).kind == CXType_Dependent || !clang_isExpression(expression.kind))
        node->loss = LOSS_UNPARSED;
    else if (operands.count)
        node->loss = LOSS_CONSTRUCT;
    if (!ir_is_aggregate(type)) return (Lowered){node, false};
    IrNode *address = in_temporary(lowering, expression, false).node;
    return (Lowered){NODE(lowering, IR_SEQUENCE, address->type, node, address), true};
}

IrNode *value_of(Lowering *lowering, Lowered lowered, const IrType *type) {
    IrNode *node = lowered.node;
    if (!lowered.is_address || ir_is_aggregate(type) || type->kind == TYPE_VOID) return node;
    if (node->kind != IR_IF) return build_load(lowering, node, type);
    // A choice between two values survives an unknown condition better than one between two addresses.
    IrNode *choice = build_choice(lowering, type, node->children[0],
                                  value_of(lowering, (Lowered){node->children[1], true}, type),
                                  value_of(lowering, (Lowered){node->children[2], true}, type));
    choice->range = node->range;
    return choice;
}

IrNode *lower_value(Lowering *lowering, CXCursor expression) {
    return value_of(lowering, lower_expression(lowering, expression), type_of(lowering, expression));
}

// An assignment and a prefix increment give their target, as in `++x *= 2`.
static IrNode *target_after(Lowering *lowering, IrNode *assignment) {
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    assignment->children[0] = repeatable(lowering, assignment->children[0], steps);
    g_ptr_array_add(steps, assignment);
    return after_steps(lowering, steps, assignment->children[0]);
}

static IrNode *address_of(Lowering *lowering, Lowered lowered) {
    if (lowered.is_address || lowered.node->type->kind == TYPE_VOID) return lowered.node;
    if (lowered.node->kind == IR_STORE || (lowered.node->kind == IR_UPDATE && !lowered.node->postfix))
        return target_after(lowering, lowered.node);
    IrVariable *temporary = new_local(lowering, NULL, lowered.node->type);
    return with_temporary(lowering, temporary,
                          build_store(lowering, build_variable(lowering, temporary), lowered.node));
}

// A function has no value but its address.
static bool names_function(CXCursor expression) {
    return plain_type_of(expression).kind == CXType_FunctionProto;
}

IrNode *lower_address(Lowering *lowering, CXCursor expression) {
    const Lowered lowered = lower_expression(lowering, expression);
    return names_function(expression) ? lowered.node : address_of(lowering, lowered);
}

// Moves an address between a class and its base, in either direction.
static IrNode *adjust_for_base(Lowering *lowering, IrNode *address, CXType from, CXType to) {
    int64_t offset = 0;
    if (from.kind != CXType_Record || to.kind != CXType_Record) return address;
    if (!find_base_offset(lowering, from, to, &offset) && find_base_offset(lowering, to, from, &offset))
        offset = -offset;
    return build_offset(lowering, address, offset, lower_type(lowering, to));
}

static Lowered lower_cast(Lowering *lowering, CXCursor cast, CXCursor operand) {
    const IrType *to = type_of(lowering, cast);
    const IrType *from = type_of(lowering, operand);
    const Lowered inner = lower_expression(lowering, operand);
    const bool is_written = cast.kind != CXCursor_UnexposedExpr;
    if (to->kind == TYPE_VOID) return (Lowered){inner.node, false};
    // A parameter that is written as an array keeps that type wherever it is used.
    if (to->kind == TYPE_ARRAY && from->kind != TYPE_ARRAY && from->kind != TYPE_RECORD)
        return (Lowered){value_of(lowering, inner, from), true};
    if (to->kind == TYPE_ARRAY) return (Lowered){inner.node, true};
    if (ir_is_aggregate(to)) {
        // A library's scalar has base classes that are no scalars here.
        if (!inner.is_address) return (Lowered){address_of(lowering, inner), true};
        return (Lowered){adjust_for_base(lowering, inner.node, plain_type_of(operand), plain_type_of(cast)),
                         true};
    }
    // A cast to a reference is the only written one whose operand isn't first converted to a value.
    if (inner.is_address && from->kind != TYPE_ARRAY &&
        ((is_written && operand.kind != CXCursor_UnexposedExpr) ||
         same_class(plain_type_of(operand), plain_type_of(cast))))
        return inner;
    IrNode *value = value_of(lowering, inner, from);
    if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER &&
        cast.kind != CXCursor_CXXReinterpretCastExpr)
        value = adjust_for_base(lowering, value, clang_getPointeeType(plain_type_of(operand)),
                                clang_getPointeeType(plain_type_of(cast)));
    value = build_convert(lowering, value, to);
    if (is_written && value->kind == IR_UNARY) value->is_implicit = false;
    return (Lowered){value, false};
}

// `a ?: b`, whose first three operands are all `a`.
static bool is_short_conditional(Cursors operands) {
    return operands.count == 4 &&
           clang_equalRanges(clang_getCursorExtent(operands.at[0]), clang_getCursorExtent(operands.at[2]));
}

static IrNode *lower_short_conditional(Lowering *lowering, Cursors operands, const IrType *type) {
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    IrNode *first = repeatable(lowering, lower_value(lowering, operands.at[0]), steps);
    return after_steps(lowering, steps,
                       NODE(lowering, IR_IF, type, build_convert(lowering, first, &IR_BOOL),
                            build_convert(lowering, first, type), lower_value(lowering, operands.at[3])));
}

static Lowered lower_unexposed(Lowering *lowering, CXCursor expression) {
    const Cursors operands = operands_of(lowering, expression);
    const IrType *type = type_of(lowering, expression);
    if (operands.count == 1 && type->library == LIBRARY_LIST &&
        type_of(lowering, operands.at[0])->kind == TYPE_ARRAY)
        return in_temporary(lowering, expression, true);
    if (is_short_conditional(operands) && type->kind != TYPE_VOID && !ir_is_aggregate(type))
        return (Lowered){lower_short_conditional(lowering, operands, type), false};
    // An expression that didn't parse has no type to go by.
    if (operands.count == 1 && plain_type_of(expression).kind != CXType_Dependent)
        return lower_cast(lowering, expression, operands.at[0]);
    IrNode *constant = operands.count ? NULL : lower_constant(lowering, expression);
    if (constant) return (Lowered){constant, false};
    const Lowered opaque = lower_opaque(lowering, expression);
    // In place of a condition that didn't parse, clang leaves an empty expression of the right type.
    if (lowering->has_errors && !operands.count && opaque.node->range.file) opaque.node->loss = LOSS_UNPARSED;
    return opaque;
}

static Lowered lower_reference(Lowering *lowering, CXCursor expression, CXCursor declaration) {
    if (is_variable(declaration)) return lower_variable_use(lowering, expression, declaration);
    if (declaration.kind == CXCursor_FunctionDecl || declaration.kind == CXCursor_CXXMethod)
        return (Lowered){build_function(lowering, function_of(lowering, declaration)), false};
    IrNode *constant = lower_constant(lowering, expression);
    if (constant) return (Lowered){constant, false};
    // A template's parameter holds the argument that replaced it.
    const Cursors operands = operands_of(lowering, expression);
    if (operands.count == 1 && expression.kind == CXCursor_DeclRefExpr)
        return lower_expression(lowering, operands.at[0]);
    return lower_opaque(lowering, expression);
}

static Lowered lower_member(Lowering *lowering, CXCursor expression) {
    const CXCursor declaration = clang_getCursorReferenced(expression);
    const Cursors operands = operands_of(lowering, expression);
    if (declaration.kind != CXCursor_FieldDecl) {
        const Lowered member = lower_reference(lowering, expression, declaration);
        return (Lowered){member.node->loss ? member.node : after_effects_of(lowering, operands, member.node),
                         member.is_address};
    }
    IrField *field = lower_field(lowering, declaration);
    IrNode *object = NULL;
    if (operands.count) {
        const CXCursor inner = without_wrappers(lowering, operands.at[0]);
        IrBuiltin builtin = BUILTIN_THREAD_INDEX;
        if (inner.kind == CXCursor_DeclRefExpr &&
            is_builtin_vector(lowering, clang_getCursorReferenced(inner), &builtin))
            return (Lowered){build_builtin(lowering, builtin, field->offset / IR_UNSIGNED.size), false};
        object = plain_type_of(operands.at[0]).kind != CXType_Record
                     ? lower_value(lowering, operands.at[0])
                     : lower_address(lowering, operands.at[0]);
    } else {
        object = lower_this(lowering);
    }
    IrNode *address = located(lowering, build_field(lowering, object, field), expression);
    return (Lowered){
        is_reference(clang_getCursorType(declaration)) ? build_load(lowering, address, field->type) : address,
        true};
}

static Lowered lower_subscript(Lowering *lowering, CXCursor expression, Cursors operands) {
    const unsigned base = type_of(lowering, operands.at[0])->kind == TYPE_INTEGER;
    IrNode *address = lower_value(lowering, operands.at[base]);
    return (Lowered){build_index(lowering, address, lower_value(lowering, operands.at[1 - base]),
                                 type_of(lowering, expression)),
                     true};
}

static Lowered lower_conditional(Lowering *lowering, CXCursor expression, Cursors operands) {
    IrNode *condition = lower_condition(lowering, operands.at[0]);
    const IrNode *outcome = known_outcome(condition);
    if (outcome) {
        Lowered chosen = lower_expression(lowering, operands.at[outcome->number ? 1 : 2]);
        if (outcome != condition)
            chosen.node = NODE(lowering, IR_SEQUENCE, chosen.node->type, condition, chosen.node);
        return chosen;
    }
    const IrType *type = type_of(lowering, expression);
    const Lowered yes = lower_expression(lowering, operands.at[1]);
    const Lowered no = lower_expression(lowering, operands.at[2]);
    if (names_function(expression))
        return (Lowered){NODE(lowering, IR_IF, &IR_ADDRESS, condition, yes.node, no.node), false};
    if (yes.is_address && no.is_address)
        return (Lowered){NODE(lowering, IR_IF, yes.node->type, condition, yes.node, no.node), true};
    return (Lowered){
        build_choice(lowering, type, condition, value_of(lowering, yes, type), value_of(lowering, no, type)),
        ir_is_aggregate(type)};
}

static Lowered lower_string(Lowering *lowering, CXCursor literal) {
    const IrType *type = type_of(lowering, literal);
    IrNode *node = build_leaf(lowering, IR_STRING, pointer_to(lowering, type));
    g_autofree char *text = text_of(clang_getCursorSpelling(literal));
    node->string =
        (IrString){arena_text(lowering->program->arena, text), g_str_hash(text), (uint32_t)type->size};
    return (Lowered){node, true};
}

static Lowered lower_list(Lowering *lowering, CXCursor expression) {
    const IrType *type = type_of(lowering, expression);
    if (ir_is_aggregate(type)) return in_temporary(lowering, expression, true);
    const Cursors operands = operands_of(lowering, expression);
    if (operands.count > 1 || type->kind == TYPE_VOID) return lower_opaque(lowering, expression);
    return (Lowered){build_convert(lowering,
                                   operands.count ? lower_value(lowering, operands.at[0])
                                                  : build_integer(lowering, &IR_INT, 0),
                                   type),
                     false};
}

static Lowered lower_with_operands(Lowering *lowering, CXCursor expression) {
    const Cursors operands = operands_of(lowering, expression);
    if (!operands.count) return lower_opaque(lowering, expression);
    switch (expression.kind) {
    case CXCursor_ParenExpr: return lower_expression(lowering, operands.at[0]);
    case CXCursor_ArraySubscriptExpr: return lower_subscript(lowering, expression, operands);
    case CXCursor_ConditionalOperator: return lower_conditional(lowering, expression, operands);
    default: return lower_cast(lowering, expression, operands.at[operands.count - 1]);
    }
}

IrNode *lower_trap(Lowering *lowering, CXCursor expression, Cursors operands) {
    return after_effects_of(lowering, operands,
                            located(lowering, build_leaf(lowering, IR_TRAP, &IR_VOID), expression));
}

static Lowered lower_kind(Lowering *lowering, CXCursor expression) {
    switch (expression.kind) {
    case CXCursor_UnexposedExpr: return lower_unexposed(lowering, expression);
    case CXCursor_DeclRefExpr:
        return lower_reference(lowering, expression, clang_getCursorReferenced(expression));
    case CXCursor_MemberRefExpr: return lower_member(lowering, expression);
    case CXCursor_CallExpr: return lower_call(lowering, expression, NULL);
    case CXCursor_UnaryOperator: return lower_unary_operator(lowering, expression);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator: return lower_binary_operator(lowering, expression);
    case CXCursor_ParenExpr:
    case CXCursor_ArraySubscriptExpr:
    case CXCursor_ConditionalOperator:
    case CXCursor_CStyleCastExpr:
    case CXCursor_CompoundLiteralExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXFunctionalCastExpr: return lower_with_operands(lowering, expression);
    case CXCursor_StringLiteral: return lower_string(lowering, expression);
    case CXCursor_InitListExpr: return lower_list(lowering, expression);
    case CXCursor_LambdaExpr: return in_temporary(lowering, expression, true);
    case CXCursor_CXXThisExpr: return (Lowered){lower_this(lowering), false};
    case CXCursor_CXXNewExpr: return (Lowered){lower_new(lowering, expression), false};
    case CXCursor_CXXDeleteExpr: return (Lowered){lower_delete(lowering, expression), false};
    case CXCursor_CXXThrowExpr:
        return (Lowered){lower_trap(lowering, expression, operands_of(lowering, expression)), false};
    case CXCursor_CXXNullPtrLiteralExpr: return (Lowered){build_integer(lowering, &IR_ADDRESS, 0), false};
    case CXCursor_GNUNullExpr: return (Lowered){build_integer(lowering, &IR_LONG, 0), false};
    case CXCursor_StmtExpr: return lower_statement_expression(lowering, expression);
    default: {
        IrNode *constant =
            names_invalid_type(lowering, expression) ? NULL : lower_whole_constant(lowering, expression);
        return constant ? (Lowered){constant, false} : lower_opaque(lowering, expression);
    }
    }
}

Lowered lower_expression(Lowering *lowering, CXCursor expression) {
    lowering->body.depth++;
    const Lowered lowered = lower_kind(lowering, expression);
    // Finding where an expression starts takes as long as it is deep.
    if (--lowering->body.depth < MAX_LOCATED_DEPTH || !lowered.node->count)
        located(lowering, lowered.node, expression);
    return lowered;
}
