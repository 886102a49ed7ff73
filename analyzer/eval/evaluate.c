// Evaluates one node.
#include "analyzer/eval/machine.h"

#include "analyzer/ir/query.h"

// What a node costs apart from its lanes, in units of one lane's operation.
enum { NODE_STEPS = 4, INLINE_OPERANDS = 16 };

static Value address_of_constant(Machine *machine, const IrNode *node) {
    const bool is_code = node->kind == IR_FUNCTION;
    // Equal strings share a region, so that asking the same thing by name twice gives the same answer.
    void *key = is_code ? (void *)node->function : GSIZE_TO_POINTER((size_t)node->string.hash << 1 | 1);
    Region *region = g_hash_table_lookup(machine->code, key);
    if (!region) {
        // Device code has its own copy of each string.
        const MemorySpace text_space = machine_is_host(machine) ? SPACE_PAGEABLE : SPACE_UNKNOWN;
        region = memory_allocate(machine->memory, is_code ? SPACE_CODE : text_space,
                                 is_code ? size_unknown() : scalar_exact(node->string.bytes));
        region->function = is_code ? node->function : NULL;
        region->provenance.allocated.node = node;
        g_hash_table_insert(machine->code, key, region);
    }
    return value_uniform(scalar_pointer(region->id));
}

static Value address_of_variable(Machine *machine, const IrVariable *variable) {
    const Region *region = variable->storage == STORAGE_LOCAL ? machine_local(machine, variable)
                                                              : machine->world->global(machine, variable);
    return value_uniform(scalar_pointer(region->id));
}

static Value evaluate_load(Machine *machine, const IrNode *node) {
    const IrNode *address = node->children[0];
    // Most loads are of a plain local, which needs no address and no checks.
    const Region *local = ir_is_local(address) && !address->variable->is_exposed
                              ? machine->frame->slots[address->variable->slot]
                              : NULL;
    if (local && local->cell_count == 1 && local->cells[0].size == node->type->size &&
        local->cells[0].is_real == (node->type->kind == TYPE_REAL))
        return local->cells[0].value;
    return machine_load(machine, node, evaluate(machine, address), node->type);
}

static Value evaluate_index(Machine *machine, const IrNode *node) {
    const Value base = evaluate(machine, node->children[0]);
    Value index = evaluate(machine, node->children[1]);
    machine_use(machine, node, index, USE_AS_INDEX);
    if (machine->world->offset && index.one.term) machine->world->offset(machine, node, base.one, index.one);
    if (node->number != 1)
        index =
            machine_binary(machine, OP_MULTIPLY, &IR_LONG, index, value_uniform(scalar_exact(node->number)));
    return machine_binary(machine, OP_ADD, &IR_LONG, base, index);
}

// A local learns which conditions it rests on when their branch ends. Other memory has no such chance.
static bool stores_null_by_choice(const Machine *machine, const IrNode *store, const Value *value) {
    return machine_is_host(machine) && store->type->kind == TYPE_POINTER && scalar_is(value->one, 0) &&
           (machine->doubt.on_option || machine->doubt.guessed) && !ir_is_local(store->children[0]);
}

static Value evaluate_update(Machine *machine, const IrNode *node) {
    const IrType *type = node->operand_type;
    Value operand = evaluate(machine, node->children[1]);
    const Value address = evaluate(machine, node->children[0]);
    Value old = machine_load(machine, node, address, node->type);
    if (node->postfix && !node->is_discarded) old = machine_keep(machine, old);
    const IrType *given = node->children[1]->type;
    if (node->type->kind == TYPE_POINTER)
        machine_use(machine, node, operand, USE_AS_INDEX);
    else if (given != type && node->op != OP_SHIFT_LEFT && node->op != OP_SHIFT_RIGHT)
        operand = machine_unary(machine, OP_CONVERT, given, type, operand);
    const Value left = type == node->type ? old : machine_unary(machine, OP_CONVERT, node->type, type, old);
    Value updated = machine_binary(machine, node->op, type, left, operand);
    if (type != node->type) updated = machine_unary(machine, OP_CONVERT, type, node->type, updated);
    machine_suspect_range(machine, node, &updated, &left, &operand);
    machine_store(machine, node, address, node->type, updated);
    return node->postfix ? old : updated;
}

static Value evaluate_operator(Machine *machine, const IrNode *node) {
    const Value left = evaluate(machine, node->children[0]);
    const Value right = node->kind == IR_BINARY ? evaluate(machine, node->children[1]) : left;
    Value result = node->kind == IR_BINARY
                       ? machine_binary(machine, node->op, node->operand_type, left, right)
                       : machine_unary(machine, node->op, node->children[0]->type, node->type, left);
    if (machine->world->compare && node->kind == IR_BINARY && ir_is_comparison(node->op) &&
        node->operand_type->kind <= TYPE_REAL && machine->count)
        machine->world->compare(machine, node, &left, &right);
    // An index that has overflowed may fail its own guard, and then the work is silently left undone.
    if (node->kind == IR_BINARY && ir_is_comparison(node->op) && node->op < OP_EQUAL &&
        ir_without_conversions(node->children[1])->kind != IR_INTEGER)
        machine_use(machine, node, left, USE_IN_GUARD);
    machine_suspect_range(machine, node, &result, &left, &right);
    return result;
}

static void declare(Machine *machine, const IrNode *node) {
    Frame *frame = machine->frame;
    Region **slot = &frame->slots[node->variable->slot];
    if (*slot) memory_discard(machine->memory, *slot);
    *slot = NULL;
    machine_local(machine, node->variable);
    if (!node->count) return;
    if (!frame->cleanups) frame->cleanups = g_ptr_array_new();
    g_ptr_array_add(frame->cleanups, (void *)node);
}

static void release(const Machine *machine, const IrVariable *variable) {
    GPtrArray *cleanups = machine->frame->cleanups;
    for (guint i = 0; cleanups && i < cleanups->len; i++)
        if (cleanups->pdata[i] && ((const IrNode *)cleanups->pdata[i])->variable == variable)
            cleanups->pdata[i] = NULL;
}

static Value evaluate_with_operands(Machine *machine, const IrNode *node) {
    Value few[INLINE_OPERANDS];
    g_autofree Value *many = node->count > INLINE_OPERANDS ? g_new(Value, node->count) : NULL;
    Value *operands = many ? many : few;
    for (uint32_t i = 0; i < node->count; i++) operands[i] = evaluate(machine, node->children[i]);
    if (!machine->count) return value_uniform(size_unknown());
    if (node->kind == IR_CALL || node->kind == IR_INDIRECT) return evaluate_call(machine, node, operands);
    return machine->world->perform(machine, node, operands);
}

Value evaluate(Machine *machine, const IrNode *node) {
    Value result = {.one.certainty = UNKNOWN};
    machine->steps += NODE_STEPS;
    if (machine->steps > machine->step_limit && machine->count) machine_stop(machine, REACH_EXHAUSTED);
    if (!machine->count) return result;
    IrNode *const *children = node->children;
    switch (node->kind) {
    case IR_INTEGER: return value_uniform(scalar_exact(node->number));
    case IR_REAL: return value_uniform(scalar_real(node->real));
    case IR_STRING:
    case IR_FUNCTION: return address_of_constant(machine, node);
    case IR_VARIABLE: return address_of_variable(machine, node->variable);
    case IR_FIELD: return machine_offset(machine, evaluate(machine, children[0]), node->field->offset);
    case IR_INDEX: return evaluate_index(machine, node);
    case IR_LOAD: return evaluate_load(machine, node);
    case IR_STORE:
        result = evaluate(machine, children[1]);
        machine_suspect_widening(machine, children[1], &result);
        if (result.one.term && machine_is_host(machine)) symbols_name(machine->symbols, result.one, node);
        if (machine->world->keep && result.one.term && children[0]->kind == IR_FIELD)
            machine->world->keep(machine, node, result.one);
        if (stores_null_by_choice(machine, node, &result)) result.one.marks |= MARK_GUESS;
        machine_store(machine, node, evaluate(machine, children[0]), node->type, result);
        return result;
    case IR_UPDATE: return evaluate_update(machine, node);
    case IR_COPY: {
        const Value from = evaluate(machine, children[1]);
        result = evaluate(machine, children[0]);
        machine_copy(machine, node, result, from, node->operand_type);
        return result;
    }
    case IR_ZERO: machine_zero(machine, node, evaluate(machine, children[0]), node->operand_type); break;
    case IR_UNARY:
    case IR_BINARY: return evaluate_operator(machine, node);
    case IR_SEQUENCE:
        for (uint32_t i = 0; i < node->count; i++) result = evaluate(machine, children[i]);
        return result;
    case IR_DECLARE: declare(machine, node); break;
    case IR_RELEASE: release(machine, node->variable); break;
    case IR_BLOCK: evaluate_block(machine, node); break;
    case IR_IF: return evaluate_if(machine, node, NULL);
    case IR_LOOP: evaluate_loop(machine, node); break;
    case IR_SWITCH: evaluate_switch(machine, node); break;
    case IR_CASE:
    case IR_LABEL: break;
    case IR_GOTO:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_RETURN:
    case IR_TRAP: evaluate_jump(machine, node); break;
    default: return evaluate_with_operands(machine, node);
    }
    return result;
}

Value evaluate_statement(Machine *machine, const IrNode *node) {
    if (!machine->count) return (Value){.one.certainty = UNKNOWN};
    const Value result = evaluate(machine, node);
    reach_note(machine->reach, node, REACH_RAN | machine->ending);
    return result;
}
