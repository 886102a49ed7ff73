// Hears what writes and reads each buffer. Follows one whose first launch left a hole in it, until the hole
// is filled or looked at; what no launch has written is for traces.c.
#include "analyzer/host/graphs.h"
#include "analyzer/host/traces.h"

#include "analyzer/device/trials/shortfalls.h"

// How near the host's reads have come to the hole.
typedef enum { READ_NEVER, READ_ELSEWHERE, READ_PERHAPS, READ_SURELY } Reading;

typedef struct {
    Shortfall shortfall;
    const Region *buffer;
    uint64_t launch;   // A hash of the launch that wrote it.
    bool is_unwritten; // Nothing may have filled the hole since.
    // Where the hole is to be seen: in the buffer itself, or in the first copy that was made of it.
    const Region *seen_in;
    int64_t offset;
    bool is_copied, is_watched;
    uint64_t copied_at, read_at;
    Reading reading;
} Output;

// NOLINTBEGIN(bugprone-macro-parentheses): `output` is the name that is declared.
#define FOR_EACH_OUTPUT(path, output)                                                                        \
    for (Output *output = (Output *)(void *)(path)->outputs->data;                                           \
         output && output < (Output *)(void *)(path)->outputs->data + (path)->outputs->len; output++)
// NOLINTEND(bugprone-macro-parentheses)

GArray *outputs_new(void) {
    return g_array_new(false, false, sizeof(Output));
}

// The numbers under the sizes that leave the hole. False if one is unknown, or the path has ruled those out.
static bool evaluate_for(Path *path, const Output *output, const Scalar *scalars, int64_t *numbers,
                         size_t count) {
    const guint mark = symbols_mark(path->symbols);
    bool is_exact = inputs_fix(path->symbols, &output->shortfall.inputs);
    for (size_t i = 0; is_exact && i < count; i++) {
        const Scalar value = symbols_value(path->symbols, scalars[i]);
        is_exact = value.certainty == EXACT && fingerprint_is_constant(value.fingerprint);
        numbers[i] = value.number;
    }
    symbols_untry_since(path->symbols, mark);
    return is_exact;
}

static bool is_open(const Output *output, const Region *buffer) {
    return buffer && output->buffer == buffer && output->is_unwritten && !buffer->escaped &&
           !output->is_copied && output->reading != READ_SURELY;
}

static void note_reader(Output *output, Reading reading, const IrNode *node, const char *name) {
    if (reading <= output->reading) return;
    output->reading = reading;
    if (output->is_copied) return;
    output->shortfall.hazard.use = node;
    output->shortfall.hazard.shortfall.reader = name;
}

static void note_write(Path *path, Scalar address) {
    Region *region = path_region(path, address);
    if (!region) return;
    path_usage(path, region)->may_be_written = true;
    FOR_EACH_OUTPUT(path, output) {
        if (output->buffer == region) output->is_unwritten = false;
        if (output->seen_in != region || !output->is_watched) continue;
        output->is_watched = false;
        // A write from the start uses the memory anew. Any other may be the host doing the rest.
        if (output->reading < READ_SURELY && (address.certainty != EXACT || address.number))
            output->reading = READ_ELSEWHERE;
    }
}

void output_write(Path *path, Scalar address) {
    if (path->graphs->recording) capture_step(path, (Step){STEP_WRITE, .to.start = address});
    traces_write(path, address);
    note_write(path, address);
}

void output_fill(Path *path, Actor actor, const Rectangle *to) {
    if (capture_step(path, (Step){STEP_FILL, .use.actor = actor, .to = *to})) return;
    traces_fill(path, actor, to);
    note_write(path, to->start);
}

void output_read(Path *path, const IrNode *node, Scalar address, Scalar bytes) {
    traces_read(path, node, address, bytes);
    FOR_EACH_OUTPUT(path, output) {
        if (!output->is_watched || output->seen_in->id != address.region ||
            !(output->is_copied || is_open(output, output->buffer)))
            continue;
        int64_t range[2];
        Reading reading = READ_PERHAPS;
        if (evaluate_for(path, output, (Scalar[]){address, bytes}, range, G_N_ELEMENTS(range)))
            reading = range[0] + range[1] > output->offset ? READ_SURELY : READ_ELSEWHERE;
        note_reader(output, reading, node, "host");
        output->read_at = ++path->memory->clock;
    }
}

void output_skip_rounds(Path *path, const Skip *skip) {
    traces_skip_rounds(path, skip);
    FOR_EACH_OUTPUT(path, output)
    if (skip->last == INT64_MAX && output->is_watched && output->read_at > skip->since)
        output->reading = MAX(output->reading, READ_PERHAPS);
}

// Whoever is given a table of pointers may write through them.
static void write_through(Path *path, const Region *table) {
    for (uint32_t i = 0; i < table->cell_count; i++)
        if (table->cells[i].value.one.region)
            output_write(path, scalar_pointer(table->cells[i].value.one.region));
}

void output_copy(Path *path, Actor actor, const Rectangle *from, const Rectangle *to) {
    const Region *source = path_region(path, from->start);
    if (source) write_through(path, source);
    if (capture_step(path, (Step){STEP_COPY, .use.actor = actor, .from = *from, .to = *to})) return;
    if (path->graphs->may_be_recording)
        traces_write(path, to->start);
    else
        traces_copy(path, actor, from, to);
    note_write(path, to->start);
    FOR_EACH_OUTPUT(path, output) {
        enum { FROM, FROM_PITCH, TO_PITCH, ROW_BYTES, ROWS, COUNT };
        const Scalar scalars[COUNT] = {from->start, from->pitch, to->pitch, from->row_bytes, from->rows};
        int64_t numbers[COUNT];
        if (!is_open(output, source) || !evaluate_for(path, output, scalars, numbers, COUNT)) continue;
        const int64_t distance = output->offset - numbers[FROM];
        const int64_t row = distance / MAX(numbers[FROM_PITCH], 1);
        const int64_t column = distance - row * numbers[FROM_PITCH];
        if (distance < 0 || row >= numbers[ROWS] || column >= numbers[ROW_BYTES]) continue;
        output->reading = READ_NEVER;
        output->shortfall.hazard.use = actor.place.node;
        output->shortfall.hazard.shortfall.reader = actor.call;
        output->is_copied = true;
        output->copied_at = ++path->memory->clock;
        output->seen_in = path_region(path, to->start);
        output->is_watched = output->seen_in && evaluate_for(path, output, &to->start, &output->offset, 1);
        output->offset += MIN(saturating_product(row, numbers[TO_PITCH]), INT64_MAX / 2) + column;
    }
}

static uint64_t hash_launch(const Launch *launch) {
    uint64_t hash = (uintptr_t)launch->kernel;
    for (int axis = 0; axis < 3; axis++)
        hash = hash_mix(hash_mix(hash, launch->grid[axis].fingerprint), launch->block[axis].fingerprint);
    for (uint32_t i = 0; i < launch->argument_count; i++)
        hash = hash_mix(hash_mix(hash, launch->arguments[i].fingerprint), launch->arguments[i].region);
    return hash;
}

static void note_kernel_read(Path *path, const Launch *launch, const Region *buffer) {
    FOR_EACH_OUTPUT(path, output) {
        if (!is_open(output, buffer)) continue;
        const HostView view = path_view(path);
        const Probe probe = device_probe(path->analysis->device, &view, launch);
        if (inputs_fix(path->symbols, &output->shortfall.inputs) &&
            launch_reads_byte(&probe, buffer, output->offset))
            note_reader(output, READ_SURELY, launch->place.node, "kernel");
        symbols_untry(path->symbols);
    }
}

static bool is_fresh(const Region *region) {
    const Provenance *provenance = &region->provenance;
    return provenance->allocator &&
           (provenance->family == FAMILY_DEVICE || provenance->family == FAMILY_PINNED ||
            provenance->is_tensor) &&
           region->space != SPACE_UNKNOWN && region->space != SPACE_DEVICE_HEAP && !region->escaped &&
           !provenance->released.node && !(region->usage && region->usage->may_be_written);
}

static void note_first_write(Path *path, const Launch *launch, const Footprint *footprint, Region *buffer) {
    const Frame *entry = path->machine->frame;
    while (entry->caller) entry = entry->caller;
    // The callers of a static function are in this file, and no path has led from them to here.
    const bool is_judged =
        (!entry->function->is_internal || path->is_exported) && !path->machine->doubt.guessed;
    const HostView view = path_view(path);
    const Probe probe = device_probe(path->analysis->device, &view, launch);
    Output output = {.buffer = buffer,
                     .launch = hash_launch(launch),
                     .is_unwritten = true,
                     .seen_in = buffer,
                     .is_watched = true};
    const bool falls_short =
        is_judged && find_shortfall(&probe, footprint, buffer,
                                    path->is_main ? SIZES_FROM_USER : SIZES_FROM_CALLER, &output.shortfall);
    symbols_untry(path->symbols);
    path_usage(path, buffer)->may_be_written = true;
    output.offset = output.shortfall.hazard.first.offset.number;
    if (falls_short) g_array_append_val(path->outputs, output);
}

static void note_argument(Path *path, const Launch *launch, const Effects *effects, Region *buffer,
                          bool is_const) {
    Footprint whole = {0};
    for (guint i = 0; i < effects->footprints->len; i++) {
        const Footprint *footprint = &g_array_index(effects->footprints, Footprint, i);
        if (footprint->region != buffer->id) continue;
        if (!whole.is_touched) whole.access = footprint->access;
        whole.is_touched |= footprint->is_touched;
        whole.may_change |= footprint->may_change;
        extent_cover(&whole.extent, footprint->extent);
    }
    const bool only_reads = !whole.may_change && (is_const || whole.is_touched);
    if (only_reads || (whole.is_touched && whole.access.kind == ACCESS_READ))
        note_kernel_read(path, launch, buffer);
    if (!only_reads || (!is_const && !effects->is_complete)) traces_write(path, scalar_pointer(buffer->id));
    if (only_reads) return;
    FOR_EACH_OUTPUT(path, output)
    if (output->buffer == buffer && output->launch == hash_launch(launch)) return;
    if (is_fresh(buffer) && whole.is_touched && !effects->heap->len)
        note_first_write(path, launch, &whole, buffer);
    else
        output_write(path, (Scalar){.region = buffer->id, .certainty = UNKNOWN});
}

// `seen` has the buffers that the launch has been weighed for, as one that may write them.
static void note_pointer(Path *path, const Launch *launch, const Effects *effects, Scalar pointer,
                         const IrType *type, GHashTable *seen) {
    Region *region = path_region(path, pointer);
    const bool is_const = type->kind == TYPE_POINTER && type->element->is_const;
    if (!region && type->kind == TYPE_POINTER && type != &IR_ADDRESS && !is_const)
        traces_write(path, pointer);
    if (!region || (!is_const && !g_hash_table_add(seen, region))) return;
    // A kernel that is given a graph may launch it.
    if (region->space == SPACE_UNKNOWN && region->usage && region->usage->graph) graphs_lose_track(path);
    write_through(path, region);
    note_argument(path, launch, effects, region, is_const);
}

void output_launch(Path *path, const Launch *launch, const Effects *effects) {
    GArray *traces = path->graphs->may_be_recording ? NULL : traces_launch(path, launch, effects);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const IrVariable *parameter = launch->kernel->parameters[i];
        const Region *object = parameter->object ? path_region(path, launch->arguments[i]) : NULL;
        if (!object) note_pointer(path, launch, effects, launch->arguments[i], parameter->type, seen);
        for (uint32_t j = 0; object && j < object->cell_count; j++)
            note_pointer(path, launch, effects, object->cells[j].value.one, &IR_ADDRESS, seen);
    }
    for (guint i = 0; i < effects->footprints->len; i++) {
        const Footprint *footprint = &g_array_index(effects->footprints, Footprint, i);
        if (footprint->may_change && !footprint->argument && footprint->region < path->memory->regions->len &&
            !g_hash_table_contains(seen, memory_region(path->memory, footprint->region)))
            output_write(path, scalar_pointer(footprint->region));
    }
    traces_keep(path, traces);
}

static bool is_looked_at(const Output *output, bool has_ended_early) {
    if (output->reading == READ_SURELY) return true;
    if (!output->shortfall.is_meant || output->reading == READ_ELSEWHERE) return false;
    // The host's own variables are written with no word to the path.
    const Region *copy = output->seen_in;
    if (output->is_copied && copy && copy->provenance.variable && copy->changed_at > output->copied_at)
        return false;
    return output->reading == READ_PERHAPS || (output->is_copied && !has_ended_early);
}

void outputs_finish(Path *path, Scalar result) {
    traces_finish(path, result);
    KernelFacts *facts = &path->analysis->facts->kernels;
    const ReachFlag ending = path->machine->ending;
    FOR_EACH_OUTPUT(path, output) {
        if (!ending && is_open(output, path_region(path, result)))
            note_reader(output, READ_PERHAPS, NULL, "return");
        const Hazard *hazard = &output->shortfall.hazard;
        if (is_looked_at(output, ending != 0) && evaluate_for(path, output, NULL, NULL, 0) &&
            path_is_news(path, HAZARD_SHORTFALL, hazard->launch->place))
            g_ptr_array_add(facts->hazards, arena_copy(facts->arena, hazard, sizeof *hazard));
    }
}

void graphs_lose_track(Path *path) {
    GHashTableIter regions;
    g_hash_table_iter_init(&regions, path->graphs->mentioned);
    for (const Region *region = NULL; g_hash_table_iter_next(&regions, (void **)&region, NULL);)
        output_write(path, (Scalar){.region = region->id, .certainty = UNKNOWN});
}
