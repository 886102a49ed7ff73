// The standard and Thrust vectors, and smart pointers. Such an object holds a pointer, and a vector a count
// after it.
#include "analyzer/host/path.h"

#include "analyzer/eval/contents.h"
#include "analyzer/ir/query.h"

#include <string.h>

typedef struct {
    Path *path;
    const IrNode *node;
    const Value *operands;
    const IrType *type;
    const char *method;
} Container;

static bool is_method(const Container *container, const char *name) {
    return strcmp(container->method, name) == 0;
}

static Scalar get(const Container *container, Value object, bool count) {
    Machine *machine = container->path->machine;
    return machine_load(machine, container->node,
                        machine_offset(machine, object, count ? IR_ADDRESS.size : 0),
                        count ? &IR_SIZE : &IR_ADDRESS)
        .one;
}

static void set(const Container *container, Value object, bool count, Scalar scalar) {
    Machine *machine = container->path->machine;
    machine_store(machine, container->node, machine_offset(machine, object, count ? IR_ADDRESS.size : 0),
                  count ? &IR_SIZE : &IR_ADDRESS, value_uniform(scalar));
}

static Scalar bytes_of(const Container *container, Scalar count) {
    return path_binary(container->path, OP_MULTIPLY, count, scalar_exact(container->type->element->size));
}

static MemorySpace space_of(const Container *container) {
    return container->type->library == LIBRARY_DEVICE_VECTOR ? SPACE_DEVICE : SPACE_PAGEABLE;
}

static Provenance provenance_of(const Container *container) {
    const bool is_device = container->type->library == LIBRARY_DEVICE_VECTOR;
    const char *name = ir_name_of(container->node->children[0]);
    // A vector inside another goes by the outer one's name.
    const Region *holder = name ? NULL : path_region(container->path, container->operands[0].one);
    return (Provenance){.name = holder ? holder->provenance.name : name,
                        .element = container->type->element,
                        .allocator = is_device ? "thrust::device_vector" : "std::vector"};
}

// Even a vector that came from out of sight holds as many elements as it says.
static Scalar elements_of(const Container *container) {
    Scalar data = get(container, container->operands[0], false);
    Region *region = path_region(container->path, data);
    if (region && region->space == SPACE_UNKNOWN && container->type->library != LIBRARY_SMART_POINTER) {
        region->space = space_of(container);
        region->size = bytes_of(container, get(container, container->operands[0], true));
        region->provenance = provenance_of(container);
        region->provenance.is_lent = true;
    }
    return data;
}

static Region *allocate(const Container *container, Scalar count) {
    const Scalar data = path_allocate(container->path, container->node, space_of(container),
                                      bytes_of(container, count), provenance_of(container));
    set(container, container->operands[0], false, data);
    set(container, container->operands[0], true, count);
    return path_region(container->path, data);
}

// Its length follows from that of a container which is not modelled, and so is no size to be chosen freely.
static void fill_from_unknown(const Container *container) {
    Path *path = container->path;
    const Scalar count = path_invent(path, container->node, NULL, &IR_SIZE, 0);
    if (count.term) symbols_mark_lost(path->symbols, count);
    for (uint32_t i = 1; i < container->node->count; i++)
        path_escape(path, container->node->children[i], container->operands[i].one, false);
    allocate(container, count)->size = size_unknown();
}

// A constructor, `assign` or `operator=`.
static bool fill(const Container *container) {
    Path *path = container->path;
    const IrType *first = container->node->count > 1 ? container->node->children[1]->type : &IR_VOID;
    const IrType *source = first->kind == TYPE_POINTER ? first->element : &IR_VOID;
    if (first->kind == TYPE_INTEGER) {
        path_usage(path, allocate(container, container->operands[1].one))->is_full =
            container->node->function->is_constructor;
    } else if (source->library >= LIBRARY_LIST && source->library <= LIBRARY_DEVICE_VECTOR &&
               container->type->element->library < LIBRARY_LIST) {
        const Scalar from = get(container, container->operands[1], false);
        const Scalar count = get(container, container->operands[1], true);
        // A vector that is moved from gives up the very memory that it had.
        if (!source->is_const && source->library == container->type->library) {
            set(container, container->operands[0], false, from);
            set(container, container->operands[0], true, count);
            path_escape(path, container->node->children[1], container->operands[1].one, false);
            return true;
        }
        Region *region = allocate(container, count);
        path_usage(path, region)->is_full = container->node->function->is_constructor;
        if (from.region && region->size.certainty == EXACT)
            region_copy(path->memory, region, 0, path_region(path, from), from.number, region->size.number);
        if (from.region) region->contents = path_region(path, from)->contents;
    } else if (container->node->count > 2 && container->operands[1].one.region &&
               container->operands[1].one.region == container->operands[2].one.region && source->size) {
        const Scalar bytes =
            path_binary(path, OP_SUBTRACT, container->operands[2].one, container->operands[1].one);
        if (first->library != LIBRARY_DEVICE_POINTER && container->type->library == LIBRARY_VECTOR)
            path_host_access(path, path_actor(path, ACTOR_HOST, container->node), container->operands[1].one,
                             bytes, source, false);
        if (first->library == LIBRARY_DEVICE_POINTER) path_wait_for_all(path);
        allocate(container, path_binary(path, OP_DIVIDE, bytes, scalar_exact(source->size)));
    } else if (container->node->count == 1) {
        allocate(container, scalar_exact(0));
    } else if (space_of(container) == SPACE_DEVICE) {
        fill_from_unknown(container);
    } else {
        return false;
    }
    return true;
}

static bool is_surely_more(Path *path, Scalar more, Scalar less) {
    more = symbols_value(path->symbols, more);
    less = symbols_value(path->symbols, less);
    return more.certainty != UNKNOWN && less.certainty != UNKNOWN && more.sizes == less.sizes &&
           less.number > 0 && more.number > less.number;
}

static void release_elements(const Container *container, Region *region) {
    region->provenance.released = machine_place(container->path->machine, container->node);
    region->provenance.releaser = container->method;
    path_wait_for_all(container->path);
}

static Region *resize(const Container *container, Scalar count) {
    Region *region = path_region(container->path, elements_of(container));
    if (!region) return allocate(container, count);
    const Scalar bytes = bytes_of(container, count);
    Usage *usage = path_usage(container->path, region);
    const bool moves = usage->is_full && region->space == SPACE_DEVICE &&
                       is_surely_more(container->path, bytes, region->size);
    usage->is_full = false;
    if (moves) {
        release_elements(container, region);
        return allocate(container, count);
    }
    region->size = bytes;
    set(container, container->operands[0], true, count);
    return region;
}

// Such a type may have a copy constructor that does more than copy its bytes.
static bool may_own(const IrType *type) {
    if (type->copies_flat || g_str_has_prefix(type->name, "std::function<")) return false;
    for (uint32_t i = 0; i < type->leaf_count; i++)
        if (type->leaves[i].type->kind == TYPE_POINTER) return true;
    return !type->leaves;
}

static void append(const Container *container) {
    Path *path = container->path;
    const IrType *element = container->type->element;
    const Scalar count = get(container, container->operands[0], true);
    Region *region = resize(container, path_binary(path, OP_ADD, count, scalar_exact(1)));
    // Skipped rounds append too.
    if (machine_loop(path->machine)) region->size = size_unknown();
    const Scalar slot = path_binary(path, OP_ADD, scalar_pointer(region->id), bytes_of(container, count));
    const bool is_scalar = container->node->count == 2 && !ir_is_aggregate(element) &&
                           (is_method(container, "push_back") || container->node->packed);
    if (is_scalar) machine_write(path->machine, NULL, region, slot, element, container->operands[1]);
    if (is_scalar) contents_note_value(region, container->node->children[1]);
    const IrType *given =
        container->node->count == 2 && container->node->children[1]->type->kind == TYPE_POINTER
            ? container->node->children[1]->type->element
            : &IR_VOID;
    const bool is_whole = is_method(container, "push_back") ? given->size == element->size
                                                            : g_str_equal(given->name, element->name);
    if (ir_is_aggregate(element) && is_whole && !(given->is_const && may_own(element))) {
        machine_copy(path->machine, container->node, value_uniform(slot), container->operands[1], element);
        if (!may_own(element)) return;
        // What was moved from no longer owns anything.
        Region *source = path_region(path, container->operands[1].one);
        if (source) region_forget(source, (int64_t)container->operands[1].one.fingerprint, element->size);
        region->escaped = true;
        return;
    }
    for (uint32_t i = 1; i < container->node->count; i++)
        if (container->operands[i].one.region && container->node->children[i]->type->kind == TYPE_POINTER)
            memory_escape(path->memory, path_region(path, container->operands[i].one),
                          !is_scalar && !container->node->children[i]->type->element->is_const, false);
}

static bool element_call(const Container *container, Scalar *result) {
    Path *path = container->path;
    Scalar index = scalar_exact(0);
    if (is_method(container, "operator[]") || is_method(container, "at"))
        index = container->operands[1].one;
    else if (is_method(container, "end") || is_method(container, "cend") || is_method(container, "back"))
        index = path_binary(path, OP_SUBTRACT, get(container, container->operands[0], true),
                            scalar_exact(is_method(container, "back")));
    else if (!is_method(container, "data") && !is_method(container, "begin") &&
             !is_method(container, "cbegin") && !is_method(container, "front") &&
             !is_method(container, "get") && !is_method(container, "operator*") &&
             !is_method(container, "operator->"))
        return false;
    *result = path_binary(path, OP_ADD, elements_of(container), bytes_of(container, index));
    // A reference of Thrust's is an object that holds the address; see thrust.c.
    if (ir_is_aggregate(container->node->function->result))
        set(container, container->operands[container->node->count - 1], false, *result);
    return true;
}

static void reserve(const Container *container) {
    const Scalar count = get(container, container->operands[0], true);
    if (space_of(container) == SPACE_DEVICE) resize(container, container->operands[1].one);
    resize(container, count)->size = size_unknown();
}

// What else decides where a device vector's elements are, and so whether a raw pointer to them is good.
static bool storage_call(const Container *container) {
    const Value object = container->operands[0];
    if (is_method(container, "clear")) {
        set(container, object, true, scalar_exact(0));
    } else if (is_method(container, "shrink_to_fit") && scalar_is(get(container, object, true), 0)) {
        Region *region = path_region(container->path, elements_of(container));
        if (region) release_elements(container, region);
        allocate(container, scalar_exact(0));
    } else if (is_method(container, "swap") && container->node->count == 2) {
        for (int count = 0; count < 2; count++) {
            const Scalar own = get(container, object, count);
            set(container, object, count, get(container, container->operands[1], count));
            set(container, container->operands[1], count, own);
        }
    } else {
        return false;
    }
    return true;
}

static bool vector_call(const Container *container, Scalar *result) {
    const Value object = container->operands[0];
    if (container->node->function->is_constructor || is_method(container, "assign") ||
        is_method(container, "operator=")) {
        *result = object.one;
        if (space_of(container) == SPACE_DEVICE || strstr(container->node->function->name, "thrust"))
            path_wait_for_all(container->path);
        return fill(container);
    }
    if (is_method(container, "size"))
        *result = get(container, object, true);
    else if (is_method(container, "empty"))
        *result = path_binary(container->path, OP_EQUAL, get(container, object, true), scalar_exact(0));
    else if (is_method(container, "resize"))
        resize(container, container->operands[1].one);
    else if (is_method(container, "push_back") ||
             (is_method(container, "emplace_back") && container->node->is_discarded))
        append(container);
    else if (is_method(container, "reserve"))
        reserve(container);
    else
        return (space_of(container) == SPACE_DEVICE && storage_call(container)) ||
               element_call(container, result);
    return true;
}

// When the last owner goes isn't followed, but with no deleter given it is sure to use `delete`.
static void note_shared_ownership(const Container *container) {
    const Region *region = path_region(container->path, container->operands[1].one);
    if (!region || region->provenance.family < FAMILY_DEVICE || region->provenance.released.node ||
        !g_str_has_prefix(container->type->name, "std::shared_ptr"))
        return;
    Actor actor = path_actor(container->path, ACTOR_RELEASE, container->node);
    actor.call = "delete";
    BufferUse use =
        path_describe_use(container->path, actor, container->operands[1].one, scalar_exact(0), true);
    use.family = FAMILY_NEW;
    path_record_use(container->path, &use);
}

static bool pointer_call(const Container *container, Scalar *result) {
    const Value object = container->operands[0];
    const IrType *given = container->node->count > 1 ? container->node->children[1]->type : &IR_ADDRESS;
    const bool takes_over = container->node->function->is_constructor || is_method(container, "operator=");
    if (takes_over && container->node->count == 2 && given->kind == TYPE_POINTER &&
        given->element->library == LIBRARY_SMART_POINTER) {
        const Scalar old =
            is_method(container, "operator=") ? get(container, object, false) : scalar_exact(0);
        if (old.region) path_region(container->path, old)->escaped = true;
        set(container, object, false, get(container, container->operands[1], false));
        if (!given->element->is_const) set(container, container->operands[1], false, scalar_exact(0));
        *result = object.one;
    } else if (container->node->function->is_constructor || is_method(container, "reset")) {
        if (given->kind != TYPE_POINTER || given->element->library) return false;
        if (container->node->count == 2) note_shared_ownership(container);
        const Scalar old = is_method(container, "reset") ? get(container, object, false) : scalar_exact(0);
        if (old.region) path_region(container->path, old)->escaped = true;
        set(container, object, false,
            container->node->count > 1 ? container->operands[1].one : scalar_exact(0));
    } else if (is_method(container, "release")) {
        *result = get(container, object, false);
        set(container, object, false, scalar_exact(0));
    } else if (is_method(container, "operator bool")) {
        *result = machine_unary(container->path->machine, OP_CONVERT, &IR_ADDRESS, &IR_BOOL,
                                value_uniform(get(container, object, false)))
                      .one;
    } else {
        return element_call(container, result);
    }
    return true;
}

bool path_container_call(Path *path, const IrNode *node, const Value *operands, Scalar *result) {
    const IrFunction *function = node->function;
    if (!function->owner || function->owner->library < LIBRARY_VECTOR || !node->count ||
        !operands[0].one.region)
        return false;
    const Container container = {path, node, operands, function->owner, g_strrstr(function->name, "::") + 2};
    *result = size_unknown();
    return function->owner->library == LIBRARY_SMART_POINTER ? pointer_call(&container, result)
                                                             : vector_call(&container, result);
}
