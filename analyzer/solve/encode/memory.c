// Objects, and the accesses to them. A pointer is an object's address plus an offset, or a choice of such.
#include "analyzer/solve/encode/encoder.h"

enum { MAX_TARGETS = 6, MAX_ZEROED_BYTES = 64 };

typedef struct {
    Object *object;
    const Term *offset, *condition;
} Target;

typedef struct {
    Target at[MAX_TARGETS];
    uint32_t count;
} Targets;

static Object variable_draft(const Encoder *encoder, const IrVariable *variable, ObjectKind kind) {
    return (Object){.kind = kind,
                    .name = variable->name ? variable->name : "a temporary",
                    .type = variable->type,
                    .bytes = variable->type->size ? term_number(encoder->terms, variable->type->size) : NULL,
                    .owner = kind == OBJECT_LOCAL || kind == OBJECT_SHARED ? encoder->scene : NULL};
}

Object *local_object(Encoder *encoder, const IrVariable *variable, const IrNode *declaration) {
    Object *object = stage_object(encoder->stage, variable_draft(encoder, variable, OBJECT_LOCAL), false);
    g_array_append_vals(encoder->declared, &(Declared){object, declaration}, 1);
    return encoder->frame->locals[variable->slot] = object;
}

Object *object_of_variable(Encoder *encoder, const IrNode *node) {
    const IrVariable *variable = node->variable;
    if (variable->storage == STORAGE_LOCAL) {
        Object **local = &encoder->frame->locals[variable->slot];
        // One that is not declared lasts for the whole call.
        if (!*local || (*local)->is_dead)
            *local = stage_object(encoder->stage, variable_draft(encoder, variable, OBJECT_LOCAL), false);
        return *local;
    }
    if (variable->storage == STORAGE_DYNAMIC_SHARED && encoder->scene) {
        Object draft = variable_draft(encoder, variable, OBJECT_SHARED);
        draft.bytes = encoder->scene->shared_bytes;
        if (!encoder->dynamic_shared) encoder->dynamic_shared = stage_object(encoder->stage, draft, false);
        return encoder->dynamic_shared;
    }
    ObjectKind kind = variable->storage == STORAGE_HOST ? OBJECT_HOST : OBJECT_BUFFER;
    if (variable->storage >= STORAGE_SHARED) kind = OBJECT_SHARED;
    // To the host, a device variable's name is no address that a kernel can use.
    if (!encoder->scene && variable->storage != STORAGE_MANAGED)
        return stage_object(encoder->stage, variable_draft(encoder, variable, OBJECT_HOST), false);
    GHashTable *known = kind == OBJECT_SHARED ? encoder->shared : encoder->stage->statics;
    Object *object = g_hash_table_lookup(known, variable);
    if (!object) {
        object = stage_object(encoder->stage, variable_draft(encoder, variable, kind), false);
        g_hash_table_insert(known, (void *)variable, object);
    }
    return object;
}

Object *object_of_function(Encoder *encoder, IrFunction *function) {
    Object *object = g_hash_table_lookup(encoder->stage->statics, function);
    if (!object) {
        object =
            stage_object(encoder->stage,
                         (Object){.kind = OBJECT_CODE, .name = function->name, .function = function}, false);
        g_hash_table_insert(encoder->stage->statics, function, object);
    }
    return object;
}

// The one part that has an address in it, or NULL.
static const Part *base_of(const Term *address) {
    const Part *base = NULL;
    FOR_EACH_PART(part, term_summands(address)) {
        if (!part->term->has_address) continue;
        if (base) return NULL;
        base = part;
    }
    return base && base->factor == 1 ? base : NULL;
}

Object *object_at(const Term *address) {
    const Part *base = base_of(address);
    return base && base->term->kind == TERM_VARIABLE ? base->term->object : NULL;
}

static bool add_targets(Encoder *encoder, const Term *address, const Term *condition, Targets *targets) {
    Terms *terms = encoder->terms;
    if (condition == terms->zero) return true;
    const Part *base = base_of(address);
    if (targets->count == MAX_TARGETS || (!base && !term_is_number(address) && address->has_address))
        return false;
    if (!base) {
        // Only a path that can't be taken may use this, as the null side of an optional buffer is.
        Object *nothing =
            stage_object(encoder->stage, (Object){.kind = OBJECT_BUFFER, .name = "a null pointer"}, true);
        targets->at[targets->count++] = (Target){nothing, address, condition};
        return address->low >= 0 && address->high <= UINT32_MAX && condition != terms->one;
    }
    const Term *atom = base->term, *offset = term_subtract(terms, address, atom);
    if (atom->kind == TERM_VARIABLE && atom->object) {
        targets->at[targets->count++] = (Target){atom->object, offset, condition};
        return true;
    }
    if (atom->kind != TERM_CHOICE) return false;
    const Term *test = term_operand(atom, 0);
    return add_targets(encoder, term_add(terms, offset, term_operand(atom, 1)),
                       term_and(terms, condition, test), targets) &&
           add_targets(encoder, term_add(terms, offset, term_operand(atom, 2)),
                       term_and(terms, condition, term_not(terms, test)), targets);
}

static bool is_inside(const Target *target, int64_t bytes) {
    const Term *size = target->object->bytes;
    return size && target->offset->low >= 0 && target->offset->high <= size->low - bytes;
}

static void note_touch(Encoder *encoder, const IrNode *node, const Target *target, int64_t bytes,
                       AccessKind kind) {
    Object *object = target->object;
    const bool is_foreign =
        (object->kind == OBJECT_LOCAL || object->kind == OBJECT_SHARED) && object->owner != encoder->scene;
    if (is_foreign || object->kind >= OBJECT_HOST)
        give_up(encoder, node, "'%s' is not memory that this kernel can use", object->name);
    if (bytes <= 0) give_up(encoder, node, "the size of this access is unknown");
    if (object->kind == OBJECT_LOCAL && is_inside(target, bytes)) return;
    if (kind != ACCESS_READ) g_hash_table_add(encoder->lessons->changing, object);
    const Touch made = {
        node,
        object,
        term_recombined(encoder->terms, target->offset),
        bytes,
        kind,
        term_and(encoder->terms, encoder->state.guard, target->condition),
        {phase_of(encoder, &encoder->state, SCOPE_BLOCK), phase_of(encoder, &encoder->state, SCOPE_WARP)}};
    if (made.guard != encoder->terms->zero) g_array_append_val(encoder->trace->touches, made);
}

// The host may use any pointer. One that is unknown leads to nothing that is followed.
static Targets reach(Encoder *encoder, const IrNode *node, const Term *address, int64_t bytes,
                     AccessKind kind) {
    Targets targets;
    targets.count = 0;
    if (!is_live(encoder, &encoder->state)) return targets;
    if (!add_targets(encoder, address, encoder->terms->one, &targets)) {
        if (encoder->scene) give_up(encoder, node, "where this pointer points is unknown");
        escape_value(encoder, address);
        targets.count = 0;
    }
    for (uint32_t i = 0; encoder->scene && i < targets.count; i++)
        note_touch(encoder, node, &targets.at[i], bytes, kind);
    return targets;
}

static bool is_slotted(const Target *target) {
    return target->object->kind == OBJECT_LOCAL && !target->object->is_escaped && !target->object->is_dead &&
           term_is_number(target->offset) && target->offset->low >= 0 && target->offset->low <= INT32_MAX;
}

static const Term *read_target(Encoder *encoder, const IrNode *node, const Target *target, int64_t shift,
                               const IrType *type) {
    const Term *offset = term_plus(encoder->terms, target->offset, shift);
    if (target->object->kind != OBJECT_LOCAL) return content_of(encoder, node, target->object, offset, type);
    const Slot *slot =
        is_slotted(target) ? state_find(&encoder->state, target->object, (int64_t)offset->constant) : NULL;
    if (slot && slot->type->size == type->size && type_is_followed(type) &&
        (type->kind != TYPE_BOOL || slot->type->kind == TYPE_BOOL))
        return slot->type == type ? slot->value : convert_value(encoder, slot->value, slot->type, type);
    // The bytes may be those of a pointer that is followed.
    if (!is_slotted(target))
        escape_contents(encoder, target->object);
    else if (slot)
        escape_value(encoder, slot->value);
    return unknown_value(encoder, type);
}

static const Term *read_value(Encoder *encoder, const IrNode *node, const Targets *targets, int64_t shift,
                              const IrType *type) {
    const Term *value = targets->count ? NULL : unknown_value(encoder, type);
    for (uint32_t i = 0; i < targets->count; i++) {
        const Term *own = read_target(encoder, node, &targets->at[i], shift, type);
        value = own && value ? term_choice(encoder->terms, targets->at[i].condition, own, value) : own;
    }
    return value;
}

static void overwrite(Encoder *encoder, const Targets *targets, int64_t bytes) {
    for (uint32_t i = 0; i < targets->count; i++) {
        const Target *target = &targets->at[i];
        if (is_slotted(target) && bytes > 0)
            state_forget(encoder, target->object, (int64_t)target->offset->constant, bytes,
                         targets->count == 1);
        else if (target->object->kind == OBJECT_LOCAL)
            state_forget(encoder, target->object, 0, INT64_MAX, false);
    }
}

// The bytes have been overwritten.
static void write_value(Encoder *encoder, const Targets *targets, int64_t shift, const IrType *type,
                        const Term *value) {
    const Target *target = &targets->at[0];
    if (value && type_is_followed(type) && targets->count == 1 && is_slotted(target))
        state_set(&encoder->state,
                  (Slot){target->object, (int64_t)target->offset->constant + shift, type, value});
    else
        escape_value(encoder, value);
}

const Term *object_load(Encoder *encoder, const IrNode *node, const Term *address, const IrType *type) {
    const Targets targets = reach(encoder, node, address, type->size, ACCESS_READ);
    return read_value(encoder, node, &targets, 0, type);
}

void object_store(Encoder *encoder, const IrNode *node, const Term *address, const IrType *type,
                  const Term *value) {
    const Targets targets = reach(encoder, node, address, type->size, ACCESS_WRITE);
    overwrite(encoder, &targets, type->size);
    write_value(encoder, &targets, 0, type, value ? value : unknown_value(encoder, type));
}

void object_touch(Encoder *encoder, const IrNode *node, const Term *address, int64_t bytes, AccessKind kind) {
    const Targets targets = reach(encoder, node, address, bytes, kind);
    for (uint32_t i = 0; i < targets.count; i++) escape_contents(encoder, targets.at[i].object);
    if (kind != ACCESS_READ) overwrite(encoder, &targets, bytes);
}

// The scalars of an aggregate whose layout is unknown are those that have slots.
static void read_slots(Encoder *encoder, const Targets *source, int64_t bytes, GArray *values) {
    const Target *target = &source->at[0];
    if (source->count != 1 || !is_slotted(target)) {
        for (uint32_t i = 0; i < source->count; i++) escape_contents(encoder, source->at[i].object);
        return;
    }
    for (guint i = 0; i < encoder->state.slots->len; i++) {
        Slot slot = g_array_index(encoder->state.slots, Slot, i);
        if (slot.object != target->object) continue;
        slot.offset -= (int64_t)target->offset->constant;
        if (slot.offset >= 0 && slot.offset + slot.type->size <= bytes)
            g_array_append_val(values, slot);
        else if (!bytes || (slot.offset < bytes && slot.offset + slot.type->size > 0))
            escape_value(encoder, slot.value);
    }
}

void object_copy(Encoder *encoder, const IrNode *node, const Term *to, const Term *from, const IrType *type) {
    if (!ir_is_aggregate(type)) {
        object_store(encoder, node, to, type, object_load(encoder, node, from, type));
        return;
    }
    const Targets source = reach(encoder, node, from, type->size, ACCESS_READ);
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(Slot));
    const bool is_local = source.count == 1 && source.at[0].object->kind == OBJECT_LOCAL;
    if (is_local || !type->leaves) read_slots(encoder, &source, type->size, values);
    for (uint32_t i = 0; !is_local && type->leaves && i < type->leaf_count; i++) {
        const IrLeaf *leaf = &type->leaves[i];
        const Slot slot = {NULL, leaf->offset, leaf->type,
                           read_value(encoder, NULL, &source, leaf->offset, leaf->type)};
        g_array_append_val(values, slot);
    }
    const Targets targets = reach(encoder, node, to, type->size, ACCESS_WRITE);
    overwrite(encoder, &targets, type->size);
    for (guint i = 0; i < values->len; i++) {
        const Slot *slot = &g_array_index(values, Slot, i);
        write_value(encoder, &targets, slot->offset, slot->type, slot->value);
    }
}

void object_zero(Encoder *encoder, const IrNode *node, const Term *address, const IrType *type) {
    const Targets targets = reach(encoder, node, address, type->size, ACCESS_WRITE);
    overwrite(encoder, &targets, type->size);
    if (!ir_is_aggregate(type)) write_value(encoder, &targets, 0, type, encoder->terms->zero);
    for (uint32_t i = 0; type->leaves && type->size <= MAX_ZEROED_BYTES && i < type->leaf_count; i++)
        write_value(encoder, &targets, type->leaves[i].offset, type->leaves[i].type, encoder->terms->zero);
}
