// Library code sets a field in one function and uses it in another, with no caller in sight to connect them.
// What every function stores in the field says what kind of memory it holds.
#include "analyzer/host/path.h"

#include "analyzer/ir/query.h"

static void holder_free(void *data) {
    PointerHolder *holder = data;
    g_array_unref(holder->allocations);
    g_array_unref(holder->releases);
    g_free(holder);
}

GHashTable *holders_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, holder_free);
}

static const void *key_of(const IrNode *address) {
    address = ir_without_conversions(address);
    if (address->kind == IR_FIELD) return address->field;
    return address->kind == IR_VARIABLE && address->variable->storage == STORAGE_HOST ? address->variable
                                                                                      : NULL;
}

static PointerHolder *holder_at(const Path *path, const void *key) {
    PointerHolder *holder = g_hash_table_lookup(path->analysis->holders, key);
    if (!holder) {
        holder = g_new(PointerHolder, 1);
        *holder = (PointerHolder){g_array_new(false, false, sizeof(Buffer)),
                                  g_array_new(false, false, sizeof(BufferUse)), false};
        g_hash_table_insert(path->analysis->holders, (void *)key, holder);
    }
    return holder;
}

typedef struct {
    const void *key;
    MemorySpace space;
    bool is_found;
} OtherKind;

static void find_other_kind(const IrNode *node, void *context) {
    OtherKind *other = context;
    const IrNode *maker = node->kind == IR_STORE ? ir_without_conversions(node->children[1]) : node;
    const CallModel *model = maker->kind == IR_CALL ? maker->function->model : NULL;
    const bool allocates = model && model->effect == CALL_ALLOCATE;
    const IrNode *target = node->kind == IR_STORE ? node->children[0] : NULL;
    if (allocates && model->out && model->out <= maker->count) target = maker->children[model->out - 1];
    if (target && (allocates || maker->kind == IR_NEW) && key_of(target) == other->key)
        other->is_found |= (allocates ? model->space : SPACE_PAGEABLE) != other->space;
}

// A class with several kinds of memory keeps a tag beside the pointer, which a holder knows nothing of.
// The function that stores the other kind may be one that no path has run.
static bool may_store_other_kind(const Path *path, const void *key, MemorySpace space) {
    OtherKind other = {key, space, false};
    ir_walk(path->machine->frame->function->body, find_other_kind, &other);
    const GPtrArray *roots = path->machine->program->roots;
    for (guint i = 0; i < roots->len && !other.is_found; i++) {
        const IrFunction *function = roots->pdata[i];
        if (function->body && !function->on_device) ir_walk(function->body, find_other_kind, &other);
    }
    return other.is_found;
}

// A `void *context` holds an object of one class here, and something else for another kind of owner.
static bool is_erased_object(const IrNode *address, const Region *region) {
    address = ir_without_conversions(address);
    const IrType *type = address->kind == IR_FIELD ? address->field->type : NULL,
                 *object = region->provenance.element;
    return type && type->kind == TYPE_POINTER && type->element->kind == TYPE_VOID && object &&
           object->kind == TYPE_RECORD;
}

void holder_note_store(Path *path, const IrNode *address, Scalar at, Scalar pointer) {
    const void *key = key_of(address);
    const Region *object = path_region(path, at);
    if (!key || !object || object->owner || scalar_is(pointer, 0) || path->is_main) return;
    PointerHolder *holder = holder_at(path, key);
    const Region *region = path_region(path, pointer);
    if (!region || !region->provenance.family || !region->provenance.allocated.node ||
        region->provenance.family == FAMILY_HANDLE || is_erased_object(address, region)) {
        holder->holds_others |= !region || !region->usage || region->usage->holder != key;
    } else if (path_is_news(path, (uintptr_t)key, region->provenance.allocated)) {
        const Buffer buffer = buffer_of(path->symbols, region);
        g_array_append_val(holder->allocations, buffer);
        holder->holds_others = holder->holds_others || may_store_other_kind(path, key, region->space);
    }
}

void holder_note_release(Path *path, const IrNode *argument, const Region *region, const BufferUse *use) {
    argument = ir_without_conversions(argument);
    const void *key = region->usage ? region->usage->holder : NULL;
    if (!key && argument->kind == IR_LOAD) key = key_of(argument->children[0]);
    if (key && path_is_news(path, (uintptr_t)key + region->space, use->actor.place))
        g_array_append_val(holder_at(path, key)->releases, *use);
}

// Whether only this file's functions can store there.
static bool is_closed(const IrNode *address) {
    if (address->kind == IR_VARIABLE) return address->variable->is_internal;
    const IrNode *object = address->children[0];
    return address->field->is_private ||
           (object->kind == IR_LOAD && g_strcmp0(ir_name_of(object), "this") == 0);
}

void holder_apply(Path *path, const IrNode *address, Region *region) {
    const void *key = key_of(address);
    if (!key) return;
    path_usage(path, region)->holder = key;
    if (!is_closed(ir_without_conversions(address))) return;
    path->analysis->wanted_holder = true;
    const PointerHolder *holder = g_hash_table_lookup(path->analysis->holders, key);
    if (!path->analysis->trusts_holders || !holder || holder->holds_others || !holder->allocations->len)
        return;
    const Buffer *first = &g_array_index(holder->allocations, Buffer, 0);
    for (guint i = 1; i < holder->allocations->len; i++)
        if (g_array_index(holder->allocations, Buffer, i).space != first->space) return;
    region->space = first->space;
    region->provenance = first->provenance;
    // It may have been registered by another function.
    region->provenance.is_lent = path->analysis->registers_memory;
    region->provenance.family = FAMILY_NONE;
}

static const BufferUse *only_wrong_release(const PointerHolder *holder, AllocatorFamily family) {
    const BufferUse *wrong = NULL;
    for (guint i = 0; i < holder->releases->len; i++) {
        const BufferUse *release = &g_array_index(holder->releases, BufferUse, i);
        if (release->family == family) return NULL;
        if (release->buffer.space == SPACE_UNKNOWN && !wrong) wrong = release;
    }
    return wrong;
}

void holders_compare(Analysis *analysis) {
    GHashTableIter holders;
    g_hash_table_iter_init(&holders, analysis->holders);
    for (PointerHolder *holder = NULL; g_hash_table_iter_next(&holders, NULL, (void **)&holder);) {
        for (guint i = 0; i < holder->allocations->len; i++) {
            const Buffer *allocation = &g_array_index(holder->allocations, Buffer, i);
            const BufferUse *release = only_wrong_release(holder, allocation->provenance.family);
            if (!release) continue;
            BufferUse use = *release;
            use.buffer = *allocation;
            g_array_append_val(analysis->facts->uses, use);
        }
    }
}
