// Records what touches a buffer, and whether it stays inside.
#include "analyzer/host/devices.h"

#include "analyzer/eval/inputs.h"
#include "analyzer/ir/query.h"

#include <string.h>

const IrType *pointee_of(const IrNode *argument) {
    const IrType *type = ir_without_conversions(argument)->type;
    if (type->kind != TYPE_POINTER) return NULL;
    for (type = type->element; type->kind == TYPE_ARRAY;) type = type->element;
    return type->size ? type : NULL;
}

static bool exceeds(Path *path, Scalar end, Scalar size) {
    const Scalar needed = symbols_value(path->symbols, end);
    const Scalar given = symbols_value(path->symbols, size);
    return needed.certainty != UNKNOWN && given.certainty != UNKNOWN &&
           sizes_are_comparable(path->symbols, needed.sizes, needed.number, given.sizes, given.number) &&
           needed.number > given.number;
}

// A number that only says where a slice starts, such as a rank, has a range that is out of sight. A loop
// shows the range of its counter.
static bool starts_at_unseen_index(Path *path, Scalar offset, Scalar bytes, Scalar size) {
    const uint32_t lengths =
        symbols_value(path->symbols, bytes).sizes | symbols_value(path->symbols, size).sizes;
    return symbols_value(path->symbols, offset).sizes & ~lengths && !machine_loop(path->machine);
}

typedef struct {
    Symbols *symbols;
    Scalar end, size;
} Shortage;

static bool is_still_short(void *context) {
    const Shortage *shortage = context;
    const Scalar needed = symbols_value(shortage->symbols, shortage->end);
    const Scalar given = symbols_value(shortage->symbols, shortage->size);
    return needed.certainty != UNKNOWN && given.certainty != UNKNOWN && given.number > 0 &&
           needed.number > given.number;
}

// No condition on the way can mend a constant length at the start of a declared variable.
static bool is_beyond_guards(const Region *region, Scalar address, Scalar bytes) {
    return region->provenance.variable && scalar_is(address, 0) && bytes.certainty == EXACT &&
           !((address.marks | bytes.marks) & MARK_CAUSES);
}

static void check_bounds(Path *path, const Region *region, Scalar address, Scalar bytes, BufferUse *use) {
    address.region = 0;
    if ((address.marks | bytes.marks | region->size.marks) & (MARK_GUESS | MARK_DATA | MARK_OPAQUE) ||
        address.suspicion >= FIRST_RANGE_SUSPICION || scalar_is(bytes, 0))
        return;
    const Scalar end = path_binary(path, OP_ADD, address, bytes);
    const bool is_symbolic = end.term && region->size.term;
    if (is_symbolic && end.fingerprint == region->size.fingerprint) return;
    const GPtrArray *tried = is_symbolic ? symbols_reset_bits(path->symbols) : NULL;
    // A product of several sizes overflows unless each is small.
    if (is_symbolic && symbols_value(path->symbols, end).certainty == UNKNOWN) {
        g_autoptr(GPtrArray) found = g_ptr_array_new();
        symbols_in(path->symbols, end, found);
        symbols_try_each(path->symbols, found, 64);
    }
    use->overruns =
        (exceeds(path, end, region->size) && !starts_at_unseen_index(path, address, bytes, region->size)) ||
        (address.certainty == EXACT && address.number < 0 && region->provenance.allocator);
    if (use->overruns && path->machine->doubt.guessed && !is_beyond_guards(region, address, bytes)) {
        use->overruns = false;
        ledger_gap(path->analysis->facts->kernels.ledger, GAP_EXCUSED, NULL, place_range(use->actor.place),
                   "this may be an overrun, but a condition on data may keep the host from it");
    }
    if (!use->overruns) return;
    Arena *arena = path->analysis->facts->kernels.arena;
    for (guint i = 0; tried && i < tried->len; i++)
        if (((const Symbol *)tried->pdata[i])->is_size)
            symbol_lower(path->symbols, tried->pdata[i], 1, is_still_short,
                         &(Shortage){path->symbols, end, region->size});
    if (tried) use->assumptions = assumptions_of(arena, tried);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(path->symbols, end, found);
    symbols_in(path->symbols, region->size, found);
    use->conditions = conditions_among(arena, found);
}

// Marks the use as one after a release, if the GPU makes it through a mapping that has ended.
static void registration_describe(const Path *path, const Region *region, BufferUse *use) {
    const Registration *registration = region->usage ? &region->usage->registration : NULL;
    if (!registration || !registration->ended.node || registration->is_in_pieces ||
        !region->provenance.is_mapped ||
        (use->actor.kind != ACTOR_KERNEL && use->actor.kind != ACTOR_LIBRARY) || path->ran_unseen_code ||
        path->asked_about_pageable_access)
        return;
    Provenance *provenance = &use->buffer.provenance;
    provenance->family = FAMILY_PINNED;
    provenance->allocator = registration->begun.node->function->name;
    provenance->released = registration->ended;
    provenance->releaser = registration->ended.node->function->name;
}

BufferUse path_describe_use(Path *path, Actor actor, Scalar address, Scalar bytes, bool writes) {
    const Region *region = path_region(path, address);
    BufferUse use = {.actor = actor, .writes = writes};
    if (region && region->space != SPACE_UNKNOWN && (bytes.certainty == EXACT || bytes.term))
        check_bounds(path, region, address, bytes, &use);
    use.buffer = buffer_of(path->symbols, region);
    if (region) registration_describe(path, region, &use);
    use.offset = amount_of(symbols_value(path->symbols, address));
    use.bytes = amount_of(symbols_value(path->symbols, bytes));
    symbols_untry(path->symbols);
    return use;
}

void path_record_use(Path *path, const BufferUse *use) {
    const Provenance *provenance = &use->buffer.provenance;
    if (use->buffer.space == SPACE_UNKNOWN && !provenance->released.node) return;
    if (use->actor.kind == ACTOR_LIBRARY) ownership_check_kernel(path, use);
    uint64_t hash = hash_mix((uintptr_t)provenance->allocated.node + (uintptr_t)provenance->variable,
                             (uintptr_t)provenance->released.node);
    hash = hash_mix(hash, use->buffer.space * 32U + use->is_dereferenced * 16U + use->overruns * 8U +
                              use->writes * 4U + use->is_symbol_pointer * 2U + provenance->is_lent);
    if (path_is_news(path, hash, use->actor.place)) g_array_append_val(path->analysis->facts->uses, *use);
}

static bool may_run_on_gpu(const Path *path) {
    for (const Frame *frame = path->machine->frame; frame; frame = frame->caller)
        if (frame->function->is_offloaded) return true;
    return false;
}

typedef struct {
    const IrVariable *variable;
    bool is_found;
} MacroSearch;

static void find_name_in_macro(const IrNode *node, void *context) {
    MacroSearch *search = context;
    search->is_found |= node->kind == IR_VARIABLE && node->variable == search->variable && node->in_macro;
}

// In a function for both sides, a macro may give the host a variable of its own, under the test of
// __CUDA_ARCH__ that is not seen.
static bool may_be_other_on_host(const Path *path, const Region *region) {
    const IrFunction *function = path->machine->frame ? path->machine->frame->function : NULL;
    MacroSearch search = {region->provenance.variable, false};
    if (function && function->on_device && search.variable)
        ir_walk(function->body, find_name_in_macro, &search);
    return search.is_found;
}

void path_host_access(Path *path, Actor actor, Scalar address, Scalar bytes, const IrType *type,
                      bool writes) {
    const Region *region = path_region(path, address);
    if (!region || (region->space <= SPACE_PAGEABLE && !region->provenance.released.node) ||
        region->space >= SPACE_SHARED || may_run_on_gpu(path) || may_be_other_on_host(path, region))
        return;
    BufferUse use = path_describe_use(path, actor, address, bytes, writes);
    use.type = type;
    path_record_use(path, &use);
    // A volatile access is how the host talks to a kernel that is meant to be running.
    const IrNode *node = actor.place.node;
    const IrType *pointer = node->count ? node->children[0]->type : &IR_VOID;
    if (!space_is_device(region->space) && !(pointer->kind == TYPE_POINTER && pointer->element->is_volatile))
        check_pending(path, &path->clock, &use,
                      (Span){address.fingerprint, bytes.certainty == EXACT ? bytes.number : 1,
                             writes ? ACCESS_WRITE : ACCESS_READ});
}

void path_use_handle(Path *path, Actor actor, Scalar handle) {
    if (!handle.region) return;
    const BufferUse use = path_describe_use(path, actor, handle, scalar_exact(0), false);
    path_record_use(path, &use);
}

void path_escape(Path *path, const IrNode *argument, Scalar pointer, bool is_lent) {
    Region *region = path_region(path, pointer);
    if (!region || region->space == SPACE_CODE) {
        if (region && region->function->is_kernel) note_opt_in(path->analysis, region->function);
        return;
    }
    const IrType *type = argument->type->kind == TYPE_POINTER ? argument->type->element : &IR_VOID;
    const IrNode *address = ir_without_conversions(argument);
    const IrType *object = address->type->kind == TYPE_POINTER ? address->type->element : &IR_VOID;
    // `&config.size` gives away one field, not the whole struct.
    if (address->kind == IR_FIELD && object->size && pointer.certainty == EXACT) {
        for (uint32_t i = 0; i < region->cell_count; i++) {
            const Cell *cell = &region->cells[i];
            if (cell->value.one.region && cell->value.one.region != region->id &&
                cell->key >= pointer.number && cell->key - pointer.number < object->size)
                path_region(path, cell->value.one)->escaped = true;
        }
        if (!type->is_const) region_forget(region, pointer.number, object->size);
        return;
    }
    memory_escape(path->memory, region, !type->is_const, is_lent);
}

void note_opt_in(const Analysis *analysis, const IrFunction *kernel) {
    g_hash_table_add(analysis->opted_in, kernel ? kernel->pattern : NULL);
    if (kernel && kernel->full_name) g_hash_table_add(analysis->opted_in, (void *)kernel->full_name);
}
