// The host's answers to the evaluator: its memory, its unknowns and its globals.
#include "analyzer/host/devices.h"

#include "analyzer/eval/variables.h"
#include "analyzer/ir/query.h"

#include <string.h>

// An element picked by a computed index is data. One picked by a constant, as in `shape[2]`, is a size.
static bool reads_data(const IrNode *node) {
    if (!node || node->kind != IR_LOAD) return false;
    const IrNode *address = node->children[0];
    while (address->kind == IR_FIELD) address = address->children[0];
    if (address->kind == IR_CALL && address->count == 2)
        return ir_without_conversions(address->children[1])->kind != IR_INTEGER;
    return address->kind == IR_INDEX && ir_without_conversions(address->children[1])->kind != IR_INTEGER;
}

static Value invent(Machine *machine, const IrNode *node, const IrType *type, const Region *region) {
    Path *path = machine->context;
    if (region && region->owner) traces_note_unknown(path, node, region);
    Scalar property;
    if (property_is_loaded(path, node, &property)) return value_uniform(property);
    const Scalar scalar =
        path_invent(path, node && node->kind == IR_LOAD ? node : NULL,
                    node ? ir_name_of(node->kind == IR_UPDATE ? node->children[0] : node) : NULL, type,
                    reads_data(node) ? MARK_DATA : 0);
    if (scalar.term && (path->starts_in_lambda || (region && region->changed_at && !region->escaped &&
                                                   !variable_is_option(machine, region))))
        symbols_mark_lost(path->symbols, scalar);
    command_line_follow_load(path, region, scalar);
    if (region) tensor_note_invented(path, type, scalar, region);
    if (region) handle_note_invented(path, type, scalar, region);
    // cudaDeviceProp says whether kernels may use pageable memory.
    path->asked_about_pageable_access |=
        node && node->kind == IR_LOAD && g_strcmp0(ir_name_of(node), "pageableMemoryAccess") == 0;
    if (scalar.region && node && node->kind == IR_LOAD)
        holder_apply(path, node->children[0], path_region(path, scalar));
    if (scalar.region && node && node->kind == IR_LOAD && ir_is_local(node->children[0]))
        path_region(path, scalar)->provenance.is_unassigned =
            ir_is_never_assigned(machine->frame->function, node->children[0]->variable);
    return value_uniform(scalar);
}

// What a constructor stored still holds only if nothing else may have changed it.
static void forget_if_stale(Region *region, const IrNode *node, Scalar address, const IrType *type) {
    if (!region->usage || !region->usage->built_at) return;
    const Cell *cell = region_find(region, (int64_t)address.fingerprint, (uint32_t)type->size);
    if (!cell || !cell->changed_at || cell->changed_at > region->usage->built_at) return;
    const IrNode *part = node->count ? node->children[node->kind == IR_COPY] : node;
    bool is_stale = part->kind != IR_FIELD && part->kind != IR_INDEX;
    for (; part->kind == IR_FIELD || part->kind == IR_INDEX || part->kind == IR_UNARY;
         part = part->children[0])
        is_stale |= part->kind == IR_FIELD &&
                    (part->field->reassigned ||
                     (!part->field->is_private && !part->field->type->is_const && !cell->value.one.region));
    // A pointer that starts as null is there to be set by some method.
    is_stale |= type->kind == TYPE_POINTER && scalar_is(cell->value.one, 0);
    if (is_stale) region_forget(region, cell->key, cell->size);
}

// Code that follows a pointer takes it not to be null, so a path on which it is null isn't one that runs.
static void assume_not_null(Path *path, Scalar pointer) {
    if (pointer.marks & MARK_MAYBE_NULL) {
        const uint64_t fingerprint = path_null_test(path, pointer).fingerprint;
        bool is_null = false;
        if (!decision_find(path->decisions, fingerprint, &is_null))
            decision_note(path->decisions, fingerprint, false);
        if (is_null) machine_stop(path->machine, REACH_TRAPPED);
    }
}

static Value load(Machine *machine, const IrNode *node, Value address, const IrType *type) {
    Path *path = machine->context;
    assume_not_null(path, address.one);
    Region *region = path_region(path, address.one);
    if (!region) return invent(machine, node, type, NULL);
    path_host_access(path, path_actor(path, ACTOR_HOST, node), address.one, scalar_exact(type->size), type,
                     false);
    output_read(path, node, address.one, scalar_exact(type->size));
    address.one = pick_entry(machine, region, address.one);
    forget_if_stale(region, node, address.one, type);
    return type->is_volatile ? invent(machine, node, type, NULL)
                             : machine_read(machine, node, region, address.one, type);
}

static void store(Machine *machine, const IrNode *node, Value address, const IrType *type, Value value) {
    Path *path = machine->context;
    Region *region = path_region(path, address.one);
    if (!region) {
        if (value.one.region) memory_escape(path->memory, path_region(path, value.one), false, false);
        return;
    }
    path_host_access(path, path_actor(path, ACTOR_HOST, node), address.one, scalar_exact(type->size), type,
                     true);
    output_write(path, address.one);
    if (node->kind == IR_STORE && type->kind == TYPE_POINTER)
        holder_note_store(path, node->children[0], address.one, value.one);
    machine_write(machine, node, region, address.one, type, value);
    // A value that is stored again is no longer only the constructor's.
    Cell *cell = region->usage && region->usage->built_at
                     ? region_find(region, (int64_t)address.one.fingerprint, (uint32_t)type->size)
                     : NULL;
    if (cell) cell->changed_at = memory_note_change(path->memory, region);
}

static void touch(Machine *machine, const IrNode *node, Value address, int64_t bytes, bool writes) {
    Path *path = machine->context;
    path_host_access(path, path_actor(path, ACTOR_HOST, node), address.one, scalar_exact(bytes), NULL,
                     writes);
    if (writes)
        output_write(path, address.one);
    else
        output_read(path, node, address.one, scalar_exact(bytes));
}

// Only `main` is known to run before anything has changed a global.
static Region *global(Machine *machine, const IrVariable *variable) {
    Path *path = machine->context;
    Region *region = variable_region(machine->program, path->memory, variable);
    if (region->usage) return region;
    path_usage(path, region);
    if (variable->storage != STORAGE_HOST || !variable->is_defined) return region;
    region->escaped = true;
    if (!variable->type->is_const &&
        (!path->is_main || path->ran_unparsed_code || (path->ran_unseen_code && !variable->is_internal)))
        return region;
    region->is_zeroed = true;
    path_construct_global(path, variable);
    return region;
}

static void skip_rounds(Machine *machine, const Skip *skip) {
    Path *path = machine->context;
    output_skip_rounds(path, skip);
    devices_skip_rounds(path, skip);
    graphs_skip_rounds(path, skip);
    if (path->waited_at >= skip->since ||
        (!skip->is_assumed && skip->loop->traits & (TRAIT_CUDA | TRAIT_CALLS) && path->has_events))
        path_wait_for_all(path);
}

static void suspicion_used(Machine *machine, const Suspicion *suspicion, const IrNode *use) {
    Path *path = machine->context;
    // Arithmetic that never comes near the GPU is for other tools.
    if (!function_reaches_cuda(path->analysis, (IrFunction *)machine->frame->function) ||
        !path_is_news(path, HAZARD_OVERFLOW, suspicion->place))
        return;
    KernelFacts *facts = &path->analysis->facts->kernels;
    Hazard *hazard = ARENA_NEW(facts->arena, Hazard);
    *hazard = (Hazard){.kind = HAZARD_OVERFLOW,
                       .place = suspicion->place,
                       .overflow = *suspicion,
                       .use = use,
                       .is_certain = true};
    g_ptr_array_add(facts->hazards, hazard);
}

static void offset(Machine *machine, const IrNode *node, Scalar base, Scalar index) {
    overflow_check_offset(machine->context, node, base, index, node->number);
}

static void keep(Machine *machine, const IrNode *store, Scalar value) {
    count_note_store(machine->context, store, value);
}

// The last of the cases that pick the work, which the callers never pass by.
static bool is_last_case(Analysis *analysis, const Question *question) {
    const IrNode *branch = question->branch;
    if (branch->kind == IR_IF)
        return question->test->kind == IR_IF && question->test->children[0]->kind == IR_BINARY &&
               question->test->children[0]->op == OP_EQUAL &&
               node_reaches_cuda(analysis, branch->children[1]) &&
               !node_reaches_cuda(analysis, branch->children[2]);
    const IrNode *body = branch->kind == IR_SWITCH ? branch->children[1] : NULL;
    for (uint32_t i = body ? body->count : 0; i-- > 0;)
        if (body->children[i]->kind == IR_CASE && body->children[i]->count)
            return body->children[i] == question->test && node_reaches_cuda(analysis, branch);
    return false;
}

// Work that is left out for want of input, or on a guess about data, may be all that writes a buffer.
static bool decide(Machine *machine, Scalar condition, const Question *question) {
    Path *path = machine->context;
    const bool truth = devices_decide(machine, condition, question);
    if (!truth && is_last_case(path->analysis, question)) traces_lose_track(path);
    if (question->branch->kind != IR_IF || question->insists) return truth;
    if (question->has_preference
            ? truth != question->preferred
            : condition.marks & MARK_DATA && node_reaches_cuda(path->analysis, question->branch))
        traces_lose_track(path);
    return truth;
}

// A vector's destructor is lowered to an opaque use of its elements.
static void note_end_of_vector(Path *path, const IrNode *node, const Value *operands) {
    if (node->kind != IR_OPAQUE || node->count != 1 || node->children[0]->kind != IR_LOAD) return;
    const IrNode *holder = node->children[0]->children[0];
    Region *elements = path_region(path, operands[0].one);
    if (elements && !elements->escaped && ir_is_local(holder) &&
        holder->variable->type->library == LIBRARY_VECTOR)
        path_usage(path, elements)->has_ended = true;
}

static Value perform(Machine *machine, const IrNode *node, const Value *operands) {
    note_end_of_vector(machine->context, node, operands);
    capture_enter_call(machine->context, node, operands);
    const Value result = path_perform(machine, node, operands);
    capture_leave_call(machine->context);
    return result;
}

// Overruns of the host's own variables are for other tools.
static const World HOST_WORLD = {.side = ON_HOST,
                                 .decide = decide,
                                 .load = load,
                                 .store = store,
                                 .touch = touch,
                                 .invent = invent,
                                 .global = global,
                                 .perform = perform,
                                 .skip_rounds = skip_rounds,
                                 .suspicion_used = suspicion_used,
                                 .pick = pick_entry,
                                 .offset = offset,
                                 .keep = keep};

static void usage_free(void *data) {
    Usage *usage = data;
    g_clear_pointer(&usage->pending, g_array_unref);
    g_clear_pointer(&usage->closure, closure_free);
    g_free(usage->event);
    g_free(usage->forgotten);
    g_free(usage);
}

Path *path_new(Analysis *analysis, bool is_main) {
    Path *path = g_new(Path, 1);
    *path = (Path){
        .analysis = analysis,
        .memory = memory_new(),
        .symbols = symbols_new(),
        .decisions = g_hash_table_new(NULL, NULL),
        .answers = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .opt_ins = g_hash_table_new(NULL, NULL),
        .usages = g_ptr_array_new_with_free_func(usage_free),
        .unchecked = g_ptr_array_new(),
        .released = g_ptr_array_new(),
        .graphs = graphs_new(),
        .traces = traces_new(),
        .strides = strides_new(),
        .kept_counts = kept_counts_new(),
        .outputs = outputs_new(),
        .is_main = is_main,
        .is_entered_from_outside = analysis->is_outer_entry,
        .device = is_main ? scalar_exact(0) : size_unknown(),
        .devices = devices_new(is_main),
    };
    path->machine =
        machine_new(&HOST_WORLD, path, analysis->facts->program, path->memory, analysis->reach, 1);
    path->machine->symbols = path->symbols;
    const Budgets *budgets = analysis_budgets(analysis);
    path->machine->step_limit = budgets->path_steps;
    // An entry that has proved costly has more to gain from other paths than from more rounds.
    const bool is_costly = entry_steps(analysis) > budgets->entry_steps / 2;
    path->machine->round_allowance = budgets->host_loop_steps / (is_costly ? 8 : 1);
    return path;
}

void path_free(Path *path) {
    path->analysis->facts->steps += path->machine->steps + symbols_work(path->symbols);
    machine_free(path->machine);
    memory_free(path->memory);
    symbols_free(path->symbols);
    g_hash_table_unref(path->decisions);
    g_hash_table_unref(path->answers);
    g_hash_table_unref(path->opt_ins);
    g_ptr_array_unref(path->usages);
    g_ptr_array_unref(path->unchecked);
    g_ptr_array_unref(path->released);
    graphs_free(path->graphs);
    traces_free(path->traces);
    g_array_unref(path->outputs);
    g_hash_table_unref(path->strides);
    g_array_unref(path->kept_counts);
    devices_free(path->devices);
    torch_free(path->torch);
    g_free(path);
}
