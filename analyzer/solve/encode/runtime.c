// What the host calls in libraries, and launches. Allocations succeed; every other call may give anything.
#include "analyzer/solve/encode/encoder.h"

#include "analyzer/cuda/calls.h"
#include "analyzer/cuda/limits.h"
#include "analyzer/ir/query.h"

#include <string.h>

static const Term *allocate(Encoder *encoder, ObjectKind kind, const Term *bytes, const char *name) {
    return stage_object(encoder->stage,
                        (Object){.kind = kind, .name = name ? name : "a buffer", .bytes = bytes}, false)
        ->address;
}

static const Term *allocation_call(Encoder *encoder, const IrNode *node, const Term *const *operands) {
    const CallModel *model = node->function->model;
    const Term *bytes = model->bytes && !model->rows ? operands[model->bytes - 1] : NULL;
    const Term *address = allocate(encoder, model->space == SPACE_PAGEABLE ? OBJECT_HOST : OBJECT_BUFFER,
                                   bytes, model->out ? ir_name_of(node->children[model->out - 1]) : NULL);
    if (!model->out) return address;
    object_store(encoder, node, operands[model->out - 1], &IR_ADDRESS, address);
    return encoder->terms->zero;
}

// A vector holds a pointer, then a count. False for a method that isn't modelled.
static bool vector_call(Encoder *encoder, const IrNode *node, const Term *const *operands,
                        const Term **result) {
    const IrFunction *function = node->function;
    if (!g_str_has_prefix(function->name, "std::vector::") || !node->count || !operands[0] ||
        !function->owner || function->owner->library != LIBRARY_VECTOR)
        return false;
    const char *method = function->name + strlen("std::vector::");
    const Term *count = term_plus(encoder->terms, operands[0], IR_ADDRESS.size);
    if (function->is_constructor && node->count > 1 && node->children[1]->type->kind == TYPE_INTEGER) {
        object_store(encoder, node, count, &IR_SIZE,
                     convert_value(encoder, operands[1], node->children[1]->type, &IR_SIZE));
        for (uint32_t i = 2; i < node->count; i++) escape_value(encoder, operands[i]);
        return true;
    }
    if (g_str_equal(method, "size")) *result = object_load(encoder, node, count, &IR_SIZE);
    return g_strv_contains((const char *const[]){"size", "data", "begin", "end", "front", "back", "at",
                                                 "operator[]", "empty", NULL},
                           method);
}

// The runtime keeps no pointer to a local, unless it works on after the call, and runs no kernel that it is
// asked about.
static void runtime_call(Encoder *encoder, const IrNode *node, const Term *const *operands) {
    const CallModel *model = node->function->model;
    const bool only_asks = model->effect == CALL_QUERY || model->effect == CALL_SET_ATTRIBUTE ||
                           model->effect == CALL_SUGGEST_BLOCK;
    for (uint32_t i = 0; i < node->count; i++) {
        const Object *object = operands[i] ? object_at(operands[i]) : NULL;
        if (object && object->kind == OBJECT_CODE && only_asks) continue;
        if (!object || object->kind != OBJECT_LOCAL || model->is_async || model->effect == CALL_REGISTER)
            escape_value(encoder, operands[i]);
        else if (model->effect == CALL_COPY && model->source == i + 1)
            escape_contents(encoder, object);
        else
            state_forget(encoder, object, 0, INT64_MAX, false);
    }
}

const Term *encode_on_host(Encoder *encoder, const IrNode *node, const Term *const *operands) {
    const CallModel *model = node->kind == IR_CALL ? node->function->model : NULL;
    const Term *result = NULL;
    if (node->kind == IR_NEW) return allocate(encoder, OBJECT_HOST, NULL, NULL);
    if (model && model->effect == CALL_ALLOCATE && !model->target_pitch &&
        MAX(model->bytes, model->out) <= node->count && (!model->out || operands[model->out - 1]))
        return allocation_call(encoder, node, operands);
    if (model && model->effect == CALL_CONTAINER && vector_call(encoder, node, operands, &result))
        return result;
    // A thread, or a call that is put off, would change what is followed behind its back.
    const bool runs_code = model && (model->effect == CALL_INVOKE || model->effect == CALL_BIND ||
                                     model->effect == CALL_START_THREAD || model->effect == CALL_KERNEL_NODE);
    if (runs_code || (node->kind == IR_CALL && (strstr(node->function->name, "setjmp") ||
                                                g_str_has_prefix(node->function->name, "dl"))))
        give_up(encoder, node, "'%s' is not modelled", node->function->name);
    if (model && model->is_runtime) {
        runtime_call(encoder, node, operands);
        return NULL;
    }
    for (uint32_t i = 0; i < node->count; i++) escape_value(encoder, operands[i]);
    return NULL;
}

typedef struct {
    Encoder *encoder;
    Scene *scene;
    GHashTable *names; // What varies in a parent is fixed for its child.
    GArray *slots;
    uint64_t leaves;
} Handover;

static const Term *hand_over(Handover *handover, const Term *value) {
    if (!value) return NULL;
    escape_value(handover->encoder, value);
    value = term_rename(handover->encoder->terms, value, VARIES_AT_ALL, 0, handover->names);
    handover->leaves |= value->leaves;
    return value;
}

// A struct is copied at the launch, and each thread has its own.
static const Term *hand_over_struct(Handover *handover, const IrNode *node, const IrVariable *parameter,
                                    const Term *address) {
    Encoder *encoder = handover->encoder;
    const IrType *type = parameter->object;
    Object draft = {.kind = OBJECT_LOCAL,
                    .name = parameter->name ? parameter->name : "an argument",
                    .type = type,
                    .bytes = term_number(encoder->terms, type->size),
                    .owner = encoder->scene};
    Object *object = stage_object(encoder->stage, draft, false);
    object_copy(encoder, node, object->address, address, type);
    for (guint i = 0; i < encoder->state.slots->len; i++) {
        Slot slot = g_array_index(encoder->state.slots, Slot, i);
        if (slot.object != object) continue;
        slot.value = hand_over(handover, slot.value);
        g_array_append_val(handover->slots, slot);
    }
    state_forget(encoder, object, 0, INT64_MAX, true);
    object->owner = handover->scene;
    return object->address;
}

static const Term *argument_at(Handover *handover, const IrNode *node, const Term *const *operands,
                               uint32_t position) {
    Encoder *encoder = handover->encoder;
    const IrVariable *parameter = handover->scene->kernel->parameters[position];
    const Term *value = operands[LAUNCH_ARGUMENTS + (node->packed ? 0 : position)];
    if (node->packed && value) {
        value = object_load(encoder, node, term_plus(encoder->terms, value, position * IR_ADDRESS.size),
                            &IR_ADDRESS);
        if (!parameter->object) value = object_load(encoder, node, value, parameter->type);
    } else if (!parameter->object) {
        value =
            convert_value(encoder, value, node->children[LAUNCH_ARGUMENTS + position]->type, parameter->type);
    }
    return parameter->object && value ? hand_over_struct(handover, node, parameter, value)
                                      : hand_over(handover, value);
}

// A launch with any other extent doesn't start.
static const Term *read_extents(Handover *handover, const IrNode *node, const Term *address,
                                const Wide limits[3], const Term *extents[3]) {
    Terms *terms = handover->encoder->terms;
    const Term *is_valid = terms->one;
    for (int axis = 0; axis < 3; axis++) {
        extents[axis] = hand_over(handover, object_load(handover->encoder, node,
                                                        term_plus(terms, address, axis * IR_UNSIGNED.size),
                                                        &IR_UNSIGNED));
        is_valid = term_and(terms, is_valid, term_at_most(terms, terms->one, extents[axis]));
        is_valid =
            term_and(terms, is_valid, term_at_most(terms, extents[axis], term_number(terms, limits[axis])));
    }
    return is_valid;
}

void encode_launch(Encoder *encoder, const IrNode *node, const Term *const *operands) {
    Terms *terms = encoder->terms;
    const Object *code = operands[LAUNCH_KERNEL] ? object_at(operands[LAUNCH_KERNEL]) : NULL;
    IrFunction *kernel = code ? code->function : NULL;
    if (!kernel || !kernel->is_kernel || !ir_body(encoder->stage->program, kernel) ||
        !operands[LAUNCH_GRID] || !operands[LAUNCH_BLOCK] || !operands[LAUNCH_SHARED] ||
        node->count != LAUNCH_ARGUMENTS + (node->packed ? 1 : kernel->parameter_count)) {
        give_up(encoder, node, "the kernel that is launched here is unknown");
        return;
    }
    if (encoder->scene) encoder->lessons->has_children = true;
    Scene *scene = ARENA_NEW(terms->arena, Scene);
    *scene = (Scene){.kernel = kernel,
                     .arguments = ARENA_ARRAY(terms->arena, const Term *, kernel->parameter_count + 1),
                     .nesting = encoder->scene ? encoder->scene->nesting + 1 : 0};
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) slots = g_array_new(false, false, sizeof(Slot));
    Handover handover = {encoder, scene, names, slots, 0};
    scene->given = read_extents(&handover, node, operands[LAUNCH_GRID],
                                (Wide[]){MAX_GRID_X, MAX_GRID_YZ, MAX_GRID_YZ}, scene->grid);
    scene->given =
        term_and(terms, scene->given,
                 read_extents(&handover, node, operands[LAUNCH_BLOCK],
                              (Wide[]){MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, MAX_BLOCK_Z}, scene->block));
    scene->shared_bytes = hand_over(&handover, operands[LAUNCH_SHARED]);
    for (uint32_t i = 0; i < kernel->parameter_count; i++)
        scene->arguments[i] = argument_at(&handover, node, operands, i);
    scene->slot_count = slots->len;
    if (slots->len) scene->slots = arena_copy(terms->arena, slots->data, slots->len * sizeof(Slot));
    // Most of what leads to a launch only checks for errors, and says nothing of its values.
    FOR_EACH_PART(part, term_conjuncts(encoder->state.guard)) {
        const Term *condition = term_rename(terms, part->term, VARIES_AT_ALL, 0, names);
        if (condition->leaves & handover.leaves) scene->given = term_and(terms, scene->given, condition);
    }
    g_ptr_array_add(encoder->trace->scenes, scene);
}
