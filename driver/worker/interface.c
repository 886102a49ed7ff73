#include "driver/worker/interface.h"

#include "rules/finding.h"

static json_t *symbols_json(const GArray *symbols, bool with_places) {
    json_t *all = json_object();
    for (guint i = 0; i < symbols->len; i++) {
        const LinkSymbol *symbol = &g_array_index(symbols, LinkSymbol, i);
        json_t *json = json_pack("{so}", "name", json_from_text(symbol->name));
        if (symbol->is_method) json_object_set_new(json, "method", json_true());
        if (symbol->is_kernel) json_object_set_new(json, "kernel", json_true());
        if (symbol->is_on_device) json_object_set_new(json, "device", json_true());
        if (symbol->is_exclusive) json_object_set_new(json, "exclusive", json_true());
        if (with_places && symbol->range.file)
            json_object_update_new(json, json_pack("{so sI}", "file", json_from_text(symbol->range.file),
                                                   "line", (json_int_t)symbol->range.line));
        json_object_set_new(all, symbol->link_name, json);
    }
    return all;
}

json_t *interface_json(const LinkInterface *interface, int64_t steps) {
    return json_pack("{sb sb sI so so}", "has_main", interface->has_main, "uses_cuda", interface->uses_cuda,
                     "steps", (json_int_t)steps, "defined", symbols_json(interface->defined, false), "needed",
                     symbols_json(interface->needed, true));
}
