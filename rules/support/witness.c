// Writes witnesses, in the shapes that docs/witnesses.md describes.
#include "rules/support/report.h"

#include <string.h>

json_t *text_json(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : NULL;
}

static void put(json_t *object, const char *key, json_t *value) {
    if (value) json_object_set_new(object, key, value);
}

static json_t *amount_json(Amount amount) {
    return amount.certainty == UNKNOWN ? NULL : json_integer(amount.number);
}

void witness_set(Finding *finding, const char *key, json_t *value) {
    put(finding->witness, key, value);
}
void witness_set_text(Finding *finding, const char *key, const char *text) {
    put(finding->witness, key, text_json(text));
}
void witness_set_number(Finding *finding, const char *key, int64_t number) {
    put(finding->witness, key, json_integer(number));
}
void witness_set_amount(Finding *finding, const char *key, Amount amount) {
    put(finding->witness, key, amount_json(amount));
}

void witness_set_element(Finding *finding, const IrType *type) {
    if (!type || !type->size) return;
    witness_set_text(finding, "element_type", type->name);
    witness_set_number(finding, "element_bytes", type->size);
}

void witness_set_assumptions(Report *report, Finding *finding, Assumptions assumptions, uint32_t sizes) {
    json_t *known = json_object_get(finding->witness, "assumed");
    json_t *assumed = known ? json_incref(known) : json_object();
    for (uint32_t i = 0; i < assumptions.count; i++)
        if (assumptions.at[i].bit & sizes)
            put(assumed, assumption_name(report, &assumptions.at[i]), json_integer(assumptions.at[i].value));
    if (json_object_size(assumed)) json_object_set(finding->witness, "assumed", assumed);
    json_decref(assumed);
}

void witness_set_conditions(Report *report, Finding *finding, Assumptions conditions) {
    if (!conditions.count) return;
    char *message = g_strdup(say_with_assumptions(report, finding->message, conditions, UINT32_MAX));
    g_free(finding->message);
    finding->message = message;
    witness_set_assumptions(report, finding, conditions, UINT32_MAX);
}

void witness_set_hazard(Report *report, Finding *finding, const Hazard *hazard) {
    if (!hazard->launch) return;
    witness_set(finding, "launch", launch_json(report->facts, hazard->launch));
    witness_set_assumptions(report, finding, hazard->launch->assumptions, hazard->sizes);
    if (hazard->kind <= HAZARD_CONFLICT || hazard->kind == HAZARD_MISALIGNED)
        witness_set_number(finding, "buffer", hazard->buffer.id);
    if (hazard->kind == HAZARD_OVERRUN && !hazard->is_certain && !hazard->sizes)
        witness_set(finding, "rests_on_data", json_true());
    // The other hazards don't depend on the launch's numbers.
    const bool has_no_storage =
        buffer_is_dynamic_shared(&hazard->buffer) && amount_is(hazard->buffer.size, 0);
    if ((hazard->kind <= HAZARD_OVERFLOW || hazard->kind == HAZARD_NULL) && hazard->kind != HAZARD_ALIAS &&
        !has_no_storage)
        witness_set_conditions(report, finding, hazard->launch->conditions);
}

json_t *triple_json(const int64_t values[3]) {
    return json_pack("[I, I, I]", (json_int_t)values[0], (json_int_t)values[1], (json_int_t)values[2]);
}

json_t *access_json(const Access *access, const Buffer *buffer) {
    static const char *const KINDS[] = {"read", "write", "atomic"};
    json_t *json = json_pack("{s:s, s:o, s:o, s:I, s:i}", "access", KINDS[access->kind], "thread",
                             triple_json(access->thread), "block", triple_json(access->block), "bytes",
                             (json_int_t)access->bytes, "line", (int)place_range(access->place).line);
    put(json, "name",
        text_json(buffer && buffer->provenance.variable ? buffer->provenance.name : access->name));
    put(json, "offset", amount_json(access->offset));
    if (access->type && access->type->size) {
        put(json, "element_type", text_json(access->type->name));
        put(json, "element_bytes", json_integer(access->type->size));
    }
    if (access->round) put(json, "round", json_integer(access->round));
    return json;
}

const char *actor_call_name(const Actor *actor) {
    if (actor->kind == ACTOR_KERNEL) return "kernel";
    return actor->call ? actor->call : "host";
}

json_t *operation_json(const BufferUse *use) {
    static const char *const KINDS[ACTOR_CALL + 1] = {
        [ACTOR_KERNEL] = "kernel", [ACTOR_LIBRARY] = "kernel",        [ACTOR_COPY] = "copy",
        [ACTOR_FILL] = "memset",   [ACTOR_ALLOCATION] = "allocation", [ACTOR_RELEASE] = "release"};
    json_t *json =
        json_pack("{s:s, s:o, s:s, s:b}", "kind", KINDS[use->actor.kind], "call", text_json(use->actor.call),
                  "stream", stream_kind_name(use->actor.stream), "writes", use->writes);
    put(json, "offset", amount_json(use->offset));
    put(json, "bytes", amount_json(use->bytes));
    return json;
}
