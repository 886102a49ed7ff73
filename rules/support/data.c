#include "rules/support/data.h"

static const char *parameter_of(const Hazard *hazard, const Buffer *buffer) {
    const LaunchFact *launch = hazard->launch;
    for (uint32_t i = 0; i < launch->argument_count; i++)
        if (launch->arguments[i].buffer.id == buffer->id) return launch->arguments[i].parameter->name;
    return NULL;
}

static const char *name_of(const Hazard *hazard, const DataFill *fill) {
    const char *name = parameter_of(hazard, &fill->buffer);
    if (!name) name = fill->name ? fill->name : fill->buffer.provenance.name;
    return name ? name : "the data";
}

Buffer buffer_as_kernel_names_it(const Hazard *hazard) {
    Buffer buffer = hazard->buffer;
    const char *name = hazard->data.count ? parameter_of(hazard, &buffer) : NULL;
    if (name) buffer.provenance.name = name;
    return buffer;
}

static const char *say_values(Report *report, const Hazard *hazard, const DataFill *fill) {
    const char *name = name_of(hazard, fill);
    if (fill->buffer.id == hazard->buffer.id) return say(report, "'%s' starts at %.10g", name, fill->first);
    if (fill->step == 0) return say(report, "'%s' is all %.10g", name, fill->first);
    return say(report, "'%s' is {%.10g, %.10g, ...}", name, fill->first, fill->first + fill->step);
}

const char *say_data(Report *report, const Hazard *hazard) {
    if (!hazard->data.count) return "";
    const DataFill *end = hazard->data.at + hazard->data.count;
    const int64_t *picks = hazard->picked_at;
    for (const DataFill *fill = hazard->data.at; fill < end; fill++)
        if (fill->bit == hazard->index_bit && fill->step == 0 && picks[0] != picks[1])
            return say(report, ", when %s[%" PRId64 "] and %s[%" PRId64 "] are equal", name_of(hazard, fill),
                       picks[0], name_of(hazard, fill), picks[1]);
    const char *text = "";
    for (const DataFill *fill = hazard->data.at; fill < end; fill++)
        if (fill->bit & hazard->sizes)
            text = say(report, "%s%s %s", text, *text ? " and" : ", when", say_values(report, hazard, fill));
    return text;
}

static json_t *number_json(const DataFill *fill, double number) {
    return fill->type->kind == TYPE_REAL ? json_real(number) : json_integer((json_int_t)number);
}

json_t *data_json(const Hazard *hazard) {
    json_t *all = json_array();
    for (const DataFill *fill = hazard->data.at; fill < hazard->data.at + hazard->data.count; fill++) {
        const char *parameter = parameter_of(hazard, &fill->buffer);
        json_array_append_new(
            all,
            json_pack("{s:I, s:o, s:o*, s:o, s:o, s:o, s:I}", "id", (json_int_t)fill->buffer.id, "buffer",
                      text_json(name_of(hazard, fill)), "parameter", parameter ? text_json(parameter) : NULL,
                      "type", text_json(fill->type->name), "first", number_json(fill, fill->first), "step",
                      number_json(fill, fill->step), "count", (json_int_t)fill->count));
    }
    return all;
}
