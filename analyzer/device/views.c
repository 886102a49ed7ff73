// Buffers as a run sees them: their bounds, and the parts of them that it touches.
#include "analyzer/device/run.h"

#include "analyzer/ir/query.h"

// No buffer is this large, so such an offset is an unsigned index that went below zero.
static const int64_t WRAPPED_OFFSET = ((int64_t)1 << 32) - ((int64_t)1 << 24);

View *run_view(Run *run, uint32_t id) {
    if (run->last_view && run->last_view->region->id == id) return run->last_view;
    Region *region = memory_region(run->host->memory, id);
    const Buffer buffer = region->space == SPACE_SHARED ? buffer_of(run->host->symbols, region) : (Buffer){0};
    if (buffer_is_dynamic_shared(&buffer) && run->dynamic_view) return run->dynamic_view;
    View *view = g_hash_table_lookup(run->views, GUINT_TO_POINTER(id));
    if (!view) {
        view = g_new(View, 1);
        *view = (View){.buffer = buffer_of(run->host->symbols, region),
                       .region = region,
                       .is_shared = region->space == SPACE_SHARED,
                       .footprint = {.region = id, .provenance = region->provenance}};
        if (buffer_is_dynamic_shared(&buffer)) {
            view->buffer.size = run->fact->shared_bytes;
            run->dynamic_view = view;
        }
        g_hash_table_insert(run->views, GUINT_TO_POINTER(id), view);
        g_ptr_array_add(view->is_shared ? run->shared_views : run->global_views, view);
    }
    return run->last_view = view;
}

Access run_access(const Run *run, const Event *event, uint32_t lane, Amount offset) {
    const IrNode *node = event->place.node;
    Access access = {.place = event->place,
                     .kind = event->kind,
                     .lane = lane,
                     .offset = offset,
                     .type = event->type,
                     .bytes = event->bytes,
                     .round = event->round};
    if (node && node->count)
        access.name = ir_name_of(node->children[node->kind == IR_COPY && event->kind == ACCESS_READ]);
    run_thread_index(run, lane, access.thread);
    for (int axis = 0; axis < 3; axis++) access.block[axis] = run->block_index[event->block][axis].number;
    return access;
}

static int count_constant_factors(const IrNode *size) {
    size = ir_without_conversions(size);
    if (size->kind == IR_BINARY && size->op == OP_MULTIPLY)
        return count_constant_factors(size->children[0]) + count_constant_factors(size->children[1]);
    return size->kind == IR_INTEGER && size->number > 1;
}

// A number that only says where the kernel's slice starts, such as a rank, has a range that is out of sight.
static bool starts_at_unseen_index(const Run *run, const Buffer *buffer) {
    uint32_t starts = 0;
    uint32_t lengths = buffer->size.sizes | run->grid[0].sizes;
    for (uint32_t i = 0; i < run->fact->argument_count; i++) {
        const Argument *argument = &run->fact->arguments[i];
        if (!argument->value.region)
            lengths |= argument->value.sizes;
        else if (argument->buffer.id == buffer->id)
            starts |= argument->value.sizes;
    }
    return starts & ~lengths;
}

static bool is_to_blame(Run *run, const Buffer *buffer, const Event *event, const Scalar *address,
                        uint32_t *sizes) {
    const Doubt *doubt = &run->machine->doubt;
    if (address->marks & (MARK_GUESS | MARK_DATA | MARK_OPAQUE) || address->suspicion) return false;
    const bool is_per_block =
        (buffer->space == SPACE_SHARED || buffer->space == SPACE_LOCAL) && !(address->marks & MARK_BLOCK);
    if (is_per_block
            ? (doubt->forked && doubt->may_be_few) || (doubt->guessed && (event->round > 1 || doubt->on_data))
            : doubt->forked || doubt->guessed)
        return false;
    *sizes = address->sizes | (is_per_block ? doubt->limiting_sizes : doubt->control_sizes);
    const bool is_before = address->number < 0 || (address->number / event->bytes >= WRAPPED_OFFSET &&
                                                   address->number / event->bytes <= UINT32_MAX);
    if (is_before && address->certainty == EXACT && !doubt->limiting_sizes && !run->block_sizes) return true;
    if (run->block_sizes && !(address->marks & MARK_BLOCK) &&
        !(buffer->size.sizes & run->block_sizes & ~GUESSED_SIZE)) {
        // Whether it is the kernel's fault shows when other shapes are tried.
        const bool depends_on_shape_alone = !(*sizes & ~run->block_sizes) && buffer->size.certainty == EXACT;
        run->is_implausible |= depends_on_shape_alone;
        return depends_on_shape_alone && is_per_block;
    }
    // In `rows * WIDTH * sizeof(float)`, the constant may be the most that another size is allowed to be.
    const IrNode *size = buffer->provenance.size_argument;
    if (*sizes & ~buffer->size.sizes & ~run->block_sizes && size && count_constant_factors(size) > 1)
        return false;
    return !(*sizes & GUESSED_SIZE) && !starts_at_unseen_index(run, buffer) &&
           sizes_are_comparable(run->host->symbols, *sizes & ~run->block_sizes, address->number,
                                buffer->size.sizes & ~run->block_sizes, buffer->size.number);
}

static void note_overrun(Run *run, const Buffer *buffer, const Event *event, uint32_t lane,
                         const Scalar *address, uint32_t sizes) {
    // With the block's size open, a smaller block may be what the array is for.
    const bool is_per_block = buffer->space == SPACE_SHARED || buffer->space == SPACE_LOCAL;
    if (run->block_sizes && is_per_block && lane > 0 && buffer->size.certainty == EXACT &&
        buffer->size.number > 0)
        return;
    for (guint i = 0; i < run->hazards->len; i++) {
        const Hazard *known = run->hazards->pdata[i];
        if (known->kind == HAZARD_OVERRUN && known->launch == run->fact && known->buffer.id == buffer->id)
            return;
    }
    Hazard *hazard = run_hazard(run, HAZARD_OVERRUN, event->place.node, NULL);
    if (!hazard) return;
    hazard->first = run_access(run, event, lane, amount_of(*address));
    hazard->buffer = *buffer;
    hazard->sizes = sizes | buffer->size.sizes;
    hazard->is_certain &= !hazard->sizes;
    hazard->needed_bytes = address->number + event->bytes;
}

bool check_bounds(Run *run, View *view, const Event *event, uint32_t lane, const Scalar *address) {
    const Amount size = view->buffer.size;
    view->extent_is_open |= address->certainty == UNKNOWN || address->sizes & ~run->block_sizes;
    if (address->certainty != UNKNOWN && fingerprint_is_constant((uint64_t)address->number))
        view->extent = MAX(view->extent, address->number + event->bytes);
    if (view == run->dynamic_view && !run->effects->dynamic_shared.place.node &&
        !run->machine->doubt.on_option)
        run->effects->dynamic_shared = run_access(run, event, lane, amount_of(*address));
    if (view == run->dynamic_view && amount_is(size, 0)) {
        note_overrun(run, &view->buffer, event, lane, address, 0);
        return false;
    }
    if (address->certainty == UNKNOWN || view->buffer.space == SPACE_UNKNOWN) return true;
    if (address->number >= 0 && (size.certainty == UNKNOWN || address->number <= size.number - event->bytes))
        return true;
    uint32_t sizes = 0;
    if (is_to_blame(run, &view->buffer, event, address, &sizes))
        note_overrun(run, &view->buffer, event, lane, address, sizes);
    return !view->is_shared;
}

void run_overrun(Machine *machine, const IrNode *node, uint32_t lane, Scalar address, const IrType *type,
                 bool writes) {
    Run *run = machine->context;
    const Buffer buffer = buffer_of(run->host->symbols, memory_region(machine->memory, address.region));
    const Event event = {.place = machine_place(machine, node),
                         .type = type,
                         .kind = writes ? ACCESS_WRITE : ACCESS_READ,
                         .bytes = MAX(type->size, 1),
                         .round = machine_round(machine),
                         .block = run->block_number};
    uint32_t sizes = 0;
    if (node && buffer.provenance.name && is_to_blame(run, &buffer, &event, &address, &sizes))
        note_overrun(run, &buffer, &event, lane, &address, sizes);
}

void note_footprint(Run *run, View *view, const Event *event, uint32_t lane, const Scalar *address) {
    Footprint *footprint = &view->footprint;
    const bool writes = event->kind != ACCESS_READ;
    if (!footprint->is_touched) footprint->access = run_access(run, event, lane, amount_of(*address));
    footprint->is_touched = true;
    footprint->may_change |= writes;
    if (address->marks & (MARK_DATA | MARK_OPAQUE | MARK_GUESS) ||
        (run->machine->doubt.forked && run->machine->doubt.may_be_few &&
         !(event->is_on_data && address->certainty == EXACT)))
        return;
    const Span added = {address->fingerprint, event->bytes, event->kind};
    for (uint32_t i = footprint->span_count; i-- > 0;) {
        Span *span = &footprint->spans[i];
        const uint64_t offset = added.start - span->start;
        if (span->kind != added.kind || offset > (uint64_t)span->bytes) continue;
        span->bytes = MAX(span->bytes, (int64_t)offset + added.bytes);
        return;
    }
    // Half of the room is left for the last block.
    if (footprint->span_count < (run->block_number ? MAX_SPANS : MAX_SPANS / 2))
        footprint->spans[footprint->span_count++] = added;
}

void run_escape_shared(Run *run) {
    run->has_unseen_writes = true;
    for (guint i = 0; i < run->shared_views->len; i++)
        ((View *)run->shared_views->pdata[i])->forgotten_at = run->events->len;
}

void run_escape(Run *run, Value pointer, bool may_write) {
    Machine *machine = run->machine;
    Region *region = memory_region(machine->memory, machine_first(machine, pointer).region);
    if (!region) return;
    if (region->owner == machine) {
        for (uint32_t i = 0; i < region->cell_count; i++) {
            const Region *inner =
                memory_region(machine->memory, machine_first(machine, region->cells[i].value).region);
            if (inner && inner->owner != machine) run_escape(run, region->cells[i].value, true);
        }
        if (!may_write) return;
        region_forget_all(region);
        region->is_uniform = false;
        return;
    }
    View *view = run_view(run, region->id);
    view->extent_is_open = true;
    if (!may_write) return;
    view->may_be_written = view->footprint.may_change = true;
    view->forgotten_at = run->events->len;
}
