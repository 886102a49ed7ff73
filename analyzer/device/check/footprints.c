// What a launch does to each buffer, for the host to check against its other work.
#include "analyzer/device/check/checker.h"

typedef struct {
    Watch watch;
    Table footprints;
} Footprints;

static Footprint *footprint_of(Footprints *footprints, const Area *area) {
    Footprint *footprint = TABLE_AT(&footprints->footprints, Footprint, area->index);
    if (!footprint->region)
        *footprint = (Footprint){.region = area->region->id, .provenance = area->buffer.provenance};
    return footprint;
}

static void add_span(Footprint *footprint, Span added, uint32_t room) {
    for (uint32_t i = footprint->span_count; i-- > 0;) {
        Span *span = &footprint->spans[i];
        const uint64_t offset = added.start - span->start;
        if (span->kind != added.kind || offset > (uint64_t)span->bytes) continue;
        span->bytes = MAX(span->bytes, (int64_t)offset + added.bytes);
        return;
    }
    if (footprint->span_count < room) footprint->spans[footprint->span_count++] = added;
}

static void note_loaded_pointers(Footprints *footprints, const AccessEvent *access) {
    Execution *execution = footprints->watch.execution;
    for (uint32_t i = 0; i < access->lane_count; i++) {
        const Region *region =
            memory_region(execution->machine->memory, value_at(access->loaded, access->lanes[i])->region);
        if (region && region->space == SPACE_DEVICE_HEAP && !region->owner)
            footprint_of(footprints, storage_area(&execution->storage, region->id))->is_reached = true;
    }
}

static void note_stored_pointers(const Footprints *footprints, const AccessEvent *access) {
    GArray *pointers = footprints->watch.execution->effects->pointers;
    for (uint32_t i = 0; i < access->lane_count && pointers->len < MAX_BLOCK_THREADS; i++) {
        const Scalar *address = value_at(access->address, access->lanes[i]);
        const StoredPointer stored = {address->region, (int64_t)address->fingerprint,
                                      *value_at(access->stored, access->lanes[i])};
        if (stored.pointer.region && address->certainty != UNKNOWN) g_array_append_val(pointers, stored);
    }
}

static Access describe_first(const Execution *execution, const AccessEvent *access) {
    const uint32_t lane = MIN(access->lanes[0], access->lanes[access->lane_count - 1]);
    return execution_describe(execution, access->instruction, lane,
                              amount_of(*value_at(access->address, lane)));
}

static void on_access(void *state, const Event *event) {
    Footprints *footprints = state;
    const Execution *execution = footprints->watch.execution;
    const AccessEvent *access = event->access;
    const Instruction *instruction = access->instruction;
    if (!access->area) return;
    if (access->area->is_dynamic && !execution->effects->dynamic_shared.place.node &&
        !execution->machine->doubt.on_option)
        execution->effects->dynamic_shared = describe_first(execution, access);
    if (access->area->is_shared) return;
    if (access->loaded && access->region->cell_count) note_loaded_pointers(footprints, access);
    if (access->stored && instruction->type->kind == TYPE_POINTER) note_stored_pointers(footprints, access);
    Footprint *footprint = footprint_of(footprints, access->area);
    if (!footprint->is_touched) footprint->access = describe_first(execution, access);
    footprint->is_touched = true;
    footprint->may_change |= instruction->kind != ACCESS_READ;
    // Half of the room is left for the second block.
    const uint32_t room = execution->block_number ? MAX_SPANS : MAX_SPANS / 2;
    const bool is_doubtful = instruction->is_forked && instruction->may_be_few;
    for (uint32_t i = 0; i < access->lane_count; i++) {
        const Scalar *address = value_at(access->address, access->lanes[i]);
        if (!(address->marks & (MARK_DATA | MARK_OPAQUE | MARK_GUESS)) &&
            (!is_doubtful || (instruction->is_on_data && address->certainty == EXACT)))
            add_span(footprint, (Span){address->fingerprint, instruction->bytes, instruction->kind}, room);
    }
}

static void on_unseen(void *state, const Event *event) {
    const Area *area = event->unseen.area;
    if (area && !area->is_shared && event->unseen.cause != UNSEEN_READ)
        footprint_of(state, area)->may_change = true;
}

static void on_release(void *state, const Event *event) {
    Footprints *footprints = state;
    Execution *execution = footprints->watch.execution;
    const Machine *machine = execution->machine;
    if (event->region && event->region->owner != machine && !machine->doubt.forked && !machine->doubt.guessed)
        footprint_of(footprints, storage_area(&execution->storage, event->region->id))->released =
            machine_place(machine, event->node);
}

static void finish(void *state) {
    Footprints *footprints = state;
    for (size_t i = 0; i < footprints->footprints.room; i++) {
        const Footprint *footprint = TABLE_AT(&footprints->footprints, Footprint, i);
        if (footprint->is_touched || footprint->may_change || footprint->is_reached)
            g_array_append_val(footprints->watch.execution->effects->footprints, *footprint);
    }
    g_free(footprints->footprints.elements);
}

const Checker footprints_checker = {
    .state_size = sizeof(Footprints),
    .on = {[EVENT_ACCESS] = on_access, [EVENT_UNSEEN] = on_unseen, [EVENT_RELEASE] = on_release},
    .finish = finish};
