// Which device a thread has selected, and whether two are the same.
#include "analyzer/eval/inputs.h"
#include "analyzer/host/devices.h"

static bool is_count(const Path *path, const Symbol *symbol) {
    return path->devices->count.term && symbol == symbols_leaf(path->symbols, path->devices->count);
}

bool symbol_is_picked_by_user(const Path *path, const Symbol *symbol) {
    return symbol->source == SOURCE_TYPED_IN || symbol->source == SOURCE_GPU || is_count(path, symbol);
}

static bool singles_out_first_thread(const Path *path) {
    for (const Frame *frame = path->machine->frame; frame; frame = frame->caller) {
        g_autofree char *text = ir_text(path->machine->program, frame->function->body_range);
        if (text && (strstr(text, "omp master") || strstr(text, "omp masked"))) return true;
    }
    return false;
}

// An OpenMP region is run once, as one of the threads that it starts. What that one chooses holds for it
// alone.
Selection path_selection(Path *path, const IrNode *node) {
    const Devices *devices = path->devices;
    const Selection selected = devices->selected;
    if (!devices->uses_others) return selected;
    const IrNode *region = parallel_region_at(path, node);
    if (region == selected.parallel) return selected;
    if (selected.parallel || devices->is_worker_unknown || !path->is_main || singles_out_first_thread(path))
        return (Selection){.device =
                               scalar_unknown(hash_mix(selected.device.fingerprint, (uintptr_t)region), 0)};
    return (Selection){.device = scalar_exact(0), .thread = region};
}

bool devices_are_same(Path *path, Scalar a, Scalar b) {
    return symbols_settle(path->symbols, a).fingerprint == symbols_settle(path->symbols, b).fingerprint;
}

static bool is_device_number(Scalar value) {
    return value.certainty != UNKNOWN && value.number >= 0 && value.number < MOST_DEVICES;
}

// A caller may keep a parameter in step with any device, but for the one that a new thread starts on.
static bool are_fair(const Path *path, const GPtrArray *symbols) {
    const Selection *selected = &path->devices->selected;
    for (guint i = 0; i < symbols->len; i++) {
        const Symbol *symbol = symbols->pdata[i];
        if (!symbol->is_fixed && !symbol_is_picked_by_user(path, symbol) &&
            !(selected->thread && !selected->call && symbols->len == 1 && symbol_is_free(symbol)))
            return false;
    }
    return true;
}

bool devices_differ(Path *path, Scalar a, Scalar b, int numbers[2]) {
    if (devices_are_same(path, a, b) || (a.marks | b.marks) & (MARK_GUESS | MARK_DATA | MARK_OPAQUE))
        return false;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(path->symbols, a, found);
    symbols_in(path->symbols, b, found);
    if (!are_fair(path, found)) return false;
    bool differ = false;
    for (guint attempt = 1; attempt <= 2 && !differ; attempt++) {
        const guint mark = symbols_mark(path->symbols);
        for (guint i = 0; i < found->len; i++)
            if (!is_count(path, found->pdata[i]))
                symbols_try(path->symbols, found->pdata[i], (attempt + i) % 2);
        const Scalar values[] = {symbols_value(path->symbols, a), symbols_value(path->symbols, b)};
        symbols_untry_since(path->symbols, mark);
        differ = is_device_number(values[0]) && is_device_number(values[1]) &&
                 values[0].number != values[1].number;
        for (int i = 0; differ && numbers && i < 2; i++) numbers[i] = (int)values[i].number;
    }
    return differ;
}
