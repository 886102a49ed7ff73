// Thrust's algorithms, its policies, and its references to an element on the device.
#include "analyzer/host/routines.h"

#include <string.h>

typedef enum { SYSTEM_UNKNOWN, SYSTEM_HOST, SYSTEM_DEVICE } System;

typedef struct {
    const RoutineCall *call;
    uint32_t first;   // The operand after the policy.
    const char *form; // See thrust_calls.def.
    uint32_t length;  // Of the form.
    Scalar count;
    System system; // Unknown for a copy with no policy, each of whose sides has its own.
    bool is_copy;
} Algorithm;

static const IrType *type_at(const RoutineCall *call, uint32_t index) {
    return call->node->children[index]->type;
}

// A policy and a reference each hold one pointer.
static Scalar held_by(const RoutineCall *call, Scalar object) {
    const Region *region = path_region(call->path, object);
    const Cell *cell =
        region ? region_find(region, (int64_t)object.fingerprint, (uint32_t)IR_ADDRESS.size) : NULL;
    return cell ? cell->value.one : size_unknown();
}

static bool hold(const RoutineCall *call, Scalar pointer) {
    machine_store(call->path->machine, call->node, call->operands[call->node->count - 1], &IR_ADDRESS,
                  value_uniform(pointer));
    return true;
}

static bool is_range(char letter) {
    return strchr("rwuio", letter) != NULL;
}

static bool is_pointer(const RoutineCall *call, uint32_t index) {
    return type_at(call, index)->kind == TYPE_POINTER && !is_object_argument(call->node->children[index]);
}

static System system_of_iterator(const RoutineCall *call, uint32_t index) {
    if (!is_pointer(call, index)) return SYSTEM_UNKNOWN;
    return type_at(call, index)->library == LIBRARY_DEVICE_POINTER ? SYSTEM_DEVICE : SYSTEM_HOST;
}

static System system_of_policy(const char *type) {
    if (strstr(type, "cuda_cub::")) return SYSTEM_DEVICE;
    return strstr(type, "system::cpp::") || strstr(type, "seq_t") ? SYSTEM_HOST : SYSTEM_UNKNOWN;
}

// With no policy the iterators say where it runs. One of Thrust's own may belong to either side.
static System system_of(const Algorithm *algorithm) {
    if (algorithm->first) return system_of_policy(type_at(algorithm->call, 0)->element->name);
    System system = system_of_iterator(algorithm->call, 0);
    for (uint32_t i = 1; i < algorithm->length; i++) {
        if (!is_range(algorithm->form[i])) continue;
        const System other = system_of_iterator(algorithm->call, i);
        if (other != system)
            system = other == SYSTEM_DEVICE && !algorithm->is_copy && !system ? other : SYSTEM_UNKNOWN;
    }
    return system;
}

static Scalar count_of(const Algorithm *algorithm) {
    const RoutineCall *call = algorithm->call;
    const Scalar start = call->operands[algorithm->first].one;
    const Scalar second = call->operands[algorithm->first + 1].one;
    if (algorithm->form[1] == 'n')
        return type_at(call, algorithm->first + 1)->kind == TYPE_INTEGER ? second : size_unknown();
    if (!is_pointer(call, algorithm->first) || !start.region || start.region != second.region)
        return size_unknown();
    return path_binary(call->path, OP_SUBTRACT, second, start);
}

static bool is_policy(const IrNode *argument) {
    const IrType *type = argument->type->element;
    return type && type->kind == TYPE_RECORD && strstr(type->name, "thrust::") &&
           strstr(type->name, "_policy");
}

static bool read_algorithm(const RoutineCall *call, Algorithm *algorithm) {
    const IrNode *node = call->node;
    const bool has_policy = is_policy(node->children[0]);
    *algorithm =
        (Algorithm){.call = call, .first = has_policy, .is_copy = strstr(node->function->name, "::copy")};
    const uint32_t given = node->count - has_policy - ir_is_aggregate(node->function->result);
    for (const char *form = call->routine->parameters; *form; form += strspn(form, " ")) {
        const uint32_t length = (uint32_t)strcspn(form, " ");
        if (length <= given) {
            algorithm->form = form;
            algorithm->length = length;
        }
        form += length;
    }
    if (!algorithm->form) return false;
    algorithm->system = system_of(algorithm);
    algorithm->count = count_of(algorithm);
    return true;
}

// The count of a range that has an end is kept in bytes, so that no division hides what it follows from.
static Scalar bytes_of(const Algorithm *algorithm, char letter, const IrType *element) {
    Path *path = algorithm->call->path;
    if (letter == 'i' || letter == 'o' || !element->size) return scalar_exact(0);
    const IrType *first = type_at(algorithm->call, algorithm->first)->element;
    const int64_t unit = algorithm->form[1] == 'e' && first && first->size ? first->size : 1;
    if (unit == element->size) return algorithm->count;
    return path_binary(path, OP_MULTIPLY, path_binary(path, OP_DIVIDE, algorithm->count, scalar_exact(unit)),
                       scalar_exact(element->size));
}

static void touch_range(const Algorithm *algorithm, const Work *work, uint32_t index) {
    const RoutineCall *call = algorithm->call;
    Path *path = call->path;
    const char letter = algorithm->form[index - algorithm->first];
    const IrType *element = type_at(call, index)->element;
    const Scalar bytes = bytes_of(algorithm, letter, element);
    const OperandUse use = letter == 'u'          ? OPERAND_UPDATED
                           : strchr("wo", letter) ? OPERAND_WRITTEN
                                                  : OPERAND_READ;
    const Stretch stretch = {call->operands[index].one, bytes, bytes, element->size ? element : NULL, use};
    const bool is_own_side = algorithm->is_copy && !algorithm->first;
    const System system = is_own_side ? system_of_iterator(call, index) : algorithm->system;
    // A copy between the sides ends in cudaMemcpy, whose waits are taken to cover the host's part.
    if (system == SYSTEM_HOST && !scalar_is(bytes, 0) &&
        (algorithm->system == SYSTEM_HOST ||
         (stretch.start.region && space_is_device(path_region(path, stretch.start)->space))))
        path_host_access(path, path_actor(path, ACTOR_CALL, call->node), stretch.start, bytes, stretch.type,
                         use & OPERAND_WRITTEN);
    // A functor may follow the pointers that the elements hold.
    const Region *region = path_region(path, stretch.start);
    if (region && element->kind >= TYPE_POINTER) escape_pointed(path, region);
    Work own = *work;
    own.is_on_device = system == SYSTEM_DEVICE && (!algorithm->is_copy || is_own_side);
    work_touch(&own, stretch);
    if (use & OPERAND_READ && system == SYSTEM_HOST) output_read(path, call->node, stretch.start, bytes);
}

static Scalar stream_of(const Algorithm *algorithm) {
    const RoutineCall *call = algorithm->call;
    if (!algorithm->system) return size_unknown();
    const char *policy = algorithm->first ? type_at(call, 0)->element->name : "";
    if (strstr(policy, "allocator")) return size_unknown();
    return strstr(policy, "execute_on_stream") ? held_by(call, call->operands[0].one) : scalar_exact(0);
}

// An algorithm on the device waits for its stream, unless its policy says not to.
static bool run_algorithm(const RoutineCall *call, Scalar *result) {
    Path *path = call->path;
    Algorithm algorithm;
    if (!read_algorithm(call, &algorithm)) return false;
    const Work work = algorithm.system == SYSTEM_HOST
                          ? (Work){path, path_actor(path, ACTOR_LIBRARY, call->node), NULL, false}
                          : work_begin(call, stream_of(&algorithm), NULL);
    for (uint32_t i = algorithm.first; i < call->node->count; i++) {
        const char letter =
            i - algorithm.first < algorithm.length ? algorithm.form[i - algorithm.first] : '-';
        if (is_range(letter) && is_pointer(call, i))
            touch_range(&algorithm, &work, i);
        else if (letter != 'e' || !is_pointer(call, i))
            path_escape(path, call->node->children[i], call->operands[i].one, false);
    }
    if (work.stream && (call->routine->may_allocate || !algorithm.system))
        path_wait_for_all(path);
    else if (work.stream && !strstr(type_at(call, 0)->name, "nosync"))
        path_wait_for(path, &work.stream->clock);
    *result = path_answer(path, call->node, call->operands);
    return true;
}

// Reading or assigning through a reference is a copy that the host waits for.
static bool use_reference(const RoutineCall *call, Scalar *result) {
    Path *path = call->path;
    const IrNode *node = call->node;
    const char *method = g_strrstr(node->function->name, "::") + strlen("::");
    const Scalar address = held_by(call, call->operands[0].one);
    if (!address.region) return false;
    if (g_str_equal(method, "operator&")) {
        *result = address;
        return true;
    }
    const bool reads = g_str_has_prefix(method, "operator ") && node->count == 1;
    const bool assigns = g_str_equal(method, "operator=") && node->count == 2 &&
                         !is_object_argument(node->children[1]) && !call->operands[1].one.region;
    const IrType *element = reads ? node->type : assigns ? type_at(call, 1) : NULL;
    if (!element || !element->size) return false;
    const Work work = work_begin(call, scalar_exact(0), NULL);
    const Scalar bytes = scalar_exact(element->size);
    work_touch(&work, (Stretch){address, bytes, bytes, element, reads ? OPERAND_READ : OPERAND_WRITTEN});
    path_wait_for(path, &work.stream->clock);
    *result = reads ? path_invent(path, node, NULL, node->type, MARK_DATA) : call->operands[0].one;
    return true;
}

// `*pointer` and `pointer[index]` make a reference. The lowering gives the pointer's address as the object.
static bool make_reference(const RoutineCall *call) {
    const IrNode *node = call->node;
    const IrType *object = type_at(call, 0)->element;
    const bool indexes = g_str_has_suffix(node->function->name, "operator[]");
    if (!object || object->library != LIBRARY_DEVICE_POINTER || !ir_is_aggregate(node->function->result) ||
        node->count != 2U + indexes || !(indexes || g_str_has_suffix(node->function->name, "operator*")))
        return false;
    const Scalar pointer = machine_load(call->path->machine, node, call->operands[0], object).one;
    const Scalar index = indexes ? call->operands[1].one : scalar_exact(0);
    return hold(
        call, path_binary(call->path, OP_ADD, pointer,
                          path_binary(call->path, OP_MULTIPLY, index, scalar_exact(object->element->size))));
}

bool thrust_call(const RoutineCall *call, Scalar *result) {
    *result = size_unknown();
    if (!call->node->count) return false;
    switch (call->routine->kind) {
    case ROUTINE_THRUST_ALGORITHM: return run_algorithm(call, result);
    case ROUTINE_THRUST_POLICY: return call->node->count == 3 && hold(call, call->operands[1].one);
    default:
        return strstr(call->node->function->name, "reference::") ? use_reference(call, result)
                                                                 : make_reference(call);
    }
}
