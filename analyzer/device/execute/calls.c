#include "analyzer/device/execute/calls.h"

#include "analyzer/device/execute/accesses.h"
#include "analyzer/device/execute/assembly.h"
#include "analyzer/device/execute/async_calls.h"
#include "analyzer/device/execute/atomics.h"
#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/clusters.h"
#include "analyzer/device/execute/cub.h"
#include "analyzer/device/execute/curand.h"
#include "analyzer/device/execute/flights.h"
#include "analyzer/device/execute/groups.h"
#include "analyzer/device/execute/heap.h"
#include "analyzer/device/execute/libraries.h"
#include "analyzer/device/execute/maths.h"
#include "analyzer/device/execute/ranges.h"
#include "analyzer/device/execute/unseen.h"
#include "analyzer/device/execute/warps.h"

#include <string.h>

static Value builtin_value(const Execution *execution, int64_t number) {
    const int64_t axis = number % 3;
    switch ((IrBuiltin)(number / 3)) {
    case BUILTIN_THREAD_INDEX: return (Value){.lanes = execution->thread_index[axis]};
    case BUILTIN_BLOCK_INDEX:
        return value_uniform(execution->trial.block_index[execution->block_number][axis]);
    case BUILTIN_BLOCK_SIZE: {
        // The threads are run with this very shape, so addresses built from it must meet as they would.
        Scalar size = execution->trial.block[axis];
        size.fingerprint = (uint64_t)size.number;
        return value_uniform(size);
    }
    default: return value_uniform(execution->trial.grid[axis]);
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
        uint64_t fingerprint = seed;
        unsigned marks = 0;
        uint16_t suspicion = 0;
        for (uint32_t i = 0; i < node->count; i++) {
            const Scalar *operand = value_at(&operands[i], lane);
            fingerprint = hash_mix(fingerprint, operand->fingerprint);
            marks |= operand->marks;
            if (operand->suspicion && operand->suspicion < FIRST_RANGE_SUSPICION)
                suspicion = operand->suspicion;
        }
        Scalar *scalar = varies ? &result.lanes[lane] : &result.one;
        scalar_make_unknown(scalar, fingerprint, marks);
        scalar->suspicion = suspicion;
        if (!varies) break;
    }
    return result;
}

// Functions that change the form of an address, and not what it points to.
static bool converts_address(const IrNode *node) {
    return node->count == 1 && g_str_has_prefix(node->function->name, "__cvta_");
}

static Value library_call(Execution *execution, const IrNode *node, const Value *operands) {
    const IrFunction *function = node->function;
    if (converts_address(node)) return operands[0];
    Value known = {0};
    if (!function->model && (execute_cub_call(execution, node, operands, &known) ||
                             execute_group_function(execution, node, operands, &known) ||
                             execute_curand_call(execution, node, operands, &known)))
        return known;
    if (!function->model && execute_library_call(execution, node, operands))
        return machine_opaque(execution->machine);
    if (escape_operands(execution, node, operands))
        note_unknown_code(execution, node, GAP_LIBRARY_CALL, function->name);
    if (node->type->kind == TYPE_VOID) return (Value){0};
    const Value result = pure_result(execution->machine, node, operands);
    return execution->trial.samples ? compute_maths(execution->machine, node, operands, result) : result;
}

static Value unknown_call(Execution *execution, const IrNode *node, const Value *operands) {
    if (node->kind == IR_CALL && node->function->is_library) return library_call(execution, node, operands);
    escape_operands(execution, node, operands);
    // An expression that didn't parse may hold a call.
    if (node->kind == IR_OPAQUE && node->loss != LOSS_UNPARSED) return machine_opaque(execution->machine);
    pass_unknown_sync(execution, node);
    forget_copies(execution);
    execution_emit(execution, &(Event){EVENT_RELEASE, node, .region = NULL});
    // Another file can't name this one's shared arrays, but any `extern __shared__` array is all of them.
    const bool is_elsewhere = node->kind == IR_CALL && !node->function->body && !node->is_virtual;
    if (!is_elsewhere || execution->trial.profile->dynamic_arrays) touch_unseen(execution, NULL, UNSEEN_CODE);
    if (node->kind != IR_OPAQUE)
        note_unknown_code(execution, node, GAP_UNKNOWN_CALL,
                          node->kind == IR_CALL ? node->function->name : NULL);
    return machine_opaque(execution->machine);
}

static Value atomic_or_fence(Execution *execution, const IrNode *node, const Value *operands) {
    Value result;
    if (execute_atomic_call(execution, node, operands, &result)) return result;
    pass_fence(execution, node, (FenceEvent){.acquires = true, .releases = true});
    return unknown_call(execution, node, operands);
}

// On the device, cudaMalloc and cudaFree use the same heap as malloc and free.
static void runtime_call(Execution *execution, const IrNode *node, const Value *operands) {
    Machine *machine = execution->machine;
    const CallModel *model = node->function->model;
    const Region *first =
        node->count ? memory_region(machine->memory, machine_first(machine, operands[0]).region) : NULL;
    execution->stream_waits += model->effect == CALL_WAIT_EVENT || model->effect == CALL_SYNCHRONIZE;
    if (model->effect == CALL_CREATE) {
        const Region *handle = memory_allocate(machine->memory, model->space, size_unknown());
        machine_store(machine, node, operands[0], &IR_ADDRESS, value_uniform(scalar_pointer(handle->id)));
    } else if (model->effect == CALL_ALLOCATE && model->space == SPACE_DEVICE && node->count == 2) {
        machine_store(machine, node, operands[0], &IR_ADDRESS,
                      execute_allocate(execution, node, operands[1]));
    } else if (model->effect == CALL_RELEASE && model->family == FAMILY_DEVICE &&
               (!first || !space_is_private(first->space))) {
        execute_release(execution, node, operands[0]);
    } else {
        escape_operands(execution, node, operands);
    }
}

// Ways to the heap that have no model, since only the device has them or one name covers placement too.
static CallEffect effect_of(const IrNode *node) {
    const IrFunction *function = node->function;
    if (function->model) return function->model->effect;
    if (!function->is_library || !node->count) return CALL_PRIVATE;
    if (g_str_has_prefix(function->name, "operator delete")) return CALL_RELEASE;
    return (node->count == 1 && g_str_has_prefix(function->name, "operator new")) ||
                   g_str_equal(function->name, "__nv_aligned_device_malloc")
               ? CALL_ALLOCATE
               : CALL_PRIVATE;
}

static Value call(Execution *execution, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    if (model && model->is_runtime) {
        runtime_call(execution, node, operands);
        return value_uniform(scalar_exact(0));
    }
    Value given;
    if (node->function->is_library && (execute_cluster_call(execution, node, operands, &given) ||
                                       execute_async_call(execution, node, operands, &given)))
        return given;
    switch (effect_of(node)) {
    case CALL_BARRIER:
        pass_barrier(execution, node, BARRIER_WRITTEN);
        return block_vote(execution, node, operands);
    case CALL_WARP: return execute_warp_call(execution, node, operands);
    case CALL_GROUP: return execute_group_call(execution, node, operands);
    case CALL_ALLOCATE:
        return !model || node->count == 1 ? execute_allocate(execution, node, operands[0])
                                          : machine_opaque(execution->machine);
    case CALL_RELEASE: execute_release(execution, node, operands[0]); return (Value){0};
    case CALL_COPY:
    case CALL_FILL: return execute_copy_or_fill(execution, node, operands);
    case CALL_PRINT:
        for (uint32_t i = 0; i < node->count; i++)
            machine_use(execution->machine, node, operands[i], USE_AS_RESULT);
        return machine_opaque(execution->machine);
    case CALL_ATOMIC:
    case CALL_FENCE: return atomic_or_fence(execution, node, operands);
    default: return unknown_call(execution, node, operands);
    }
}

static void note_passed(const Machine *machine, Scalar pointer, GPtrArray *passed) {
    if (pointer.region) g_ptr_array_add(passed, memory_region(machine->memory, pointer.region));
}

static ChildStream stream_of_child(const Machine *machine, Scalar handle) {
    // The values of cudaStreamTailLaunch and cudaStreamFireAndForget.
    enum { TAIL_HANDLE = 3, FIRE_AND_FORGET_HANDLE = 4 };
    const Region *created = memory_region(machine->memory, handle.region);
    if (created && created->space == SPACE_STREAM) return CHILD_ON_CREATED;
    if (scalar_is(handle, TAIL_HANDLE)) return CHILD_ON_TAIL;
    if (scalar_is(handle, FIRE_AND_FORGET_HANDLE)) return CHILD_ON_NEW;
    return scalar_is(handle, 0) ? CHILD_ON_DEFAULT : CHILD_ON_UNKNOWN;
}

// The first thread to make a launch stands for all.
static void launch_child(Execution *execution, const IrNode *node, const Value *operands) {
    Machine *machine = execution->machine;
    const Trial *trial = &execution->trial;
    Launch launch;
    if (!launch_read(machine, node, operands, &launch)) {
        note_unknown_code(execution, node, GAP_UNKNOWN_KERNEL, NULL);
        return;
    }
    if (!g_hash_table_add(execution->met, hash_key(hash_mix((uintptr_t)node, (uintptr_t)launch.kernel))))
        return;
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    for (uint32_t i = 0; i < MIN(launch.argument_count, launch.kernel->parameter_count); i++) {
        const bool is_object = launch.kernel->parameters[i]->object;
        const Region *object = is_object ? memory_region(machine->memory, launch.arguments[i].region) : NULL;
        if (!is_object) note_passed(machine, launch.arguments[i], passed);
        for (uint32_t j = 0; object && j < object->cell_count; j++)
            note_passed(machine, machine_first(machine, object->cells[j].value), passed);
    }
    KernelProfile *profile = kernel_profile_new(trial->program, launch.kernel);
    LaunchFact *fact = launch_describe(trial->arena, trial->host, &launch, profile);
    kernel_profile_free(profile);
    fact->from_device = true;
    fact->parent_threads = machine->width;
    const Scalar stream = machine_first(machine, operands[LAUNCH_STREAM]);
    const LaunchEvent event = {&launch, fact, stream_of_child(machine, stream), stream.region, passed, NULL};
    execution_emit(execution, &(Event){EVENT_LAUNCH, node, .launch = event});
}

Value execute_call(Machine *machine, const IrNode *node, const Value *operands) {
    Execution *execution = machine->context;
    switch (node->kind) {
    case IR_BUILTIN: return builtin_value(execution, node->number);
    case IR_CALL: return call(execution, node, operands);
    case IR_NEW:
        return execute_allocate(execution, node,
                                machine_binary(machine, OP_MULTIPLY, &IR_SIZE, operands[0],
                                               value_uniform(scalar_exact(node->operand_type->size))));
    case IR_DELETE: execute_release(execution, node, operands[0]); break;
    case IR_ASSEMBLY: execute_assembly(execution, node, operands); break;
    case IR_LAUNCH: launch_child(execution, node, operands); break;
    default: return unknown_call(execution, node, operands);
    }
    return value_uniform(scalar_exact(0));
}
