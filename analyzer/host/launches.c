// A launch from the host: has the kernel run, and brings what it did into the path.
#include "analyzer/host/devices.h"
#include "analyzer/host/graphs.h"

#include "analyzer/eval/variables.h"
#include "analyzer/ir/measures.h"

// What a launch costs the host's budget, so that a long loop of them is skipped through.
enum { LAUNCH_STEPS = 1200, NODE_STEPS = 300 };

// The host's tallies for each device's heap, which go on growing through the rounds that a loop skips.
enum { TALLY_HEAP_BYTES, TALLY_HEAP_LAUNCHES, TALLY_COUNT };

typedef struct {
    Path *path;
    const Launch *launch;
    const Effects *effects;
    Stream *stream;
    Actor actor;
} Issue;

static Route route_of(const Issue *issue, const Region *block) {
    for (uint32_t i = 0; i < issue->launch->argument_count; i++)
        if (issue->launch->arguments[i].region == block->id) return ROUTE_ARGUMENT;
    return block->usage->in_device_variable ? ROUTE_DEVICE_VARIABLE : ROUTE_MEMORY;
}

static void check_handover(const Issue *issue, const Region *block, const BufferUse *use) {
    Path *path = issue->path;
    const Stream *origin = block->usage ? block->usage->stream : NULL;
    const Stream *stream = issue->stream;
    if (!origin || origin == stream || origin->kind == STREAM_UNKNOWN || stream->kind == STREAM_UNKNOWN ||
        block->usage->graph || stream->capture)
        return;
    Handover handover = {block->usage->producer, *use, ORDER_EVENT, route_of(issue, block),
                         issue->actor.graph.launch};
    if (stream->clock.done[origin->index] < block->usage->time)
        handover.ordering = ORDER_NONE;
    else if (path->clock.done[origin->index] >= block->usage->time)
        handover.ordering = ORDER_HOST_WAIT;
    else if (!path->has_events)
        handover.ordering = ORDER_LEGACY_STREAM;
    // A graph's branches are no streams of the user's.
    if (handover.ordering != ORDER_NONE && (origin->is_branch || stream->is_branch)) return;
    if (path_is_news(path, hash_mix(SPACE_DEVICE_HEAP, handover.ordering), use->actor.place))
        g_array_append_val(path->analysis->facts->handovers, handover);
}

static void note_release(const Issue *issue, const Region *region, Place place) {
    const bool is_delete = place.node->kind == IR_DELETE;
    const CallModel *model = place.node->kind == IR_CALL ? place.node->function->model : NULL;
    const Actor actor = {.kind = ACTOR_RELEASE,
                         .place = place,
                         .call = model ? model->name : (is_delete ? "delete" : "free"),
                         .launch = issue->actor.launch};
    BufferUse use = path_describe_use(issue->path, actor, scalar_pointer(region->id), scalar_exact(0), true);
    use.family = is_delete ? FAMILY_NEW : FAMILY_MALLOC;
    path_record_use(issue->path, &use);
}

static void note_use(const Issue *issue, uint32_t id, const Footprint *footprint) {
    Path *path = issue->path;
    const Region *region = memory_region(path->memory, id);
    BufferUse use = path_describe_use(path, issue->actor, scalar_pointer(id), scalar_exact(0),
                                      footprint && footprint->may_change);
    use.buffer.provenance.is_lent |= path->asked_about_pageable_access;
    if (footprint && footprint->is_touched) {
        use.is_dereferenced = true;
        use.access = footprint->access;
        use.type = footprint->access.type;
    }
    // A graph's kernel runs on the device that it was given to the graph on.
    if (!issue->actor.graph.launch) ownership_check_kernel(path, &use);
    if (region->space == SPACE_DEVICE_HEAP) check_handover(issue, region, &use);
    if (footprint && footprint->released.node && region->provenance.family >= FAMILY_DEVICE)
        note_release(issue, region, footprint->released);
    // A kernel may name a __device__ variable; it is the host that can't take its address.
    if (!region->provenance.variable || !space_is_device(region->space) || !footprint)
        path_record_use(path, &use);
    for (uint32_t i = 0; footprint && !issue->stream->capture && i < footprint->span_count; i++)
        stream_touch(path, issue->stream, &use, footprint->spans[i]);
}

static bool holds_number(const Cell *cell, G_GNUC_UNUSED const void *context) {
    return !cell->value.one.region;
}

// Only two blocks were run, so the others may have changed anything that the kernel can write.
static void forget_results(const Issue *issue) {
    Path *path = issue->path;
    const IrFunction *kernel = issue->launch->kernel;
    for (uint32_t i = 0; i < MIN(issue->launch->argument_count, kernel->parameter_count); i++) {
        Region *region = path_region(path, issue->launch->arguments[i]);
        if (!region || kernel->parameters[i]->type->kind != TYPE_POINTER) continue;
        for (uint32_t j = 0; j < region->cell_count; j++) {
            Region *inner = path_region(path, region->cells[j].value.one);
            if (inner && inner != region && !inner->owner) region_forget_if(inner, holds_number, NULL);
        }
        if (!kernel->parameters[i]->object && !kernel->parameters[i]->type->element->is_const)
            region_forget_if(region, holds_number, NULL);
        if (!issue->effects->is_complete) region->contents = CONTENTS_UNSEEN;
    }
    GHashTableIter globals;
    g_hash_table_iter_init(&globals, path->memory->globals);
    for (Region *region = NULL; g_hash_table_iter_next(&globals, NULL, (void **)&region);)
        if (region->space == SPACE_DEVICE || region->space == SPACE_MANAGED)
            region_forget_if(region, holds_number, NULL);
}

// The effects may have been remembered from another path, where the regions were numbered otherwise.
static const Region *region_of(const Path *path, const Footprint *footprint) {
    const IrVariable *variable = footprint->provenance.variable;
    if (variable && variable->storage != STORAGE_LOCAL)
        return variable_region(path->machine->program, path->memory, variable);
    const Region *region = footprint->region < path->memory->regions->len
                               ? memory_region(path->memory, footprint->region)
                               : NULL;
    return region && region->provenance.variable == variable &&
                   region->provenance.allocated.node == footprint->provenance.allocated.node &&
                   region->provenance.name == footprint->provenance.name &&
                   region->space == footprint->space && region->space != SPACE_LOCAL
               ? region
               : NULL;
}

static void apply_memory_effects(const Issue *issue) {
    Path *path = issue->path;
    const Effects *effects = issue->effects;
    if (!issue->stream->capture) output_launch(path, issue->launch, effects);
    for (guint i = 0; i < effects->footprints->len; i++) {
        const Footprint *footprint = &g_array_index(effects->footprints, Footprint, i);
        const Region *region = region_of(path, footprint);
        if (region && (footprint->is_touched || footprint->may_change || footprint->is_reached))
            note_use(issue, region->id, footprint);
        if (region && footprint->may_change)
            memory_region(path->memory, region->id)->contents = CONTENTS_UNSEEN;
    }
    for (uint32_t i = 0; i < MIN(issue->launch->argument_count, issue->launch->kernel->parameter_count); i++)
        if (issue->launch->arguments[i].region && !issue->launch->kernel->parameters[i]->object)
            note_use(issue, issue->launch->arguments[i].region, NULL);
    forget_results(issue);
    for (guint i = 0; i < effects->blocks->len; i++) {
        Usage *usage =
            path_usage(path, memory_region(path->memory, g_array_index(effects->blocks, uint32_t, i)));
        usage->stream = issue->stream;
        usage->time = issue->stream->clock.done[issue->stream->index];
        usage->producer = issue->actor;
        usage->graph = issue->stream->capture;
    }
    for (guint i = 0; i < effects->pointers->len; i++) {
        const StoredPointer *stored = &g_array_index(effects->pointers, StoredPointer, i);
        Region *holder = memory_region(path->memory, stored->region);
        if (stored->pointer.certainty != EXACT || path_region(path, stored->pointer)->space == SPACE_LOCAL)
            continue;
        region_set(path->memory, holder, stored->key, &IR_ADDRESS, stored->pointer);
        if (holder->provenance.variable)
            path_usage(path, path_region(path, stored->pointer))->in_device_variable = true;
    }
}

static void apply_heap_effects(const Issue *issue) {
    Path *path = issue->path;
    GArray *all = path->machine->tallies;
    if (issue->effects->frees_heap || !issue->effects->is_complete) g_array_set_size(all, 0);
    settings_note_launch(path, issue->launch, issue->effects);
    if (!issue->effects->heap->len) return;
    const guint first = path_heap_index(path, issue->launch->place.node) * TALLY_COUNT;
    int64_t *tallies =
        &g_array_index(g_array_set_size(all, MAX(all->len, first + TALLY_COUNT)), int64_t, first);
    int64_t kept = 0;
    for (guint i = 0; i < issue->effects->heap->len; i++) {
        Hazard *hazard = issue->effects->heap->pdata[i];
        HeapUse *use = &hazard->heap;
        use->earlier_bytes = tallies[TALLY_HEAP_BYTES];
        use->launches = tallies[TALLY_HEAP_LAUNCHES] + 1;
        use->heap_bytes = amount_of(path_heap_limit(path, issue->launch->place.node));
        g_ptr_array_add(path->analysis->facts->kernels.hazards, hazard);
        if (use->is_counted && !use->is_freed)
            kept += MIN(saturating_product(use->blocks, use->bytes.number), (int64_t)1 << 48);
    }
    tallies[TALLY_HEAP_BYTES] = MIN(tallies[TALLY_HEAP_BYTES], (int64_t)1 << 60) + kept;
    tallies[TALLY_HEAP_LAUNCHES] += kept > 0;
}

static void record_allowance(const Issue *issue) {
    Path *path = issue->path;
    const IrFunction *kernel = issue->launch->kernel;
    const Setting *opt_in =
        setting_on(path, SETTING_OPT_IN, kernel, path_selection(path, issue->launch->place.node).device);
    Allowance allowance = {.launch = issue->effects->fact, .has_opt_in = opt_in != NULL};
    allowance.may_opt_in = (!kernel->is_internal && (!path->is_main || path->ran_unseen_code)) ||
                           g_hash_table_contains(path->opt_ins, NULL);
    allowance.is_in_main = path->is_main;
    GHashTableIter others;
    g_hash_table_iter_init(&others, path->opt_ins);
    for (const IrFunction *other = NULL; g_hash_table_iter_next(&others, (void **)&other, NULL);)
        allowance.has_sibling |= other && other->pattern == kernel->pattern;
    if (opt_in) {
        allowance.opt_in = amount_of(opt_in->value);
        allowance.opt_in_call = opt_in->place.node;
    }
    allowance.has_opt_in_elsewhere = !opt_in && g_hash_table_contains(path->opt_ins, kernel);
    if (path_is_news(path, hash_mix((uintptr_t)allowance.launch, allowance.has_opt_in), issue->actor.place))
        g_array_append_val(path->analysis->facts->allowances, allowance);
}

static void launch_unknown_kernel(Path *path, const IrNode *node, const Value *operands) {
    ledger_gap(path_ledger(path), GAP_UNKNOWN_KERNEL, NULL, node->range,
               "the kernel that is launched here is unknown");
    capture_miss_work(path);
    for (uint32_t i = LAUNCH_ARGUMENTS; i < node->count; i++)
        path_escape(path, node->children[i], operands[i].one, false);
}

static Issue begin_issue(Path *path, const Launch *launch, Stream *stream, const IrNode *stream_argument) {
    const HostView view = path_view(path);
    const Effects *effects = device_launch(path->analysis->device, &view, launch);
    return (Issue){.path = path,
                   .launch = launch,
                   .effects = effects,
                   .stream = stream,
                   .actor = {.kind = ACTOR_KERNEL,
                             .waits = effects->waits,
                             .signals = effects->signals,
                             .place = launch->place,
                             .call = launch->kernel->name,
                             .launch = effects->fact,
                             .stream = stream ? stream->kind : STREAM_UNKNOWN,
                             .stream_argument = stream_argument}};
}

// What sets a size may be among the statements that did not parse, on the way here.
static bool follows_parse_error(const Path *path, const IrNode *node) {
    const GArray *omissions = path->machine->program->omissions;
    for (const Frame *frame = path->machine->frame; frame && node;
         node = frame->call, frame = frame->caller) {
        for (guint i = 0; i < omissions->len; i++) {
            const IrOmission *omission = &g_array_index(omissions, IrOmission, i);
            if (omission->kind == OMISSION_UNPARSED && omission->range.file == node->range.file &&
                omission->range.line >= frame->function->range.line &&
                omission->range.line < node->range.line)
                return true;
        }
    }
    return false;
}

// After `switch (width / 4)`, a block of `width / 4` threads is known, though `width` is not.
static Scalar decided_extent(Path *path, Scalar extent) {
    // One that came by way of a real has no term, and only its decisions tell.
    for (int64_t threads = 1; !extent.term && extent.certainty == UNKNOWN && threads <= MAX_BLOCK_THREADS;
         threads *= 2) {
        bool is_equal = false;
        if (decision_find(path->decisions,
                          path_binary(path, OP_EQUAL, extent, scalar_exact(threads)).fingerprint,
                          &is_equal) &&
            is_equal)
            return scalar_exact(threads);
    }
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    symbols_in(path->symbols, symbols_settle(path->symbols, extent), sizes);
    for (guint i = 0; i < sizes->len; i++) {
        const GArray *conditions = ((const Symbol *)sizes->pdata[i])->conditions;
        for (guint j = 0; conditions && j < conditions->len; j++) {
            bool truth = false;
            Derivation test;
            const Scalar condition =
                symbols_condition(path->symbols, g_array_index(conditions, guint, j), &truth);
            if (symbols_derivation(path->symbols, condition, &test) &&
                test.op == (truth ? OP_EQUAL : OP_NOT_EQUAL) && test.left.fingerprint == extent.fingerprint &&
                test.right.certainty == EXACT && test.right.number > 0)
                return scalar_exact(test.right.number);
        }
    }
    return extent;
}

// An unknown number that is cast to a pointer, such as a CUdeviceptr, leads to some buffer out of sight.
static void give_addresses_buffers(Path *path, Launch *launch) {
    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const IrVariable *parameter = launch->kernel->parameters[i];
        Scalar *argument = &launch->arguments[i];
        if (parameter->type->kind == TYPE_POINTER && !parameter->object && !argument->region &&
            symbols_settle(path->symbols, *argument).certainty == UNKNOWN)
            *argument = path_invent(path, NULL, parameter->name, parameter->type, 0);
    }
}

void path_launch(Path *path, const IrNode *node, const Value *operands) {
    Machine *machine = path->machine;
    machine->steps += LAUNCH_STEPS;
    // A graph's node stands in the place of the stream.
    const Region *handle = path_region(path, operands[LAUNCH_STREAM].one);
    GraphNode *graph_node = handle && handle->usage ? handle->usage->node : NULL;
    Launch launch;
    if (!launch_read(machine, node, operands, &launch)) {
        if (graph_node) graph_set_kernel(path, graph_node, node, NULL);
        launch_unknown_kernel(path, node, operands);
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        launch.block[axis] = decided_extent(path, launch.block[axis]);
        if (launch.grid[axis].certainty == EXACT)
            machine_use(machine, node, value_uniform(launch.grid[axis]), USE_AS_INDEX);
        if (scalar_is(launch.grid[axis], 0) && follows_parse_error(path, node))
            launch.grid[axis].marks |= MARK_GUESS;
    }
    give_addresses_buffers(path, &launch);
    for (uint32_t i = 0; i < launch.argument_count; i++)
        if (launch.arguments[i].certainty == EXACT && launch.arguments[i].suspicion &&
            ir_parameter_measures(path->analysis->facts->program, launch.kernel, i))
            machine_use(machine, node, value_uniform(launch.arguments[i]), USE_AS_INDEX);
    if (graph_node) {
        graph_set_kernel(path, graph_node, node, &launch);
        return;
    }
    tensors_begin_launch(path, &launch);
    const Issue issue = begin_issue(path, &launch, path_stream(path, operands[LAUNCH_STREAM].one),
                                    node->children[LAUNCH_STREAM]);
    strides_check_launch(path, &launch, issue.effects);
    if (issue.effects->scaled_argument)
        machine_use(machine, node, value_uniform(launch.arguments[issue.effects->scaled_argument - 1]),
                    USE_AS_STRIDE);
    path_use_handle(path, issue.actor, operands[LAUNCH_STREAM].one);
    stream_enqueue(path, issue.stream);
    apply_memory_effects(&issue);
    apply_heap_effects(&issue);
    record_allowance(&issue);
    tensors_end_launch(path, &launch, issue.effects, issue.stream, issue.actor);
    if (issue.stream->capture) work_set_launch(path, issue.stream->tail->work, &launch);
    if (node->type->kind == TYPE_VOID) g_ptr_array_add(path->unchecked, (void *)issue.effects->fact);
}

void path_run_node(Path *path, const NodeWork *work, GraphRun run, Stream *stream) {
    path->machine->steps += NODE_STEPS;
    Issue issue = begin_issue(path, work->launch, stream, run.launch ? run.launch->children[1] : NULL);
    issue.actor.graph = run;
    if (stream) apply_memory_effects(&issue);
    // The capture has counted for the first launch.
    if (!work->is_captured || work->runs) apply_heap_effects(&issue);
    if (!work->is_captured) record_allowance(&issue);
}
