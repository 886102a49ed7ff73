// The locals' values at a point of the code, and how paths are merged. A pointer to a local is either held in
// a term or has escaped, so a store through an unknown pointer can't change what is followed.
#include "analyzer/solve/encode/encoder.h"

#include "analyzer/ir/query.h"

static Slot *slot_at(const State *state, guint position) {
    return &g_array_index(state->slots, Slot, position);
}

State state_dead(const Encoder *encoder) {
    return (State){encoder->terms->zero, encoder->terms->zero, g_array_new(false, false, sizeof(Slot))};
}

State state_copy(const State *state) {
    GArray *slots = g_array_sized_new(false, false, sizeof(Slot), state->slots->len + 4);
    return (State){state->guard, state->control,
                   g_array_append_vals(slots, state->slots->data, state->slots->len)};
}

void state_clear(State *state) {
    g_clear_pointer(&state->slots, g_array_unref);
}

State state_take(Encoder *encoder) {
    const State state = encoder->state;
    encoder->state = state_dead(encoder);
    return state;
}

void state_resume(Encoder *encoder, State state) {
    state_clear(&encoder->state);
    encoder->state = state;
}

void state_narrow(Encoder *encoder, State *state, const Term *condition) {
    state->guard = term_and(encoder->terms, state->guard, condition);
    state->control = term_and(encoder->terms, state->control, condition);
}

static bool precedes(const Slot *slot, const Object *object, int64_t offset) {
    return slot->object == object ? slot->offset < offset : slot->object->id < object->id;
}

static guint position_of(const State *state, const Object *object, int64_t offset) {
    guint low = 0;
    for (guint high = state->slots->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (precedes(slot_at(state, middle), object, offset))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Slot *state_find(const State *state, const Object *object, int64_t offset) {
    const guint position = position_of(state, object, offset);
    const Slot *slot = position < state->slots->len ? slot_at(state, position) : NULL;
    return slot && slot->object == object && slot->offset == offset ? slot : NULL;
}

void state_set(State *state, Slot slot) {
    const guint position = position_of(state, slot.object, slot.offset);
    if (state_find(state, slot.object, slot.offset))
        *slot_at(state, position) = slot;
    else
        g_array_insert_val(state->slots, position, slot);
}

void state_forget(Encoder *encoder, const Object *object, int64_t offset, int64_t bytes,
                  bool is_overwritten) {
    const State *state = &encoder->state;
    for (guint i = position_of(state, object, offset - IR_LONG.size); i < state->slots->len;) {
        const Slot slot = *slot_at(state, i);
        if (slot.object != object || slot.offset - offset >= bytes) break;
        if (slot.offset + slot.type->size <= offset) {
            i++;
            continue;
        }
        g_array_remove_index(state->slots, i);
        if (!is_overwritten || slot.offset < offset || slot.offset - offset + slot.type->size > bytes)
            escape_value(encoder, slot.value);
    }
}

void escape_contents(Encoder *encoder, const Object *object) {
    const State *state = &encoder->state;
    for (guint i = position_of(state, object, 0);
         i < state->slots->len && slot_at(state, i)->object == object; i++)
        escape_value(encoder, slot_at(state, i)->value);
}

static void escape_object(Encoder *encoder, Object *object) {
    if (object->kind == OBJECT_CODE) g_hash_table_add(encoder->stage->loose, object->function);
    if (object->kind != OBJECT_LOCAL || object->is_escaped) return;
    if (!encoder->scene && ir_is_lambda(object->type)) give_up(encoder, NULL, "a lambda is handed on");
    object->is_escaped = true;
    encoder->oldest_escaped = MIN(encoder->oldest_escaped, object->id);
    escape_contents(encoder, object);
}

void escape_value(Encoder *encoder, const Term *value) {
    if (!value || !value->has_address) return;
    if (value->kind == TERM_VARIABLE && value->object) escape_object(encoder, value->object);
    if (++encoder->terms->work > encoder->stage->work_limit)
        give_up(encoder, NULL, "it is too large for the budget");
    for (uint32_t i = 0; i < value->count && !encoder->trace->obstacle.text; i++)
        escape_value(encoder, term_operand(value, i));
}

// What a thread on the first paths passes, and one on the second doesn't.
static const Term *distinction(Encoder *encoder, const Term *first, const Term *second) {
    Terms *terms = encoder->terms;
    const Term *own = terms->one;
    FOR_EACH_PART(part, term_conjuncts(first)) {
        bool is_common = false;
        FOR_EACH_PART(other, term_conjuncts(second)) is_common |= other->term == part->term;
        if (!is_common) own = term_and(terms, own, part->term);
    }
    return own == terms->one ? term_truth(terms, unknown_value(encoder, &IR_BOOL)) : own;
}

static bool are_alike(const Slot *a, const Slot *b) {
    return a && b && a->type->size == b->type->size && a->type->kind == b->type->kind &&
           a->type->is_signed == b->type->is_signed;
}

// An object that escapes on one path is unknown on all, so the pointers that it holds on the others are lost.
static void note_lost(const State *state, const State *other, GPtrArray *lost) {
    for (guint i = 0; i < state->slots->len; i++) {
        const Slot *slot = slot_at(state, i);
        if (slot->value->has_address && !slot->object->is_dead &&
            (slot->object->is_escaped || !are_alike(slot, state_find(other, slot->object, slot->offset))))
            g_ptr_array_add(lost, (void *)slot->value);
    }
}

void state_merge(Encoder *encoder, State *into, State other, const Term *condition) {
    Terms *terms = encoder->terms;
    if (!is_live(encoder, into) || !is_live(encoder, &other)) {
        const bool keeps_own = !is_live(encoder, &other);
        state_clear(keeps_own ? &other : into);
        if (!keeps_own) *into = other;
        return;
    }
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    note_lost(into, &other, lost);
    note_lost(&other, into, lost);
    guint kept = 0;
    for (guint i = 0; i < into->slots->len; i++) {
        Slot slot = *slot_at(into, i);
        const Slot *twin = state_find(&other, slot.object, slot.offset);
        if (slot.object->is_dead || !are_alike(&slot, twin)) continue;
        if (slot.value != twin->value) {
            if (!condition) condition = distinction(encoder, into->guard, other.guard);
            slot.value = term_choice(terms, condition, slot.value, twin->value);
        }
        *slot_at(into, kept++) = slot;
    }
    terms->work += into->slots->len / 8;
    g_array_set_size(into->slots, kept);
    into->guard = term_or(terms, into->guard, other.guard);
    into->control = term_or(terms, into->control, other.control);
    state_clear(&other);
    for (guint i = 0; i < lost->len; i++) escape_value(encoder, lost->pdata[i]);
}
