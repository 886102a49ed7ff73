// Runs the first and the last block of a launch.
#include "analyzer/device/run.h"

#include <string.h>

// In steps: the rest of a loop is skipped if it would cost more.
enum { ROUND_ALLOWANCE = 60000 };

// Once a file has cost this much, the last block is run only if the first was cheap.
enum { FILE_STEPS_FOR_LAST_BLOCKS = 6000000, CHEAP_BLOCK_STEPS = 200000 };

Effects *effects_new(const LaunchFact *fact) {
    Effects *effects = g_new(Effects, 1);
    *effects = (Effects){.fact = fact,
                         .footprints = g_array_new(false, false, sizeof(Footprint)),
                         .pointers = g_array_new(false, false, sizeof(StoredPointer)),
                         .heap = g_ptr_array_new(),
                         .blocks = g_array_new(false, false, sizeof(uint32_t))};
    return effects;
}

void effects_free(Effects *effects) {
    if (!effects) return;
    g_array_unref(effects->footprints);
    g_array_unref(effects->pointers);
    g_ptr_array_unref(effects->heap);
    g_array_unref(effects->blocks);
    g_free(effects);
}

Run *run_new(Device *device, const HostView *host, const Launch *launch, const Run *parent) {
    Run *run = g_new0(Run, 1);
    run->device = device;
    run->host = host;
    run->launch = launch;
    run->parent = parent;
    run->profile = device_profile(device, launch->kernel);
    run->fact = device_describe(device, host, launch);
    run->fact->from_device = parent != NULL;
    run->views = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    run->shared_views = g_ptr_array_new();
    run->global_views = g_ptr_array_new();
    run->events = g_array_set_size(g_array_new(false, true, sizeof(Event)), 1);
    run->words = g_array_new(false, true, sizeof(Word));
    run->decisions = g_hash_table_new(NULL, NULL);
    run->comparisons = g_array_new(false, false, sizeof(Comparison));
    run->heap_sites = g_array_new(false, false, sizeof(HeapSite));
    run->child_sites = g_ptr_array_new();
    run->prepared = g_ptr_array_new_with_free_func(g_free);
    run->hazards = g_ptr_array_new();
    run->effects = effects_new(run->fact);
    run->epoch = 1;
    return run;
}

void run_free(Run *run) {
    for (int axis = 0; axis < 3; axis++) g_free(run->thread_index[axis]);
    g_hash_table_unref(run->views);
    g_ptr_array_unref(run->shared_views);
    g_ptr_array_unref(run->global_views);
    g_array_unref(run->events);
    g_array_unref(run->words);
    g_free(run->word_index);
    g_hash_table_unref(run->decisions);
    g_array_unref(run->comparisons);
    g_array_unref(run->heap_sites);
    g_ptr_array_unref(run->child_sites);
    g_ptr_array_unref(run->prepared);
    g_clear_pointer(&run->hazards, g_ptr_array_unref);
    effects_free(run->effects);
    g_free(run);
}

Hazard *run_hazard(Run *run, HazardKind kind, const IrNode *node, const IrNode *other) {
    for (guint i = 0; i < run->hazards->len; i++) {
        const Hazard *known = run->hazards->pdata[i];
        if (known->kind == kind && known->place.node == node && known->second.place.node == other)
            return NULL;
    }
    Hazard *hazard = ARENA_NEW(device_facts(run->device)->arena, Hazard);
    const Doubt *doubt = &run->machine->doubt;
    *hazard = (Hazard){.kind = kind,
                       .launch = run->fact,
                       .place = machine_place(run->machine, node),
                       .sizes = doubt->control_sizes | run->block_sizes};
    hazard->is_certain = !hazard->sizes && !doubt->forked && !doubt->guessed;
    hazard->second.place.node = other;
    g_ptr_array_add(run->hazards, hazard);
    return hazard;
}

void run_report(Run *run, const Hazard *prepared) {
    Hazard *hazard = run_hazard(run, prepared->kind, prepared->place.node, NULL);
    if (hazard) *hazard = *prepared;
}

void run_thread_index(const Run *run, uint32_t lane, int64_t index[3]) {
    index[0] = lane % run->block[0].number;
    index[1] = lane / run->block[0].number % run->block[1].number;
    index[2] = lane / run->block[0].number / run->block[1].number;
}

LaneSet run_departed(const Run *run, bool from_helpers) {
    LaneSet departed = {0};
    for (const Frame *frame = run->machine->frame; frame; frame = frame->caller) {
        if (from_helpers || !frame->caller) lanes_unite(&departed, &frame->returned);
        lanes_unite(&departed, &frame->at_label);
    }
    return departed;
}

static Scalar import_scalar(const Run *run, Scalar scalar) {
    scalar = symbols_value(run->host->symbols, scalar);
    scalar.suspicion = 0;
    if (run->blocks == BLOCKS_ANY && scalar.sizes & ~run->block_sizes)
        scalar = (Scalar){.fingerprint = fingerprint_is_constant(scalar.fingerprint)
                                             ? hash_mix(scalar.fingerprint, scalar.sizes)
                                             : scalar.fingerprint,
                          .region = scalar.region,
                          .certainty = UNKNOWN,
                          .marks = scalar.marks};
    return scalar;
}

// A struct passed by value is the kernel's own copy.
static Scalar import_argument(Run *run, const IrVariable *parameter, Scalar argument) {
    if (!parameter->object) return import_scalar(run, argument);
    Region *copy = machine_own(run->machine, parameter->object->size ? scalar_exact(parameter->object->size)
                                                                     : size_unknown());
    copy->is_uniform = true;
    copy->provenance = (Provenance){.name = parameter->name, .variable = parameter};
    const Region *source = memory_region(run->host->memory, argument.region);
    if (source && argument.certainty == EXACT)
        region_copy(run->host->memory, copy, 0, source, argument.number, parameter->object->size);
    for (uint32_t i = 0; i < copy->cell_count; i++)
        copy->cells[i].value.one = import_scalar(run, copy->cells[i].value.one);
    return scalar_pointer(copy->id);
}

// Reads of a buffer that the kernel gets only as const can't race, and needn't be remembered.
static void mark_read_only(Run *run, uint32_t count) {
    for (int writable = 0; writable <= 1; writable++) {
        for (uint32_t i = 0; i < count; i++) {
            const IrVariable *parameter = run->launch->kernel->parameters[i];
            const uint32_t region = run->launch->arguments[i].region;
            if (region && !parameter->object && parameter->type->kind == TYPE_POINTER &&
                parameter->type->element->is_const != writable)
                run_view(run, region)->is_read_only = !writable;
        }
    }
}

static void reset_shared_memory(Run *run) {
    for (guint i = 0; i < run->shared_views->len; i++)
        ((View *)run->shared_views->pdata[i])->may_be_written = false;
    run->has_unseen_writes = false;
}

static void run_block(Run *run, uint32_t width, int64_t step_limit) {
    IrFunction *kernel = run->launch->kernel;
    Machine *machine = run->machine =
        machine_new(&DEVICE_WORLD, run, device_program(run->device), run->host->memory, width);
    run->threads = machine->active;
    machine->step_limit = step_limit;
    machine->round_allowance = ROUND_ALLOWANCE;
    const uint32_t count = MIN(run->launch->argument_count, kernel->parameter_count);
    g_autofree Value *arguments = g_new(Value, count + 1);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = value_uniform(import_argument(run, kernel->parameters[i], run->launch->arguments[i]));
    mark_read_only(run, count);
    reset_shared_memory(run);

    machine_call(machine, NULL, kernel, arguments, count);
    end_epoch(run);
    heap_end_block(run);
    for (uint32_t i = 0; i < count; i++)
        if (kernel->parameters[i]->object)
            memory_discard(machine->memory, memory_region(machine->memory, arguments[i].one.region));
    memset((void *)run->waiting, 0, sizeof run->waiting);
    run->waiting_count = 0;
    run->call_on_data = NULL;
    run->skipping = (LaneSet){0};
    g_hash_table_remove_all(run->decisions);
    g_array_set_size(run->comparisons, 0);
    for (uint32_t i = count; i-- > 0;)
        if (run->launch->arguments[i].suspicion &&
            arguments[i].one.sizes & machine->multiplied_sizes & ~run->block_sizes)
            run->effects->scaled_argument = i + 1;
    run->is_finished |= !machine->is_exhausted;
    run->effects->is_complete &= !machine->is_exhausted && !machine->is_trapped;
    run->is_implausible |= machine->is_trapped;
    device_facts(run->device)->steps += machine->steps;
    g_clear_pointer(&run->machine, machine_free);
}

// The largest integer argument is taken for the length of the data.
int64_t block_at_end(const Run *run) {
    int64_t length = 0;
    for (uint32_t i = 0; i < run->fact->argument_count; i++) {
        const Argument *argument = &run->fact->arguments[i];
        if (argument->parameter->type->kind == TYPE_INTEGER && argument->value.certainty == EXACT)
            length = MAX(length, argument->value.number);
    }
    return run->grid[0].certainty == EXACT && length % run->block[0].number
               ? length / run->block[0].number % run->grid[0].number
               : 0;
}

static void prepare_indices(Run *run, uint32_t width) {
    const Scalar one = scalar_exact(1);
    for (int axis = 0; axis < 3; axis++) {
        run->block_sizes |= run->block[axis].sizes;
        run->block_index[0][axis] = scalar_exact(0);
        run->block_index[1][axis] = scalar_binary(OP_SUBTRACT, &IR_UNSIGNED, &run->grid[axis], &one);
        if (run->blocks == BLOCKS_AT_END && axis == 0)
            run->block_index[1][0] = scalar_exact(block_at_end(run));
        if (run->blocks == BLOCKS_FIRST_AND_SECOND) run->block_index[1][axis] = scalar_exact(axis == 0);
        for (int block = 0; block < 2; block++) run->block_index[block][axis].marks = MARK_BLOCK;
        run->fact->grid[axis] = amount_of(run->grid[axis]);
        run->fact->block[axis] = amount_of(run->block[axis]);
        if (run->blocks == BLOCKS_ANY && run->grid[axis].certainty != EXACT) {
            run->grid[axis] = scalar_unknown(hash_mix(BUILTIN_GRID_SIZE, (uint64_t)axis), 0);
            run->block_index[0][axis] =
                scalar_unknown(hash_mix(BUILTIN_BLOCK_INDEX, (uint64_t)axis), MARK_BLOCK);
        }
        if (run->block[axis].number > 1) run->thread_index[axis] = g_new(Scalar, width);
    }
    for (uint32_t lane = 0; lane < width; lane++) {
        int64_t index[3];
        run_thread_index(run, lane, index);
        for (int axis = 0; axis < 3; axis++)
            if (run->thread_index[axis]) run->thread_index[axis][lane] = scalar_exact(index[axis]);
    }
}

// One cause gives one finding, and some of what was noted early is explained by what came later.
static bool is_explained(const Run *run, const Hazard *hazard) {
    const bool is_shared = hazard->buffer.space == SPACE_SHARED;
    if (hazard->launch != run->fact) return false;
    if (hazard->kind == HAZARD_CONFLICT && run->has_protocol && !is_shared && !hazard->precedes_protocol)
        return true;
    if (hazard->kind == HAZARD_UNINITIALIZED && run->is_unordered) return true;
    // A block's width that was only tried, and is less than a warp, is not what code that shuffles is given.
    if (hazard->kind == HAZARD_WARP && run->splits_warp && run->block[0].sizes) return true;
    if (hazard->kind == HAZARD_WARP && hazard->warp.problem == WARP_ABSENT_SOURCE && run->met_in_branches)
        return true;
    for (guint i = 0; is_shared && hazard->kind != HAZARD_OVERRUN && i < run->hazards->len; i++) {
        const Hazard *other = run->hazards->pdata[i];
        const bool both_dynamic =
            buffer_is_dynamic_shared(&other->buffer) && buffer_is_dynamic_shared(&hazard->buffer);
        if (both_dynamic && hazard->kind != HAZARD_ALIAS &&
            (other->kind == HAZARD_ALIAS || other->kind == HAZARD_OVERRUN))
            return true;
        if (other->buffer.id != hazard->buffer.id) continue;
        if (other->kind == HAZARD_OVERRUN ||
            (hazard->kind == HAZARD_UNINITIALIZED && other->kind == HAZARD_CONFLICT))
            return true;
    }
    return false;
}

static void conclude(Run *run) {
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < run->hazards->len; i++) {
        Hazard *hazard = run->hazards->pdata[i];
        if (hazard->kind == HAZARD_OVERRUN && hazard->launch == run->fact &&
            hazard->buffer.space != SPACE_LOCAL) {
            const View *view = run_view(run, hazard->buffer.id);
            hazard->needed_bytes = view->extent;
            hazard->needed_is_exact =
                !view->extent_is_open && !run->has_cut_loop && run->effects->is_complete;
        }
        if (!is_explained(run, hazard)) g_ptr_array_add(kept, hazard);
    }
    g_ptr_array_unref(run->hazards);
    run->hazards = kept;
    for (guint i = 0; i < run->global_views->len; i++) {
        const Footprint *footprint = &((const View *)run->global_views->pdata[i])->footprint;
        if (footprint->is_touched || footprint->may_change || footprint->is_reached)
            g_array_append_val(run->effects->footprints, *footprint);
    }
    if (run->dynamic_view) run->effects->dynamic_shared_bytes = run->dynamic_view->extent;
    heap_summarise(run);
}

void run_blocks(Run *run, int64_t step_limit) {
    const bool only_last = run->blocks == BLOCKS_LAST || run->blocks == BLOCKS_AT_END;
    const uint32_t width = (uint32_t)(run->block[0].number * run->block[1].number * run->block[2].number);
    prepare_indices(run, width);
    KernelFacts *facts = device_facts(run->device);
    facts->runs++;
    run->effects->is_complete = true;
    const int64_t before = facts->steps;
    if (!only_last) run_block(run, width, step_limit);
    run->block_number = 1;
    if (run->blocks != BLOCKS_ANY &&
        (only_last || run->wants_last_block || amounts_product(run->fact->grid) > 1) &&
        facts->steps - before <
            (facts->steps > FILE_STEPS_FOR_LAST_BLOCKS ? CHEAP_BLOCK_STEPS : step_limit / 4))
        run_block(run, width, step_limit);
    conclude(run);
}
