// What a launch does to each buffer, for the host to check against its other work.
#include "analyzer/device/check/checker.h"

typedef struct {
    Watch watch;
    GArray *all;        // Of Footprint.
    Table whole;        // For each area, the index of its first footprint, from 1.
    GHashTable *slices; // The same for each instruction.
    bool has_waited;    // Perhaps for another kernel, which would order what follows with that one's work.
} Footprints;

static guint add_footprint(Footprints *footprints, const Area *area, uint32_t argument) {
    GArray *all = footprints->all;
    for (guint i = 0; i < all->len; i++)
        if (g_array_index(all, Footprint, i).region == area->region->id &&
            g_array_index(all, Footprint, i).argument == argument)
            return i + 1;
    const Footprint footprint = {.region = area->region->id,
                                 .argument = argument,
                                 .provenance = area->buffer.provenance,
                                 .space = area->buffer.space};
    return g_array_append_val(all, footprint)->len;
}

// The argument that points into the area nearest before `offset`, or else the first; 0 for none.
static uint32_t argument_before(const Footprints *footprints, const Area *area, int64_t offset) {
    const LaunchFact *fact = footprints->watch.execution->trial.fact;
    uint32_t found = 0;
    for (uint32_t i = 0; i < fact->argument_count; i++) {
        const Scalar *pointer = &fact->arguments[i].value;
        const int64_t best = found ? fact->arguments[found - 1].value.number : 0;
        if (pointer->region == area->region->id &&
            (!found || (pointer->certainty == EXACT && pointer->number <= offset &&
                        (pointer->number > best || best > offset))))
            found = i + 1;
    }
    return found;
}

static Footprint *footprint_of(Footprints *footprints, const Area *area) {
    guint *index = TABLE_AT(&footprints->whole, guint, area->index);
    if (!*index) *index = add_footprint(footprints, area, argument_before(footprints, area, INT64_MIN));
    return &g_array_index(footprints->all, Footprint, *index - 1);
}

// A program may carve all its arrays out of one allocation. An instruction is taken to stay with the slice
// that it starts in; if it doesn't, the slices overlap.
static Footprint *slice_of(Footprints *footprints, const AccessEvent *access) {
    const Place place = access->instruction->place;
    void *key = hash_key(hash_mix(hash_mix((uintptr_t)place.node, (uintptr_t)place.callers[0]),
                                  (uintptr_t)place.callers[1] + access->area->index));
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(footprints->slices, key));
    if (!index) {
        const int64_t offset = value_at(access->address, access->lanes[0])->number;
        index = add_footprint(footprints, access->area, argument_before(footprints, access->area, offset));
        g_hash_table_insert(footprints->slices, key, GUINT_TO_POINTER(index));
    }
    return &g_array_index(footprints->all, Footprint, index - 1);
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

static void note_wait(Footprints *footprints) {
    if (footprints->has_waited) return;
    footprints->has_waited = true;
    ledger_assume(footprints->watch.ledger, footprints->watch.execution->trial.launch->kernel,
                  "what it does after waiting on memory is ordered with the work of other streams");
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
    if (instruction->atomic.names_order && (instruction->atomic.is_looked_at || instruction->atomic.blocks))
        note_wait(footprints);
    if (access->loaded && access->region->cell_count) note_loaded_pointers(footprints, access);
    if (access->stored && instruction->type->size == IR_ADDRESS.size)
        note_stored_pointers(footprints, access);
    Footprint *footprint = slice_of(footprints, access);
    if (!footprint->is_touched) footprint->access = describe_first(execution, access);
    footprint->is_touched = true;
    footprint->may_change |= instruction->kind != ACCESS_READ;
    // Half of the room is left for the second block.
    const uint32_t room = execution->block_number ? MAX_SPANS : MAX_SPANS / 2;
    const bool is_doubtful = instruction->is_forked && instruction->may_be_few;
    Extent seen = {INT64_MAX, INT64_MIN};
    for (uint32_t i = 0; i < access->lane_count; i++) {
        const Scalar *address = value_at(access->address, access->lanes[i]);
        if (address->certainty != UNKNOWN)
            seen = (Extent){MIN(seen.start, address->number), MAX(seen.end, address->number)};
        if (!footprints->has_waited && !(address->marks & (MARK_DATA | MARK_OPAQUE | MARK_GUESS)) &&
            (!is_doubtful || (instruction->is_on_data && address->certainty == EXACT)))
            add_span(footprint, (Span){address->fingerprint, instruction->bytes, instruction->kind}, room);
    }
    if (seen.start <= seen.end)
        extent_cover(&footprint->extent, (Extent){seen.start, MIN(seen.end, INT64_MAX - instruction->bytes) +
                                                                  instruction->bytes});
}

// A fence in a loop may be there to wait for a flag.
static void on_fence(void *state, const Event *event) {
    const Watch *watch = state;
    if (event->fence.acquires && !event->fence.spans_grid &&
        (!event->fence.scope || machine_loop(watch->execution->machine)))
        note_wait(state);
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

static void start(void *state) {
    Footprints *footprints = state;
    footprints->all = footprints->watch.execution->effects->footprints;
    footprints->slices = g_hash_table_new(NULL, NULL);
}

static void finish(void *state) {
    Footprints *footprints = state;
    g_free(footprints->whole.elements);
    g_hash_table_unref(footprints->slices);
}

const Checker footprints_checker = {.state_size = sizeof(Footprints),
                                    .start = start,
                                    .on = {[EVENT_ACCESS] = on_access,
                                           [EVENT_FENCE] = on_fence,
                                           [EVENT_UNSEEN] = on_unseen,
                                           [EVENT_RELEASE] = on_release},
                                    .finish = finish};
