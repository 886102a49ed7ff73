// Lowers the built-in operators.
#include "analyzer/parse/lower/lowering.h"

void note_reassigned(Lowering *lowering, const IrNode *address) {
    while (address->kind == IR_INDEX || address->kind == IR_UNARY) address = address->children[0];
    if (address->kind == IR_FIELD && !lowering->body.function->is_constructor)
        address->field->reassigned = true;
}

static Lowered as_value(IrNode *node) {
    return (Lowered){node, false};
}

static IrNode *zero_of(Lowering *lowering, const IrType *type) {
    return build_convert(lowering, build_integer(lowering, &IR_INT, 0), type);
}

// What is assigned to, and its type. An array can be so only as a parameter, which is really a pointer.
static IrNode *lower_target(Lowering *lowering, CXCursor operand, const IrType **type) {
    IrNode *address = lower_address(lowering, operand);
    if ((*type)->kind != TYPE_ARRAY || address->kind != IR_LOAD) return address;
    *type = address->type;
    return address->children[0];
}

Lowered lower_unary_operator(Lowering *lowering, CXCursor expression) {
    const Cursors operands = operands_of(lowering, expression);
    const IrType *type = type_of(lowering, expression);
    const enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(expression);
    if (operands.count != 1 || plain_type_of(expression).kind == CXType_Dependent)
        return lower_opaque(lowering, expression);
    const CXCursor operand = operands.at[0];
    switch (kind) {
    case CXUnaryOperator_PostInc ... CXUnaryOperator_PreDec: {
        const IrOperator op =
            kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PreInc ? OP_ADD : OP_SUBTRACT;
        IrNode *one = build_integer(lowering, &IR_INT, 1);
        IrNode *target = lower_target(lowering, operand, &type);
        IrNode *node = build_update(lowering, op, target, type,
                                    type->kind == TYPE_REAL ? build_convert(lowering, one, type) : one);
        node->postfix = kind <= CXUnaryOperator_PostDec;
        return as_value(node);
    }
    case CXUnaryOperator_AddrOf: {
        note_address_taken(lowering, operand);
        IrNode *address = type_of(lowering, operand)->kind == TYPE_VOID ? lower_value(lowering, operand)
                                                                        : lower_address(lowering, operand);
        note_reassigned(lowering, address);
        return as_value(build_convert(lowering, address, type));
    }
    case CXUnaryOperator_Deref: {
        // The access is placed at the whole expression, not at the pointer.
        IrNode *pointer = lower_value(lowering, operand);
        IrNode *address = NODE(lowering, IR_UNARY, pointer->type, pointer);
        address->op = OP_CONVERT;
        return (Lowered){address, true};
    }
    case CXUnaryOperator_Minus:
        return as_value(
            build_binary(lowering, OP_SUBTRACT, zero_of(lowering, type), lower_value(lowering, operand)));
    case CXUnaryOperator_Not:
        return as_value(build_binary(lowering, OP_XOR, lower_value(lowering, operand),
                                     build_convert(lowering, build_integer(lowering, &IR_LONG, -1), type)));
    case CXUnaryOperator_LNot:
        return as_value(build_binary(lowering, OP_EQUAL,
                                     build_convert(lowering, lower_value(lowering, operand), &IR_BOOL),
                                     build_integer(lowering, &IR_BOOL, 0)));
    case CXUnaryOperator_Plus:
    case CXUnaryOperator_Extension: return lower_expression(lowering, operand);
    default: return lower_opaque(lowering, expression);
    }
}

static bool operator_of(enum CXBinaryOperatorKind kind, IrOperator *op) {
    static const struct {
        enum CXBinaryOperatorKind plain, compound;
        IrOperator op;
    } OPERATORS[] = {
        {CXBinaryOperator_Add, CXBinaryOperator_AddAssign, OP_ADD},
        {CXBinaryOperator_Sub, CXBinaryOperator_SubAssign, OP_SUBTRACT},
        {CXBinaryOperator_Mul, CXBinaryOperator_MulAssign, OP_MULTIPLY},
        {CXBinaryOperator_Div, CXBinaryOperator_DivAssign, OP_DIVIDE},
        {CXBinaryOperator_Rem, CXBinaryOperator_RemAssign, OP_REMAINDER},
        {CXBinaryOperator_Shl, CXBinaryOperator_ShlAssign, OP_SHIFT_LEFT},
        {CXBinaryOperator_Shr, CXBinaryOperator_ShrAssign, OP_SHIFT_RIGHT},
        {CXBinaryOperator_And, CXBinaryOperator_AndAssign, OP_AND},
        {CXBinaryOperator_Or, CXBinaryOperator_OrAssign, OP_OR},
        {CXBinaryOperator_Xor, CXBinaryOperator_XorAssign, OP_XOR},
        {CXBinaryOperator_LT, CXBinaryOperator_LT, OP_LESS},
        {CXBinaryOperator_LE, CXBinaryOperator_LE, OP_LESS_EQUAL},
        {CXBinaryOperator_GT, CXBinaryOperator_GT, OP_GREATER},
        {CXBinaryOperator_GE, CXBinaryOperator_GE, OP_GREATER_EQUAL},
        {CXBinaryOperator_EQ, CXBinaryOperator_EQ, OP_EQUAL},
        {CXBinaryOperator_NE, CXBinaryOperator_NE, OP_NOT_EQUAL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(OPERATORS); i++) {
        *op = OPERATORS[i].op;
        if (kind == OPERATORS[i].plain || kind == OPERATORS[i].compound) return true;
    }
    return false;
}

IrNode *lower_arithmetic(Lowering *lowering, IrOperator op, IrNode *left, IrNode *right) {
    const bool left_points = left->type->kind == TYPE_POINTER;
    const bool right_points = right->type->kind == TYPE_POINTER;
    if (ir_is_comparison(op) || (!left_points && !right_points))
        return build_binary(lowering, op, left, right);
    if (!left_points) return build_index(lowering, right, left, right->type->element);
    if (!right_points) {
        IrNode *node = build_index(lowering, left, right, left->type->element);
        if (op == OP_SUBTRACT) node->number = -node->number;
        return node;
    }
    IrNode *bytes = build_binary(lowering, OP_SUBTRACT, build_convert(lowering, left, &IR_LONG),
                                 build_convert(lowering, right, &IR_LONG));
    return build_binary(lowering, OP_DIVIDE, bytes,
                        build_integer(lowering, &IR_LONG, MAX(left->type->element->size, 1)));
}

Lowered lower_assignment(Lowering *lowering, IrNode *address, IrNode *value, const IrType *type) {
    note_reassigned(lowering, address);
    if (ir_is_aggregate(type)) return (Lowered){build_copy(lowering, address, value, type), true};
    return as_value(build_store(lowering, address, build_convert(lowering, value, type)));
}

Lowered lower_binary_operator(Lowering *lowering, CXCursor expression) {
    const Cursors operands = operands_of(lowering, expression);
    if (operands.count != 2 || plain_type_of(expression).kind == CXType_Dependent)
        return lower_opaque(lowering, expression);
    const enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(expression);
    const IrType *type = type_of(lowering, expression);
    if (kind == CXBinaryOperator_Comma) {
        IrNode *first = lower_expression(lowering, operands.at[0]).node;
        const Lowered second = lower_expression(lowering, operands.at[1]);
        return (Lowered){NODE(lowering, IR_SEQUENCE, second.node->type, first, second.node),
                         second.is_address};
    }
    const bool assigns =
        kind == CXBinaryOperator_Assign || expression.kind == CXCursor_CompoundAssignOperator;
    IrNode *left =
        assigns ? lower_target(lowering, operands.at[0], &type) : lower_value(lowering, operands.at[0]);
    IrNode *right = lower_value(lowering, operands.at[1]);
    if (kind == CXBinaryOperator_Assign) return lower_assignment(lowering, left, right, type);
    if (kind == CXBinaryOperator_LAnd)
        return as_value(NODE(lowering, IR_IF, &IR_BOOL, left, right, build_integer(lowering, &IR_BOOL, 0)));
    if (kind == CXBinaryOperator_LOr)
        return as_value(NODE(lowering, IR_IF, &IR_BOOL, left, build_integer(lowering, &IR_BOOL, 1), right));
    IrOperator op = OP_ADD;
    if (!operator_of(kind, &op) || type->kind == TYPE_RECORD) return lower_opaque(lowering, expression);
    return as_value(assigns ? build_update(lowering, op, left, type, right)
                            : lower_arithmetic(lowering, op, left, right));
}
