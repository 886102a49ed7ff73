// Writes a launch into a witness, with all that it takes to make it again.
#include "analyzer/device/contents.h"
#include "rules/support/report.h"

#include <math.h>

static json_t *shape_json(const Amount shape[3]) {
    int64_t values[3];
    for (int axis = 0; axis < 3; axis++)
        values[axis] = shape[axis].certainty == UNKNOWN ? 1 : shape[axis].number;
    return triple_json(values);
}

// 1 stands in for a number that is unknown.
static json_t *number_json(Scalar value, bool is_real) {
    if (!is_real) return json_integer(value.certainty == UNKNOWN ? 1 : value.number);
    return json_real(value.certainty == EXACT && isfinite(scalar_as_real(value)) ? scalar_as_real(value) : 1);
}

// One that leads out of sight names no buffer.
static json_t *pointer_json(Scalar value) {
    if (scalar_is(value, 0)) return json_pack("{ss}", "kind", "null");
    json_t *json = json_pack("{ss sI}", "kind", "buffer", "offset",
                             (json_int_t)(value.certainty == UNKNOWN ? 0 : value.number));
    if (value.region) json_put(json, "buffer", json_integer(value.region));
    return json;
}

static bool continues(const KnownValue *before, const KnownValue *value) {
    return !before->value.region && before->is_real == value->is_real && before->size == value->size &&
           before->offset + before->size == value->offset;
}

static void append_value(json_t *list, const KnownValue *before, const KnownValue *known) {
    if (known->value.region || !before || !continues(before, known)) {
        json_t *json = known->value.region
                           ? pointer_json(known->value)
                           : json_pack("{ss s[]}", "kind", known->is_real ? "real" : "integer", "values");
        json_put(json, "at", json_integer(known->offset));
        json_put(json, "size", json_integer(known->size));
        json_array_append_new(list, json);
    }
    if (!known->value.region)
        json_array_append_new(json_object_get(json_array_get(list, json_array_size(list) - 1), "values"),
                              number_json(known->value, known->is_real));
}

static json_t *values_json(const Contents *contents) {
    json_t *list = json_array();
    for (uint32_t i = 0; contents && i < contents->value_count; i++)
        append_value(list, i ? &contents->values[i - 1] : NULL, &contents->values[i]);
    return list;
}

// What a harness may fill it with. A struct counts if its members are all alike.
static void put_element(json_t *json, const IrType *type) {
    static const char *const KINDS[] = {
        [TYPE_BOOL] = "flag", [TYPE_INTEGER] = "integer", [TYPE_REAL] = "real", [TYPE_POINTER] = "pointer"};
    while (type && type->kind == TYPE_ARRAY) type = type->element;
    const IrType *scalar =
        type && type->kind == TYPE_RECORD && type->leaf_count ? type->leaves[0].type : type;
    for (uint32_t i = 0; scalar && scalar != type && i < type->leaf_count; i++)
        if (type->leaves[i].type->kind != scalar->kind || type->leaves[i].type->size != scalar->size)
            scalar = NULL;
    if (!scalar || scalar->kind > TYPE_POINTER || !KINDS[scalar->kind]) return;
    json_put(json, "element_kind", json_string(KINDS[scalar->kind]));
    json_put(json, "element_bytes", json_integer(scalar->size));
}

static bool covers(const Contents *contents, int64_t offset) {
    for (uint32_t i = 0; contents && i < contents->value_count; i++)
        if (contents->values[i].offset == offset) return true;
    return contents && contents->is_zeroed;
}

static json_t *struct_json(const LaunchFact *launch, const IrVariable *parameter) {
    const Contents *contents = launch->contents;
    while (contents && contents->parameter != parameter) contents = contents->next;
    const IrType *type = parameter->object;
    json_t *members = values_json(contents);
    for (uint32_t i = 0; type->leaves && i < type->leaf_count; i++) {
        const IrLeaf leaf = type->leaves[i];
        const KnownValue unknown = {leaf.offset, (uint32_t)leaf.type->size, leaf.type->kind == TYPE_REAL,
                                    scalar_unknown(0, 0)};
        if (covers(contents, leaf.offset)) continue;
        if (leaf.type->kind != TYPE_POINTER) {
            append_value(members, NULL, &unknown);
            continue;
        }
        json_t *pointer = pointer_json(unknown.value);
        json_put(pointer, "at", json_integer(leaf.offset));
        put_element(pointer, leaf.type->element);
        json_array_append_new(members, pointer);
    }
    return json_pack("{ss sI so}", "kind", "struct", "bytes", (json_int_t)type->size, "contents", members);
}

// NULL if a harness couldn't make up such an argument.
static json_t *argument_json(const LaunchFact *launch, const Argument *argument) {
    const IrVariable *parameter = argument->parameter;
    const IrType *type = parameter->object ? parameter->object : parameter->type;
    if (!type->size || type->library == LIBRARY_GROUP || type->library > LIBRARY_ARRAY ||
        argument->buffer.space >= SPACE_CODE)
        return NULL;
    json_t *json =
        json_pack("{s:o*, s:o}", "name", text_json(parameter->name), "type", text_json(type->name));
    if (parameter->object) {
        json_object_update_new(json, struct_json(launch, parameter));
    } else if (type->kind == TYPE_POINTER) {
        json_object_update_new(json, pointer_json(argument->value));
        if (argument->buffer.size.certainty != UNKNOWN)
            json_put(json, "bytes", json_integer(argument->buffer.size.number));
        if (!argument->value.region) put_element(json, type->element);
    } else {
        json_put(json, "kind", json_string(type->kind == TYPE_REAL ? "real" : "integer"));
        json_put(json, "value", number_json(argument->value, type->kind == TYPE_REAL));
    }
    return json;
}

static json_t *arguments_json(const LaunchFact *launch) {
    json_t *arguments = json_array();
    for (uint32_t i = 0; i < launch->argument_count; i++) {
        if (json_array_append_new(arguments, argument_json(launch, &launch->arguments[i])) == 0) continue;
        json_decref(arguments);
        return NULL;
    }
    return arguments;
}

static json_t *buffer_json(const Contents *contents) {
    const Buffer *buffer = &contents->buffer;
    const IrVariable *variable = buffer->provenance.variable;
    json_t *json =
        json_pack("{sI ss}", "buffer", (json_int_t)buffer->id, "memory", memory_space_name(buffer->space));
    if (variable && is_device_variable(variable))
        json_put(json, "variable",
                 text_json(variable->qualified_name ? variable->qualified_name : variable->name));
    if (buffer->size.certainty != UNKNOWN) json_put(json, "bytes", json_integer(buffer->size.number));
    put_element(json, contents->element);
    if (contents->is_zeroed) json_put(json, "zeroed", json_true());
    if (contents->value_count) json_put(json, "contents", values_json(contents));
    return json;
}

static bool is_overloaded(const IrProgram *program, const IrFunction *kernel) {
    for (guint i = 0; i < program->kernels->len; i++) {
        const IrFunction *other = program->kernels->pdata[i];
        if (other != kernel && other->unit == kernel->unit && !g_strcmp0(other->full_name, kernel->full_name))
            return true;
    }
    return false;
}

json_t *launch_json(const Facts *facts, const LaunchFact *launch) {
    json_t *json = json_pack("{s:o, s:o, s:o, s:b, s:o}", "kernel", text_json(launch->kernel->full_name),
                             "grid", shape_json(launch->grid), "block", shape_json(launch->block),
                             "from_device", launch->from_device, "file",
                             text_json(launch->kernel->unit ? launch->kernel->unit : facts->program->file));
    if (launch->shared_bytes.certainty != UNKNOWN)
        json_put(json, "shared_bytes", json_integer(launch->shared_bytes.number));
    if (is_overloaded(facts->program, launch->kernel)) json_put(json, "overloaded", json_true());
    json_put(json, "arguments", launch->kernel->has_body ? arguments_json(launch) : NULL);
    json_t *buffers = json_array();
    for (const Contents *at = launch->contents; at; at = at->next)
        if (!at->parameter) json_array_append_new(buffers, buffer_json(at));
    json_put(json, "buffers", buffers);
    return json;
}

void witness_set_producer(Report *report, Finding *finding, const Buffer *block) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_HEAP) {
        if (hazard->place.node != block->provenance.allocated.node) continue;
        witness_set(finding, "launch", launch_json(report->facts, hazard->launch));
        return;
    }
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
