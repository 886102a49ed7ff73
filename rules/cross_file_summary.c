// Writes a file's summary: the kernels that other files may launch, and its launches of theirs.
#include "rules/cross_file.h"
#include "rules/support/report.h"

static json_t *range_json(SourceRange range) {
    return json_pack("[o, i, i, i, i]", text_json(range.file), (int)range.line, (int)range.column,
                     (int)range.end_line, (int)range.end_column);
}

static json_t *site_json(const Access *access) {
    return access->place.node ? json_pack("{s:o, s:o}", "range", range_json(place_range(access->place)),
                                          "access", access_json(access, NULL))
                              : json_null();
}

static json_t *export_json(const Export *export) {
    const LaunchFact *launch = export->launch;
    json_t *parameters = json_array();
    for (uint32_t i = 0; i < launch->argument_count; i++)
        json_array_append_new(parameters, site_json(&export->accesses[i]));
    return json_pack("{s:o, s:I, s:I, s:o, s:I, s:o}", "range", range_json(launch->kernel->range),
                     "static_bytes", (json_int_t)launch->static_shared_bytes, "max_threads",
                     (json_int_t)launch->kernel->max_threads, "dynamic", site_json(&export->dynamic_shared),
                     "dynamic_bytes", (json_int_t)export->dynamic_shared_bytes, "parameters", parameters);
}

// The size of each argument that is pageable memory, or 0 if that is unknown; null for the others.
static json_t *pageable_json(const LaunchFact *launch) {
    json_t *sizes = json_array();
    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const Buffer *buffer = &launch->arguments[i].buffer;
        const bool is_pageable = buffer->space == SPACE_PAGEABLE && !buffer->provenance.is_lent &&
                                 !launch->arguments[i].parameter->object;
        json_array_append_new(
            sizes, is_pageable ? json_integer(buffer->size.certainty == UNKNOWN ? 0 : buffer->size.number)
                               : json_null());
    }
    return sizes;
}

static json_t *import_json(const Facts *facts, const Allowance *allowance) {
    const LaunchFact *launch = allowance->launch;
    return json_pack(
        "{s:o, s:o, s:o, s:I, s:I, s:b, s:o}", "kernel", text_json(launch->kernel->link_name), "range",
        range_json(launch->place.node->range), "launch", launch_json(facts, launch), "threads",
        (json_int_t)(amounts_are_exact(launch->block) ? amounts_product(launch->block) : 0), "dynamic_bytes",
        (json_int_t)(launch->shared_bytes.certainty == EXACT ? launch->shared_bytes.number : -1),
        "may_opt_in", allowance->has_opt_in || allowance->may_opt_in, "pageable", pageable_json(launch));
}

json_t *cross_file_summary(const Facts *facts) {
    json_t *kernels = json_object();
    json_t *launches = json_array();
    FOR_EACH_FACT(Export, export, facts->exports)
    json_object_set_new(kernels, export->launch->kernel->link_name, export_json(export));
    FOR_EACH_FACT(Allowance, allowance, facts->allowances)
    if (!allowance->launch->kernel->has_body) json_array_append_new(launches, import_json(facts, allowance));
    return json_pack("{s:o, s:o}", "kernels", kernels, "launches", launches);
}
