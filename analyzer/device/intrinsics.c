// Everything in device code that the evaluator doesn't enter: built-in variables, intrinsics, library calls.
#include "analyzer/device/run.h"

static Value builtin_value(const Run *run, int64_t number) {
    const int64_t axis = number % 3;
    switch ((IrBuiltin)(number / 3)) {
    case BUILTIN_THREAD_INDEX: return (Value){.lanes = run->thread_index[axis]};
    case BUILTIN_BLOCK_INDEX: return value_uniform(run->block_index[run->block_number][axis]);
    case BUILTIN_BLOCK_SIZE: {
        // The threads are run with this very shape, so addresses built from it must meet as they would.
        Scalar size = run->block[axis];
        size.fingerprint = (uint64_t)size.number;
        return value_uniform(size);
    }
    default: return value_uniform(run->grid[axis]);
    }
}

// The result of a library function depends on its arguments alone, if it has some and none is a pointer.
static Value pure_result(Machine *machine, const IrNode *node, const Value *operands) {
    bool varies = false;
    for (uint32_t i = 0; i < node->count; i++) {
        if (node->children[i]->type->kind == TYPE_POINTER) return machine_opaque(machine);
        varies |= operands[i].lanes != NULL;
    }
    if (!node->count) return machine_opaque(machine);
    const uint64_t seed = g_str_hash(node->function->name);
    Value result = varies ? machine_temporary(machine) : (Value){0};
    FOR_EACH_LANE(machine, lane) {
        Scalar scalar = scalar_unknown(seed, 0);
        for (uint32_t i = 0; i < node->count; i++) {
            const Scalar *operand = value_at(&operands[i], lane);
            scalar.fingerprint = hash_mix(scalar.fingerprint, operand->fingerprint);
            scalar.marks |= operand->marks;
            if (operand->suspicion && operand->suspicion < FIRST_RANGE_SUSPICION)
                scalar.suspicion = operand->suspicion;
        }
        if (!varies) return value_uniform(scalar);
        result.lanes[lane] = scalar;
    }
    return result;
}

void escape_operands(Run *run, const IrNode *node, const Value *operands) {
    for (uint32_t i = 0; i < node->count; i++) {
        const IrType *type = node->children[i]->type;
        if (type->kind != TYPE_POINTER) continue;
        run_escape(run, operands[i], !type->element->is_const || node->kind != IR_CALL);
        // A lambda names shared variables without capturing them.
        if (g_str_has_prefix(type->element->name, "(lambda")) run_escape_shared(run);
    }
}

static Value unknown_call(Run *run, const IrNode *node, const Value *operands) {
    const bool is_library = node->kind == IR_CALL && node->function->is_library;
    if (is_library && !node->function->model && run_library_call(run, node, operands))
        return machine_opaque(run->machine);
    escape_operands(run, node, operands);
    if (is_library)
        return node->type->kind == TYPE_VOID ? (Value){0} : pure_result(run->machine, node, operands);
    // An expression that didn't parse may hold a call.
    if (node->kind != IR_OPAQUE || node->is_unparsed) {
        run_possible_barrier(run);
        run_escape_shared(run);
        run->has_protocol = run->frees_unknown = true;
    }
    return machine_opaque(run->machine);
}

static Value copy_or_fill(Run *run, const IrNode *node, const Value *operands) {
    Machine *machine = run->machine;
    const CallModel *model = node->function->model;
    const Scalar bytes = machine_first(machine, operands[model->bytes - 1]);
    if (bytes.certainty != EXACT || bytes.number <= 0 || operands[model->bytes - 1].lanes)
        return unknown_call(run, node, operands);
    if (model->source) run_touch(machine, node, operands[model->source - 1], bytes.number, false);
    const Region *target = memory_region(machine->memory, machine_first(machine, operands[0]).region);
    if (target && target->owner == machine)
        run_escape(run, operands[0], true);
    else
        run_touch(machine, node, operands[0], bytes.number, true);
    return operands[0];
}

static Value call(Run *run, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    if (model && model->effect == CALL_CREATE) {
        const Region *handle = memory_allocate(run->host->memory, model->space, size_unknown());
        machine_store(run->machine, node, operands[0], &IR_ADDRESS,
                      value_uniform(scalar_pointer(handle->id)));
        return value_uniform(scalar_exact(0));
    }
    if (model && model->is_runtime) {
        escape_operands(run, node, operands);
        return value_uniform(scalar_exact(0));
    }
    switch (model ? model->effect : CALL_PRIVATE) {
    case CALL_BARRIER:
        run_barrier(run, node);
        return value_uniform(scalar_unknown(hash_mix(run->epoch, 0), MARK_DATA | MARK_OPAQUE));
    case CALL_WARP: return run_warp_call(run, node, operands);
    case CALL_ATOMIC: return run_atomic(run, node, operands);
    case CALL_GROUP: return run_group_call(run, node, operands);
    case CALL_ALLOCATE:
        return node->count == 1 ? run_allocate(run, node, operands[0]) : machine_opaque(run->machine);
    case CALL_RELEASE: run_release(run, node, operands[0]); return (Value){0};
    case CALL_COPY:
    case CALL_FILL: return copy_or_fill(run, node, operands);
    case CALL_PRINT:
        for (uint32_t i = 0; i < node->count; i++)
            machine_use(run->machine, node, operands[i], USE_AS_RESULT);
        return machine_opaque(run->machine);
    case CALL_FENCE: run->has_protocol = true; return unknown_call(run, node, operands);
    default: return unknown_call(run, node, operands);
    }
}

Value run_perform(Machine *machine, const IrNode *node, const Value *operands) {
    Run *run = machine->context;
    switch (node->kind) {
    case IR_BUILTIN: return builtin_value(run, node->number);
    case IR_CALL: return call(run, node, operands);
    case IR_NEW:
        return run_allocate(run, node,
                            machine_binary(machine, OP_MULTIPLY, &IR_SIZE, operands[0],
                                           value_uniform(scalar_exact(node->operand_type->size))));
    case IR_DELETE: run_release(run, node, operands[0]); break;
    case IR_ASSEMBLY: run_assembly(run, node, operands); break;
    case IR_LAUNCH: run_child_launch(run, node, operands); break;
    default: return unknown_call(run, node, operands);
    }
    return value_uniform(scalar_exact(0));
}
