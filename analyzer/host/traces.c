// Follows bytes that hold no value through copies and launches, until the host gets to see them. What is
// never looked at, such as padding or the result of a kernel that is only timed, does no harm.
#include "analyzer/host/traces.h"

#include "analyzer/device/trials/sizes.h"
#include "analyzer/ir/query.h"

enum { MAX_TRACES = 16 };

Traces *traces_new(void) {
    Traces *traces = g_new(Traces, 1);
    *traces = (Traces){.stretches = stretches_new(), .all = g_array_new(false, false, sizeof(Trace))};
    return traces;
}

void traces_free(Traces *traces) {
    g_hash_table_unref(traces->stretches);
    g_array_unref(traces->all);
    g_free(traces);
}

void traces_lose_track(Path *path) {
    path->traces->lost_regions = path->memory->regions->len;
}

static Trace *trace_at(const GArray *traces, guint index) {
    return &g_array_index(traces, Trace, index);
}

// The numbers under the trace's sizes. False if one is unknown, or the path has ruled those out.
static bool evaluate_for(Path *path, const Trace *trace, Scalar start, Scalar bytes, Extent *extent) {
    const guint mark = symbols_mark(path->symbols);
    bool is_exact = inputs_fix(path->symbols, &trace->inputs);
    const Scalar values[] = {symbols_value(path->symbols, start), symbols_value(path->symbols, bytes)};
    symbols_untry_since(path->symbols, mark);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        is_exact &= values[i].certainty == EXACT && fingerprint_is_constant(values[i].fingerprint);
    if (is_exact) *extent = (Extent){values[0].number, values[0].number + values[1].number};
    return is_exact;
}

static bool is_anywhere(const Trace *trace) {
    return trace->bytes.end == ANYWHERE.end;
}

// A statement that didn't parse is left out of its function, and may be the one that writes.
static bool may_have_dropped_write(const IrProgram *program) {
    for (guint i = 0; i < program->omissions->len; i++) {
        const IrOmission *omission = &g_array_index(program->omissions, IrOmission, i);
        for (guint j = 0; omission->kind == OMISSION_UNPARSED && j < program->functions->len; j++) {
            const IrFunction *function = program->functions->pdata[j];
            const SourceRange body = function->body_range;
            if (function->was_entered && body.file == omission->range.file &&
                body.line <= omission->range.line && omission->range.line <= body.end_line)
                return true;
        }
    }
    return false;
}

static void record(Path *path, const Trace *trace, const IrNode *seen_at) {
    UnwrittenRead fact = trace->fact;
    fact.seen_at = machine_place(path->machine, seen_at);
    const guint mark = symbols_mark(path->symbols);
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    for (uint32_t i = 0; fact.writer.place.node && i < trace->inputs.count; i++)
        g_ptr_array_add(sizes, trace->inputs.symbols[i]);
    const bool is_possible = inputs_fix(path->symbols, &trace->inputs);
    fact.assumptions = conditions_among(path->analysis->facts->kernels.arena, sizes);
    symbols_untry_since(path->symbols, mark);
    const Place cause = fact.writer.place.node ? fact.writer.place : fact.buffer.provenance.allocated;
    if (is_possible && path_is_news(path, g_str_hash("unwritten"), cause) &&
        !may_have_dropped_write(path->machine->program))
        g_array_append_val(path->analysis->facts->unwritten_reads, fact);
}

static bool is_harm(const Trace *trace) {
    return trace->is_meant && trace->is_computed;
}

// Every global counts as escaped, but only code out of sight can use that.
static bool is_intact(const Path *path, const Trace *trace) {
    const Region *region = trace->region;
    const IrVariable *variable = region->provenance.variable;
    const bool is_global = variable && variable->storage != STORAGE_LOCAL && !path->ran_unseen_code;
    return (!region->escaped || is_global) && (!region->owner || region->changed_at <= trace->since);
}

// Those in the buffer, and its own gap. The caller frees the array; NULL if there is none.
static GArray *traces_in(Path *path, const Region *region) {
    const GArray *traces = path->traces->all;
    GArray *found = NULL;
    Trace gap;
    for (guint i = 0; region && i <= traces->len; i++) {
        const Trace *trace = i < traces->len ? trace_at(traces, i) : &gap;
        if (i < traces->len ? trace->region != region || !is_intact(path, trace)
                            : !stretches_find_gap(path, region, &gap))
            continue;
        if (!found) found = g_array_new(false, false, sizeof(Trace));
        g_array_append_val(found, *trace);
    }
    return found;
}

static void drop_traces(Path *path, const Region *region) {
    GArray *traces = path->traces->all;
    for (guint i = traces->len; i-- > 0;)
        if (trace_at(traces, i)->region == region) g_array_remove_index(traces, i);
}

void traces_keep(Path *path, GArray *left) {
    GArray *traces = path->traces->all;
    for (guint i = 0; left && i < left->len; i++) {
        const Trace *trace = trace_at(left, i);
        bool is_known = traces->len == MAX_TRACES;
        for (guint j = 0; j < traces->len; j++)
            is_known |= trace_at(traces, j)->region == trace->region &&
                        trace_at(traces, j)->fact.buffer.id == trace->fact.buffer.id;
        if (!is_known) g_array_append_val(traces, *trace);
    }
    if (left) g_array_unref(left);
}

// A pointer that was lost on the way, and read back as unknown, may be to any older buffer.
static void note_target(Path *path, Scalar address) {
    const Region *region = path_region(path, address);
    Traces *traces = path->traces;
    if (!region && !scalar_is(address, 0))
        traces_lose_track(path);
    else if (region && region->space == SPACE_UNKNOWN && !region->provenance.is_tensor &&
             !region->provenance.allocator)
        traces->lost_regions = MAX(traces->lost_regions, region->id);
    drop_traces(path, region);
}

void traces_write(Path *path, Scalar address) {
    note_target(path, address);
    stretches_forget(path, path_region(path, address));
}

void traces_fill(Path *path, Actor actor, const Rectangle *to) {
    note_target(path, to->start);
    if (to->start.region) stretches_add(path, actor, to);
}

// False if the copy leaves the trace behind.
static bool move_trace(Path *path, Trace *trace, const Rectangle *from, const Rectangle *to) {
    Extent source, target;
    const bool is_placed = scalar_is(from->rows, 1) &&
                           evaluate_for(path, trace, from->start, from->row_bytes, &source) &&
                           evaluate_for(path, trace, to->start, to->row_bytes, &target);
    const Region *region = path_region(path, to->start);
    if (is_placed && extents_meet(source, trace->bytes)) {
        const int64_t shift = target.start - source.start;
        trace->bytes = (Extent){MAX(source.start, trace->bytes.start) + shift,
                                MIN(source.end, trace->bytes.end) + shift};
    } else if (is_placed || !region) {
        return false;
    } else {
        const bool is_whole = from->row_bytes.fingerprint == trace->region->size.fingerprint;
        if (!is_harm(trace) && !(is_whole && region->size.fingerprint == trace->region->size.fingerprint))
            return false;
        if (!is_whole && !is_anywhere(trace) && trace->bytes.start) return false;
    }
    trace->region = region;
    return region != NULL;
}

void traces_copy(Path *path, Actor actor, const Rectangle *from, const Rectangle *to) {
    GArray *moved = traces_in(path, path_region(path, from->start));
    for (guint i = moved ? moved->len : 0; i-- > 0;) {
        Trace *trace = trace_at(moved, i);
        if (trace->is_stale || !move_trace(path, trace, from, to))
            g_array_remove_index(moved, i);
        else if (is_harm(trace) && trace->region->space < SPACE_MANAGED)
            record(path, trace, actor.place.node);
    }
    Trace gap;
    if (copy_leaves_gap(path, actor, from, to, &gap)) {
        if (!moved) moved = g_array_new(false, false, sizeof(Trace));
        g_array_append_val(moved, gap);
    }
    for (guint i = 0; moved && i < moved->len; i++) {
        Trace *trace = trace_at(moved, i);
        // The copy itself is about to change its target once.
        trace->since = path->memory->clock + 1;
        // A read of one of the host's own variables is heard of only where no value is known.
        if (trace->region->owner)
            region_forget(path_region(path, to->start), trace->bytes.start,
                          trace->bytes.end - trace->bytes.start);
    }
    traces_fill(path, actor, to);
    traces_keep(path, moved);
}

static bool is_read(Path *path, const Trace *trace, Scalar address, Scalar bytes) {
    Extent read;
    if (!evaluate_for(path, trace, address, bytes, &read))
        return trace->is_meant && is_anywhere(trace) && !path->machine->doubt.guessed;
    // A loop that checks results goes on only on the guess that they are right.
    return extents_meet(read, trace->bytes) &&
           (is_harm(trace) || machine_loop(path->machine) || !path->machine->doubt.guessed);
}

void traces_read(Path *path, const IrNode *node, Scalar address, Scalar bytes) {
    const Region *region = path_region(path, address);
    const GArray *traces = path->traces->all;
    if (!region || space_is_device(region->space) || (!traces->len && region->space != SPACE_MANAGED)) return;
    for (guint i = 0; i < traces->len; i++)
        if (trace_at(traces, i)->region == region) trace_at(traces, i)->read_at = ++path->memory->clock;
    g_autoptr(GArray) found = traces_in(path, region);
    for (guint i = 0; found && i < found->len; i++)
        if (is_read(path, trace_at(found, i), address, bytes)) record(path, trace_at(found, i), node);
}

void traces_note_unknown(Path *path, const IrNode *load, const Region *variable) {
    const GArray *traces = path->traces->all;
    bool is_traced = false;
    for (guint i = 0; i < traces->len; i++) is_traced |= trace_at(traces, i)->region == variable;
    if (!is_traced || !load || load->kind != IR_LOAD) return;
    const IrNode *address = load->children[0];
    if (!(address->traits & (TRAIT_WRITES | TRAIT_CALLS)) && !address->assigns)
        traces_read(path, load, evaluate(path->machine, address).one, scalar_exact(load->type->size));
}

static void find_guarded_write(const IrNode *node, void *is_found) {
    for (uint32_t side = 1; node->kind == IR_IF && side < node->count; side++)
        *(bool *)is_found |= node->children[side]->traits & TRAIT_WRITES &&
                             !ir_always_leaves(node->children[side], TRAIT_TRAPS);
}

void traces_skip_rounds(Path *path, const Skip *skip) {
    const GArray *traces = path->traces->all;
    // A loop whose end is unknown is taken to read on to where a slip begins to show.
    for (guint i = 0; skip->last == INT64_MAX && i < traces->len; i++) {
        const Trace *trace = trace_at(traces, i);
        if (trace->is_meant && trace->read_at > skip->since && is_intact(path, trace))
            record(path, trace, skip->loop);
    }
    if (node_reaches_cuda(path->analysis, skip->loop)) traces_lose_track(path);
    // The rounds that were run need not have made every write that the others make.
    bool may_write_more = false;
    ir_walk(skip->loop, find_guarded_write, &may_write_more);
    if (may_write_more) path->traces->lost_managed = path->memory->regions->len;
}

// Where the bytes can't be padding, any fair sizes show them. Otherwise only the buffer's own are given.
static bool fix_sizes(Path *path, const Launch *launch, Trace *trace) {
    const HostView view = path_view(path);
    g_autoptr(GPtrArray) sizes = launch_sizes(&view, launch);
    symbols_in_shape(path->symbols, launch->block, sizes);
    Inputs *inputs = &trace->inputs;
    if (!inputs_fix(path->symbols, inputs)) return false;
    for (guint i = 0; i < sizes->len && inputs->count < MAX_INPUTS; i++) {
        Symbol *size = sizes->pdata[i];
        if (size->is_fixed || size->is_lost || !size->is_size ||
            !(trace->is_meant || symbol_describes_gpu(size)))
            continue;
        inputs->symbols[inputs->count] = size;
        inputs->values[inputs->count++] = size->value;
    }
    return inputs_fix(path->symbols, inputs);
}

static void follow_spread(Path *path, const Launch *launch, const Spread *spread, Trace trace, GArray *left) {
    if (!trace.fact.read.place.node) {
        trace.fact.launch = spread->launch;
        trace.fact.read = spread->read;
        trace.fact.accumulates = spread->accumulates;
    }
    // A tensor that stands in for an optional one is often left empty, and read into nothing.
    if (trace.fact.buffer.provenance.is_tensor && !trace.fact.accumulates) return;
    if (spread->is_printed) record(path, &trace, launch->place.node);
    for (uint32_t i = 0; i < spread->landing_count; i++) {
        const Landing *landing = &spread->landings[i];
        if (landing->region >= path->memory->regions->len) continue;
        Trace landed = trace;
        landed.region = memory_region(path->memory, landing->region);
        landed.bytes = landing->bytes;
        landed.is_computed |= landing->is_computed;
        if (!trace.is_meant && is_anywhere(&landed)) continue;
        g_array_append_val(left, landed);
        const bool is_callers =
            landed.region->escaped && !landed.region->provenance.allocator && !path->is_main;
        if (is_callers && is_harm(&landed)) record(path, &landed, launch->place.node);
    }
}

static void follow_buffer(Path *path, const Launch *launch, const Region *buffer, GArray *left) {
    const HostView view = path_view(path);
    choose_sizes(&view, launch);
    g_autoptr(GArray) traces = traces_in(path, buffer);
    for (guint i = 0; traces && i < traces->len; i++) {
        Trace trace = *trace_at(traces, i);
        choose_sizes(&view, launch);
        const Probe probe = device_probe(path->analysis->device, &view, launch);
        // A slip leaves most of the buffer out, so an index from data is taken to get there.
        const Extent bytes = {trace.bytes.start,
                              trace.fact.slip && !trace.fact.launch ? ANYWHERE.end : trace.bytes.end};
        const Spread *spread = fix_sizes(path, launch, &trace) ? find_spread(&probe, buffer, bytes) : NULL;
        symbols_untry(path->symbols);
        if (spread) follow_spread(path, launch, spread, trace, left);
    }
    symbols_untry(path->symbols);
}

static bool may_hold_trace(const Path *path, const Region *buffer) {
    const GArray *traces = path->traces->all;
    for (guint i = 0; i < traces->len; i++)
        if (trace_at(traces, i)->region == buffer) return true;
    return stretches_are_known(path, buffer);
}

GArray *traces_launch(Path *path, const Launch *launch, const Effects *effects) {
    GArray *left = g_array_new(false, false, sizeof(Trace));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; !effects->heap->len && i < effects->footprints->len; i++) {
        const Footprint *footprint = &g_array_index(effects->footprints, Footprint, i);
        Region *buffer = footprint->region < path->memory->regions->len
                             ? memory_region(path->memory, footprint->region)
                             : NULL;
        if (buffer && footprint->is_touched && footprint->access.kind != ACCESS_WRITE &&
            may_hold_trace(path, buffer) && g_hash_table_add(seen, buffer))
            follow_buffer(path, launch, buffer, left);
    }
    return left;
}

// What a routine makes of an input isn't followed, so only a slip counts there.
GArray *traces_routine(Path *path, Actor actor, Scalar start, Scalar bytes, bool updates) {
    GArray *left = scalar_is(bytes, 0) ? NULL : traces_in(path, path_region(path, start));
    for (guint i = left ? left->len : 0; i-- > 0;) {
        Trace *trace = trace_at(left, i);
        Extent read;
        const bool is_read = trace->is_meant && !trace->fact.buffer.provenance.is_tensor &&
                             (is_anywhere(trace) || (evaluate_for(path, trace, start, bytes, &read) &&
                                                     extents_meet(read, trace->bytes)));
        if (is_read && !trace->fact.read.place.node) {
            trace->fact.read.place = actor.place;
            trace->fact.accumulates = updates;
        }
        trace->is_computed = true;
        if (is_read && trace->fact.slip) record(path, trace, NULL);
        if (!is_read || !updates) g_array_remove_index(left, i);
    }
    return left;
}

// What is returned, or is given to code out of sight, is there to be looked at.
void traces_finish(Path *path, Scalar result) {
    const GArray *traces = path->traces->all;
    for (guint i = 0; !path->machine->ending && i < traces->len; i++) {
        const Trace *trace = trace_at(traces, i);
        const Region *region = trace->region;
        const IrVariable *variable = region->provenance.variable;
        const bool is_given = region->escaped && (!variable || variable->storage == STORAGE_LOCAL) &&
                              !(region->usage && region->usage->has_ended);
        const bool is_result = region->id == result.region || (is_given && region->provenance.is_tensor);
        if (is_result ? is_harm(trace) : is_given && trace->fact.slip && space_is_host(region->space))
            record(path, trace, NULL);
    }
}
