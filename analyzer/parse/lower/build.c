// Makes IR nodes.
#include "analyzer/ir/query.h"
#include "analyzer/parse/lower/lowering.h"

IrNode *build_leaf(Lowering *lowering, IrKind kind, const IrType *type) {
    return ir_node_new(lowering->program, kind, type, NULL, 0);
}

IrNode *build_list(Lowering *lowering, IrKind kind, const IrType *type, const GPtrArray *children) {
    return ir_node_new(lowering->program, kind, type, (IrNode **)children->pdata, children->len);
}

IrNode *build_nothing(Lowering *lowering) {
    return build_leaf(lowering, IR_SEQUENCE, &IR_VOID);
}

IrNode *located(Lowering *lowering, IrNode *node, CXCursor cursor) {
    if (!node->range.file) node->range = range_of(lowering, cursor);
    return node;
}

IrNode *with_loss(IrNode *node, IrLoss loss) {
    node->loss = loss;
    return node;
}

IrNode *build_loss(Lowering *lowering, IrLoss loss, SourceRange range) {
    IrNode *node = with_loss(build_leaf(lowering, IR_OPAQUE, &IR_VOID), loss);
    node->range = range;
    return node;
}

static IrNode *placed_as(IrNode *node, const IrNode *other) {
    node->range = other->range;
    return node;
}

IrNode *build_integer(Lowering *lowering, const IrType *type, int64_t number) {
    IrNode *node = build_leaf(lowering, IR_INTEGER, type);
    node->number = number;
    return node;
}

IrNode *build_variable(Lowering *lowering, IrVariable *variable) {
    IrNode *node = build_leaf(lowering, IR_VARIABLE, pointer_to(lowering, variable->type));
    node->variable = variable;
    return node;
}

IrNode *build_function(Lowering *lowering, IrFunction *function) {
    IrNode *node = build_leaf(lowering, IR_FUNCTION, &IR_ADDRESS);
    node->function = function;
    g_ptr_array_add(lowering->body.function->callees, function);
    return node;
}

IrNode *build_declare(Lowering *lowering, IrVariable *variable, IrNode *cleanup) {
    IrNode *node = ir_node_new(lowering->program, IR_DECLARE, &IR_VOID, &cleanup, cleanup != NULL);
    node->variable = variable;
    return node;
}

IrNode *build_load(Lowering *lowering, IrNode *address, const IrType *type) {
    return placed_as(NODE(lowering, IR_LOAD, type, address), address);
}

IrNode *build_store(Lowering *lowering, IrNode *address, IrNode *value) {
    return placed_as(NODE(lowering, IR_STORE, value->type, address, value), address);
}

IrNode *build_copy(Lowering *lowering, IrNode *to, IrNode *from, const IrType *type) {
    IrNode *node = NODE(lowering, IR_COPY, to->type, to, from);
    node->operand_type = type;
    return placed_as(node, to->range.file ? to : from);
}

IrNode *build_zero(Lowering *lowering, IrNode *address, const IrType *type) {
    IrNode *node = NODE(lowering, IR_ZERO, &IR_VOID, address);
    node->operand_type = type;
    return node;
}

IrNode *build_convert(Lowering *lowering, IrNode *value, const IrType *type) {
    const IrType *from = value->type;
    if (from == type || type->kind == TYPE_VOID || ir_is_aggregate(type)) return value;
    if (is_too_wide(type) && !is_too_wide(from))
        return placed_as(NODE(lowering, IR_OPAQUE, type, value), value);
    if (type->kind == TYPE_BOOL && from->kind != TYPE_BOOL)
        return placed_as(build_binary(lowering, OP_NOT_EQUAL, value, build_integer(lowering, from, 0)),
                         value);
    if (from->kind == type->kind && type->kind != TYPE_POINTER && from->size == type->size &&
        from->is_signed == type->is_signed)
        return value;
    if (value->kind == IR_INTEGER && type->kind == TYPE_INTEGER && value->number >= 0 &&
        value->number <= INT8_MAX)
        return placed_as(build_integer(lowering, type, value->number), value);
    IrNode *node = NODE(lowering, IR_UNARY, type, value);
    node->op = OP_CONVERT;
    node->is_implicit = true;
    return placed_as(node, value);
}

IrNode *build_binary(Lowering *lowering, IrOperator op, IrNode *left, IrNode *right) {
    IrNode *node = NODE(lowering, IR_BINARY, ir_is_comparison(op) ? &IR_BOOL : left->type, left, right);
    node->op = op;
    node->operand_type = left->type;
    return node;
}

// `a < b ? a : b` is a minimum, which needs no decision.
IrNode *build_choice(Lowering *lowering, const IrType *type, IrNode *condition, IrNode *yes, IrNode *no) {
    const bool orders = condition->kind == IR_BINARY && condition->op >= OP_LESS &&
                        condition->op < OP_EQUAL && type->kind == TYPE_INTEGER;
    for (int first = 0; orders && first < 2; first++)
        if (ir_same_value(condition->children[first], yes) &&
            ir_same_value(condition->children[1 - first], no))
            return build_binary(
                lowering, (condition->op < OP_GREATER) == (first == 0) ? OP_MINIMUM : OP_MAXIMUM, yes, no);
    return NODE(lowering, IR_IF, type, condition, yes, no);
}

IrNode *build_index(Lowering *lowering, IrNode *address, IrNode *index, const IrType *element) {
    IrNode *node = NODE(lowering, IR_INDEX, pointer_to(lowering, element), address, index);
    node->number = element->kind == TYPE_VOID ? 1 : element->size;
    // The rows of a variable-length array have no size here.
    return node->number ? node
                        : with_loss(NODE(lowering, IR_OPAQUE, node->type, address, index), LOSS_ADDRESS);
}

IrNode *build_offset(Lowering *lowering, IrNode *address, int64_t offset, const IrType *type) {
    if (offset == 0) return address;
    IrField *field = ARENA_NEW(lowering->program->arena, IrField);
    *field = (IrField){.name = ir_name_of(address), .offset = offset, .type = type};
    IrNode *node = NODE(lowering, IR_FIELD, pointer_to(lowering, type), address);
    node->field = field;
    return placed_as(node, address);
}

// A bit-field, or a field of a class that didn't parse, has no address.
IrNode *build_field(Lowering *lowering, IrNode *address, IrField *field) {
    IrNode *node =
        NODE(lowering, field->offset < 0 ? IR_OPAQUE : IR_FIELD, pointer_to(lowering, field->type), address);
    node->field = field;
    return with_loss(node, field->offset < 0 ? LOSS_ADDRESS : LOSS_NONE);
}

// The usual arithmetic conversions, for a compound assignment.
static const IrType *computation_type(IrOperator op, const IrType *target, const IrType *operand) {
    if (target->kind == TYPE_POINTER || target->kind == TYPE_REAL) return target;
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) return target->size < IR_INT.size ? &IR_INT : target;
    return operand->kind == TYPE_REAL || operand->size >= target->size ? operand : target;
}

IrNode *build_update(Lowering *lowering, IrOperator op, IrNode *address, const IrType *type,
                     IrNode *operand) {
    note_reassigned(lowering, address);
    if (type->kind == TYPE_POINTER)
        operand = build_binary(lowering, OP_MULTIPLY, build_convert(lowering, operand, &IR_LONG),
                               build_integer(lowering, &IR_LONG, MAX(type->element->size, 1)));
    IrNode *node = NODE(lowering, IR_UPDATE, type, address, operand);
    node->op = op;
    node->operand_type = computation_type(op, type, operand->type);
    return node;
}

IrNode *build_call(Lowering *lowering, IrFunction *callee, IrNode *const *arguments, uint32_t count) {
    const IrType *type = ir_is_aggregate(callee->result) ? &IR_VOID : callee->result;
    IrNode *node = ir_node_new(lowering->program, IR_CALL, type, arguments, count);
    node->function = callee;
    if (!callee->is_library) {
        node->traits |= TRAIT_CALLS | TRAIT_WRITES;
        g_ptr_array_add(lowering->body.function->callees, callee);
    }
    if (callee->model && (callee->model->effect == CALL_BARRIER ||
                          (callee->model->effect == CALL_GROUP && callee->model->group == GROUP_SYNC)))
        node->traits |= TRAIT_BARRIER;
    if (!callee->is_constructor && g_str_has_prefix(callee->name, "cub::Block"))
        node->traits |= TRAIT_BARRIER;
    if (!callee->is_query) node->traits |= TRAIT_WRITES;
    if ((callee->model && callee->model->is_runtime) ||
        (callee->owner && callee->owner->library == LIBRARY_DEVICE_VECTOR))
        node->traits |= TRAIT_CUDA;
    return node;
}

IrFunction *unwritten_library_function(Lowering *lowering, const char *name, const void *key) {
    IrFunction *function = g_hash_table_lookup(lowering->functions, key);
    if (function) return function;
    function = ir_function_new(lowering->program, name);
    function->model = call_model_find(name);
    function->is_library = function->is_lowered = function->is_standard = true;
    g_hash_table_insert(lowering->functions, (void *)key, function);
    return function;
}

IrNode *build_loop(Lowering *lowering, IrNode *condition, IrNode *body, IrNode *step) {
    IrNode *node = NODE(lowering, IR_LOOP, &IR_VOID, condition, body, step);
    node->loop = ARENA_NEW(lowering->program->arena, IrLoop);
    node->loop->tests_first = true;
    ir_describe_loop(lowering->program, node);
    return node;
}

IrNode *build_builtin(Lowering *lowering, IrBuiltin builtin, int64_t axis) {
    IrNode *node = build_leaf(lowering, IR_BUILTIN, &IR_UNSIGNED);
    node->number = 3 * (int64_t)builtin + axis;
    return node;
}

IrNode *build_builtin_vector(Lowering *lowering, IrBuiltin builtin, IrNode *address) {
    IrNode *stores[3];
    for (int64_t axis = 0; axis < 3; axis++)
        stores[axis] =
            build_store(lowering, build_offset(lowering, address, axis * IR_UNSIGNED.size, &IR_UNSIGNED),
                        build_builtin(lowering, builtin, axis));
    return ir_node_new(lowering->program, IR_SEQUENCE, &IR_VOID, stores, 3);
}

IrVariable *new_local(Lowering *lowering, const char *name, const IrType *type) {
    IrVariable *variable = ARENA_NEW(lowering->program->arena, IrVariable);
    *variable = (IrVariable){.name = name, .type = type, .slot = lowering->body.function->slot_count++};
    return variable;
}

IrNode *with_temporary(Lowering *lowering, IrVariable *temporary, IrNode *fill) {
    IrNode *address = build_variable(lowering, temporary);
    return NODE(lowering, IR_SEQUENCE, address->type, build_declare(lowering, temporary, NULL), fill,
                address);
}

static bool is_fixed(const IrNode *value) {
    return value->kind == IR_FIELD || value->kind == IR_UNARY ? is_fixed(value->children[0])
                                                              : value->kind <= IR_BUILTIN;
}

IrNode *repeatable(Lowering *lowering, IrNode *value, GPtrArray *steps) {
    if (is_fixed(value)) return value;
    IrVariable *held = new_local(lowering, NULL, value->type);
    g_ptr_array_add(steps, build_store(lowering, build_variable(lowering, held), value));
    return placed_as(build_load(lowering, build_variable(lowering, held), value->type), value);
}

IrNode *after_steps(Lowering *lowering, GPtrArray *steps, IrNode *node) {
    if (!steps->len) return node;
    g_ptr_array_add(steps, node);
    return build_list(lowering, IR_SEQUENCE, node->type, steps);
}
