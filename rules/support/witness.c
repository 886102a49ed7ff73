// Writes witnesses, in the shapes that docs/witnesses.md describes.
#include "rules/support/report.h"

#include <string.h>

json_t *text_json(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : NULL;
}

void json_put(json_t *object, const char *key, json_t *value) {
    if (value) json_object_set_new(object, key, value);
}

static json_t *amount_json(Amount amount) {
    return amount.certainty == UNKNOWN ? NULL : json_integer(amount.number);
}

void witness_set(Finding *finding, const char *key, json_t *value) {
    json_put(finding->witness, key, value);
}
void witness_set_text(Finding *finding, const char *key, const char *text) {
    json_put(finding->witness, key, text_json(text));
}
void witness_set_number(Finding *finding, const char *key, int64_t number) {
    json_put(finding->witness, key, json_integer(number));
}
void witness_set_amount(Finding *finding, const char *key, Amount amount) {
    json_put(finding->witness, key, amount_json(amount));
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
            json_put(assumed, assumption_name(report, &assumptions.at[i]),
                     json_integer(assumptions.at[i].value));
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

json_t *triple_json(const int64_t values[3]) {
    return json_pack("[I, I, I]", (json_int_t)values[0], (json_int_t)values[1], (json_int_t)values[2]);
}

json_t *access_json(const Access *access, const Buffer *buffer) {
    static const char *const KINDS[] = {"read", "write", "atomic"};
    json_t *json = json_pack("{s:s, s:o, s:o, s:I, s:i}", "access", KINDS[access->kind], "thread",
                             triple_json(access->thread), "block", triple_json(access->block), "bytes",
                             (json_int_t)access->bytes, "line", (int)place_range(access->place).line);
    json_put(json, "name",
             text_json(buffer && buffer->provenance.variable ? buffer->provenance.name : access->name));
    json_put(json, "offset", amount_json(access->offset));
    if (access->type && access->type->size) {
        json_put(json, "element_type", text_json(access->type->name));
        json_put(json, "element_bytes", json_integer(access->type->size));
    }
    if (access->round) json_put(json, "round", json_integer(access->round));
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
    json_put(json, "offset", amount_json(use->offset));
    json_put(json, "bytes", amount_json(use->bytes));
    return json;
}
