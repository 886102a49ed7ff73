#include "analyzer/device/contents.h"

#include "analyzer/ir/query.h"

enum { MOST_BUFFERS = 128, MOST_CELLS = 1024 };

typedef struct {
    Arena *arena;
    const HostView *host;
    const KernelProfile *profile;
    bool with_data;
    Contents *first, *last;
    uint32_t count;
} Capture;

// Asking for the value of a size that no run has used would make it one of the launch's assumptions.
static Scalar value_if_tried(const Capture *capture, Scalar scalar) {
    if (!scalar.term) return scalar;
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    symbols_in(capture->host->symbols, scalar, symbols);
    for (guint i = 0; i < symbols->len; i++) {
        const Symbol *symbol = symbols->pdata[i];
        if (!symbol->bit && !symbol->is_fixed) return scalar;
    }
    return symbols_value(capture->host->symbols, scalar);
}

static Contents *append(Capture *capture, const Region *region, const IrType *element) {
    Contents *contents = ARENA_NEW(capture->arena, Contents);
    *contents = (Contents){.buffer = {region->id, region->space,
                                      amount_of(value_if_tried(capture, region->size)), region->provenance},
                           .element = element && element->size ? element : region->provenance.element,
                           .is_zeroed = region->is_zeroed};
    if (capture->last) capture->last->next = contents;
    if (!capture->first) capture->first = contents;
    capture->count++;
    return capture->last = contents;
}

// False if it is no memory, or there is no room for it.
static bool add_buffer(Capture *capture, const Region *region, const IrType *element) {
    for (const Contents *known = capture->first; known; known = known->next)
        if (known->buffer.id == region->id && !known->parameter) return true;
    return region->space < SPACE_CODE && capture->count < MOST_BUFFERS && append(capture, region, element);
}

static const IrType *pointee_at(const IrType *type, int64_t offset) {
    while (type && type->kind == TYPE_ARRAY) type = type->element;
    if (!type || type->kind == TYPE_POINTER) return type ? type->element : NULL;
    for (uint32_t i = 0; type->size && type->leaves && i < type->leaf_count; i++)
        if (type->leaves[i].offset == offset % type->size) return type->leaves[i].type->element;
    return NULL;
}

static void read_values(Capture *capture, Contents *contents, int64_t start, int64_t end) {
    const Region *region = memory_region(capture->host->memory, contents->buffer.id);
    const bool wants_numbers = capture->with_data || contents->parameter;
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(KnownValue));
    contents->is_zeroed &= region->cell_count <= MOST_CELLS;
    for (uint32_t i = 0; i < MIN(region->cell_count, MOST_CELLS); i++) {
        const Cell *cell = &region->cells[i];
        const Region *target = memory_region(capture->host->memory, cell->value.one.region);
        const bool is_placed = fingerprint_is_constant((uint64_t)cell->key) && !cell->value.lanes &&
                               cell->key >= start && cell->key < end;
        KnownValue known = {is_placed ? cell->key - start : 0, cell->size, cell->is_real, cell->value.one};
        bool is_known = is_placed && (target || wants_numbers);
        if (is_known) known.value = value_if_tried(capture, known.value);
        is_known =
            is_known && (target ? add_buffer(capture, target, pointee_at(contents->element, known.offset))
                                : known.value.certainty != UNKNOWN);
        if (is_known) g_array_append_val(values, known);
        contents->is_zeroed &= is_known;
    }
    KnownValue *copy = ARENA_ARRAY(capture->arena, KnownValue, values->len);
    for (guint i = 0; i < values->len; i++) copy[i] = g_array_index(values, KnownValue, i);
    contents->values = copy;
    contents->value_count = values->len;
}

static void add_argument(Capture *capture, const IrVariable *parameter, Scalar value) {
    const Region *region = memory_region(capture->host->memory, value.region);
    if (region && !parameter->object) add_buffer(capture, region, parameter->type->element);
    if (!region || !parameter->object || value.certainty != EXACT ||
        !fingerprint_is_constant((uint64_t)value.number))
        return;
    Contents *contents = append(capture, region, parameter->object);
    contents->parameter = parameter;
    read_values(capture, contents, value.number, value.number + parameter->object->size);
}

// Nothing outside a function can name its static variables.
static bool is_static_local(const KernelProfile *profile, const IrVariable *variable) {
    for (guint i = 0; i < profile->functions->len; i++) {
        const SourceRange body = ((const IrFunction *)profile->functions->pdata[i])->body_range;
        if (body.file == variable->range.file && body.line <= variable->range.line &&
            variable->range.line <= body.end_line)
            return true;
    }
    return false;
}

// One that still has its first value needs no mention.
static void add_variable(const IrNode *node, void *context) {
    Capture *capture = context;
    if (node->kind != IR_VARIABLE || !is_device_variable(node->variable)) return;
    const Region *region = g_hash_table_lookup(capture->host->memory->globals, node->variable);
    if (region && region->changed_at && node->variable->range.file &&
        !is_static_local(capture->profile, node->variable))
        add_buffer(capture, region, node->variable->type);
}

static gboolean was_set_on_device(void *variable, void *region, void *unused G_GNUC_UNUSED) {
    return is_device_variable(variable) && ((const Region *)region)->changed_at;
}

static void add_variables(Capture *capture) {
    if (!g_hash_table_find(capture->host->memory->globals, was_set_on_device, NULL)) return;
    for (guint i = 0; i < capture->profile->functions->len; i++) {
        const IrFunction *function = capture->profile->functions->pdata[i];
        if (function->body) ir_walk(function->body, add_variable, capture);
    }
}

const Contents *contents_of_launch(Arena *arena, const HostView *host, const Launch *launch,
                                   const KernelProfile *profile, bool with_data) {
    Capture capture = {.arena = arena, .host = host, .profile = profile, .with_data = with_data};
    for (uint32_t i = 0; i < MIN(launch->argument_count, launch->kernel->parameter_count); i++)
        add_argument(&capture, launch->kernel->parameters[i], launch->arguments[i]);
    add_variables(&capture);
    // Reading a buffer adds those that it points to.
    for (Contents *at = capture.first; at; at = (Contents *)at->next)
        if (!at->parameter) read_values(&capture, at, 0, INT64_MAX);
    return capture.first;
}
