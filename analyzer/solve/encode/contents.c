// What a thread reads from memory other than its locals. Where nothing in the launch changes an object, the
// same address gives the same value; otherwise each read may give anything.
#include "analyzer/solve/encode/encoder.h"

#include "analyzer/ir/hash.h"

#include <inttypes.h>

static void append_fields(GString *name, const IrNode *address) {
    if (address->kind != IR_FIELD || !address->field->name) return;
    append_fields(name, address->children[0]);
    g_string_append_printf(name, ".%s", address->field->name);
}

static bool is_taken(const Contract *contract, const char *name) {
    for (guint i = 0; i < contract->quantities->len; i++)
        if (g_str_equal(((const Term *)contract->quantities->pdata[i])->quantity->name, name)) return true;
    return false;
}

static const char *name_at(const Encoder *encoder, const IrNode *node, const Object *object, int64_t offset) {
    g_autoptr(GString) name = g_string_new(object->name);
    const gsize bare = name->len;
    if (node && node->count) append_fields(name, node->children[0]);
    if ((name->len == bare && ir_is_aggregate(object->type)) || is_taken(encoder->contract, name->str))
        g_string_printf(name, "(byte %" PRId64 " of %s)", offset, object->name);
    return arena_text(encoder->terms->arena, name->str);
}

// A field of a struct, or a global scalar, can be named in a contract as an argument can.
static const Term *setting_at(Encoder *encoder, const IrNode *node, const Object *object, int64_t offset,
                              const IrType *type) {
    const uint64_t form = (uint64_t)(type->size * 16 + type->kind * 2 + type->is_signed);
    void *key = hash_key(hash_mix(hash_mix(object->id, (uint64_t)offset), form));
    const Term *value = g_hash_table_lookup(encoder->lessons->contents, key);
    if (value) return value;
    const char *name = name_at(encoder, node, object, offset);
    if (type->kind == TYPE_POINTER)
        value = stage_given_buffer(encoder->stage, encoder->contract, name,
                                   type->element ? type->element : &IR_VOID, NULL)
                    ->address;
    else
        value = contract_quantity(encoder->contract, (Quantity){QUANTITY_SIZE, name, .element = type}, 0,
                                  type_high(type));
    g_hash_table_insert(encoder->lessons->contents, key, (void *)value);
    return value;
}

static const Term *greatest_in(Encoder *encoder, const Object *object) {
    const Term *greatest = g_hash_table_lookup(encoder->lessons->contents, object);
    if (greatest) return greatest;
    g_autofree char *name = g_strdup_printf("max(%s)", object->name);
    const Quantity draft = {.kind = QUANTITY_DATA, .name = arena_text(encoder->terms->arena, name)};
    greatest = contract_quantity(encoder->contract, draft, 0, UINT64_MAX);
    g_hash_table_insert(encoder->lessons->contents, (void *)object, (void *)greatest);
    return greatest;
}

static bool holds_settings(const Object *object) {
    return object->type &&
           (object->is_given ? object->type->kind == TYPE_RECORD : object->type->kind != TYPE_ARRAY);
}

// Otherwise a contract could not say which values it means.
static bool holds_only(const Object *object, const IrType *type) {
    const IrType *element = object->type;
    while (element && element->kind == TYPE_ARRAY) element = element->element;
    return element && type_is_whole(element) && element->size == type->size &&
           element->is_signed == type->is_signed;
}

const Term *content_of(Encoder *encoder, const IrNode *node, Object *object, const Term *offset,
                       const IrType *type) {
    const Scene *scene = encoder->scene;
    if (!scene || !type_is_followed(type) || type->is_volatile || type->library)
        return unknown_value(encoder, type);
    const bool is_undisturbed =
        object->kind == OBJECT_ARGUMENT ||
        (object->kind == OBJECT_BUFFER && !scene->nesting && !encoder->lessons->has_children);
    if (!is_undisturbed || g_hash_table_contains(encoder->lessons->changing, object))
        return unknown_value(encoder, type);
    const bool is_named = encoder->contract && holds_settings(object) && term_is_number(offset) &&
                          offset->low >= 0 && offset->low <= INT32_MAX;
    if (!is_named && type->kind == TYPE_POINTER) return unknown_value(encoder, type);
    g_hash_table_add(encoder->read_as_set, object);
    if (is_named) return setting_at(encoder, node, object, (int64_t)offset->constant, type);
    const DataRange range = holds_only(object, type)
                                ? GPOINTER_TO_UINT(g_hash_table_lookup(encoder->lessons->ranges, object))
                                : DATA_ANY;
    const Term draft = {.kind = TERM_APPLY,
                        .constant = ((Wide)object->id << 16) + type->size * 2 + type->is_signed,
                        .low = range == DATA_INDICES ? 0 : type_low(type),
                        .high = type_high(type),
                        .ceiling = range == DATA_ANY ? NULL : greatest_in(encoder, object),
                        .object = object};
    return term_compound(encoder->terms, draft, &offset, 1);
}
