// What is loaded from the unwritten bytes carries a suspicion, and the stores that it reaches are noted. The
// first block is run, then the last, then the one that the bytes would belong to. A kernel that writes to the
// buffer where it hasn't read may be filling it, and so ends the search.
#include "analyzer/device/trials/spreads.h"

#include "analyzer/ir/query.h"

typedef struct {
    ProbeWatch watch;
    uint32_t buffer;
    Extent unwritten;
    Spread spread;
    bool may_fill;

    // Of the block that is being run.
    Arena *reads;           // Each suspicion's detail is an Access.
    GHashTable *fetched;    // For each address that was read, how many bytes; 0 once it has been written.
    GHashTable *values;     // The fingerprints of what was loaded.
    const Access *steering; // A read whose value has picked an address or a branch.
    const IrNode *fed;      // The atomic that was last given such a value.
    const Access *fed_by;
} Search;

static bool is_ours(uint16_t suspicion) {
    return suspicion && suspicion < FIRST_RANGE_SUSPICION;
}

static const Access *read_behind(const Suspicion *suspicion) {
    return suspicion && suspicion->kind == SUSPECT_UNINITIALIZED ? suspicion->detail : NULL;
}

static const Access *read_of(const Search *search, uint16_t suspicion) {
    return is_ours(suspicion) ? read_behind(machine_suspicion(search->watch.execution->machine, suspicion))
                              : NULL;
}

static bool is_placed(const Scalar *address) {
    return address->certainty == EXACT && !(address->marks & MARK_GUESS) &&
           fingerprint_is_constant(address->fingerprint);
}

static bool is_atomic_update(const AccessEvent *access) {
    return access->instruction->kind == ACCESS_ATOMIC && access->loaded && access->stored;
}

static bool is_update(const AccessEvent *access) {
    return is_atomic_update(access) || access->instruction->place.node->kind == IR_UPDATE;
}

static void note_read(Search *search, const Access *read) {
    if (search->spread.read.place.node) return;
    search->spread.read = *read;
    search->spread.accumulates = read->kind == ACCESS_ATOMIC || read->place.node->kind == IR_UPDATE;
}

static void land(Search *search, const Access *read, uint32_t region, Extent bytes, bool is_computed) {
    Spread *spread = &search->spread;
    note_read(search, read);
    for (uint32_t i = 0; i < spread->landing_count; i++) {
        Landing *landing = &spread->landings[i];
        if (landing->region != region) continue;
        if (bytes.start <= landing->bytes.end && landing->bytes.start <= bytes.end)
            extent_cover(&landing->bytes, bytes);
        return;
    }
    if (spread->landing_count < MAX_LANDINGS)
        spread->landings[spread->landing_count++] = (Landing){region, bytes, is_computed};
}

static Extent bytes_at(const AccessEvent *access, uint32_t lane) {
    const Scalar *address = value_at(access->address, lane);
    return is_placed(address) ? (Extent){address->number, address->number + access->instruction->bytes}
                              : ANYWHERE;
}

// An update is meant to happen for some data, whatever guards it. A plain read may never be.
static bool is_sure_to_happen(const Search *search, const AccessEvent *access) {
    const Doubt *doubt = &search->watch.execution->machine->doubt;
    if (doubt->on_option || access->instruction->sizes) return false;
    if (is_atomic_update(access)) return true;
    return !doubt->guessed && (!doubt->forked || is_update(access));
}

static bool reads_unwritten(const Search *search, const AccessEvent *access, uint32_t lane) {
    const Scalar *address = value_at(access->address, lane);
    void *bytes = NULL;
    if (g_hash_table_lookup_extended(search->fetched, GSIZE_TO_POINTER(address->fingerprint), NULL, &bytes) &&
        !bytes)
        return false;
    if (area_excludes(access->area, address, access->instruction->bytes)) return false;
    if (!is_placed(address)) return search->unwritten.end == ANYWHERE.end;
    return extents_meet(bytes_at(access, lane), search->unwritten);
}

static void on_load(Search *search, const AccessEvent *access) {
    const Execution *execution = search->watch.execution;
    const Instruction *instruction = access->instruction;
    const bool is_sure = !search->may_fill && is_sure_to_happen(search, access);
    const Access *read = NULL;
    uint16_t suspicion = 0;
    for (uint32_t i = 0; i < access->lane_count; i++) {
        // A read of one address lists its first lane last.
        const uint32_t lane = access->lanes[access->loaded->lanes ? i : access->lane_count - 1 - i];
        const Scalar *address = value_at(access->address, lane);
        void *key = GSIZE_TO_POINTER(address->fingerprint);
        if (!g_hash_table_contains(search->fetched, key))
            g_hash_table_insert(search->fetched, key, GSIZE_TO_POINTER(instruction->bytes));
        if (!is_sure || !reads_unwritten(search, access, lane)) continue;
        if (!read) {
            const Access first = execution_describe(execution, instruction, lane, amount_of(*address));
            read = arena_copy(search->reads, &first, sizeof first);
            suspicion = machine_suspect(
                execution->machine,
                (Suspicion){.kind = SUSPECT_UNINITIALIZED, .place = instruction->place, .detail = read});
        }
        Scalar *value = access->loaded->lanes ? &access->loaded->lanes[lane] : &access->loaded->one;
        value->suspicion = suspicion;
        g_hash_table_add(search->values, GSIZE_TO_POINTER(value->fingerprint));
        if (is_atomic_update(access)) land(search, read, search->buffer, bytes_at(access, lane), true);
    }
}

static void on_own_store(Search *search, const AccessEvent *access) {
    for (uint32_t i = 0; i < access->lane_count; i++) {
        void *key = GSIZE_TO_POINTER(value_at(access->address, access->lanes[i])->fingerprint);
        void *bytes = NULL;
        const bool is_known = g_hash_table_lookup_extended(search->fetched, key, NULL, &bytes);
        search->may_fill |= !is_update(access) &&
                            (!is_known || (bytes && GPOINTER_TO_INT(bytes) < access->instruction->bytes));
        g_hash_table_insert(search->fetched, key, NULL);
    }
}

// A condition that each lane has for itself tells of no use, so it is searched for the value.
static void find_in_guard(const IrNode *node, void *context) {
    Search *search = context;
    const Machine *machine = search->watch.execution->machine;
    const Frame *frame = machine->frame;
    for (guint i = 0; node->kind == IR_LOAD && !search->steering && i < machine->suspicions->len; i++) {
        const Suspicion *suspicion = &g_array_index(machine->suspicions, Suspicion, i);
        if (suspicion->place.node == node) search->steering = read_behind(suspicion);
    }
    if (search->steering || !ir_is_local(node) || node->variable->slot >= frame->function->slot_count) return;
    const Region *local = frame->slots[node->variable->slot];
    if (local && local->provenance.variable == node->variable && local->cell_count == 1)
        search->steering =
            read_of(search, value_at(&local->cells[0].value, machine->ids[machine->count - 1])->suspicion);
}

static void on_store(Search *search, const AccessEvent *access) {
    const IrNode *guard = access->instruction->data_branch;
    if (!search->steering && guard && search->watch.execution->machine->suspicions->len)
        ir_walk(guard->children[0], find_in_guard, search);
    if (!access->area || access->area->is_shared) return;
    const Access *fed = search->fed == access->instruction->place.node ? search->fed_by : NULL;
    for (uint32_t i = 0; i < access->lane_count; i++) {
        const Scalar *value = value_at(access->stored, access->lanes[i]);
        const Access *read = read_of(search, value->suspicion);
        const bool is_moved =
            read && g_hash_table_contains(search->values, GSIZE_TO_POINTER(value->fingerprint));
        if (!read) read = fed ? fed : search->steering;
        if (read) land(search, read, access->region->id, bytes_at(access, access->lanes[i]), !is_moved);
    }
}

static void on_access(Search *search, const AccessEvent *access) {
    const bool is_own = access->area && access->region->id == search->buffer;
    search->may_fill |= !access->region && access->stored;
    for (uint32_t i = 0; !search->steering && i < access->lane_count; i++)
        search->steering = read_of(search, value_at(access->address, access->lanes[i])->suspicion);
    if (is_own && access->loaded) on_load(search, access);
    if (access->stored) on_store(search, access);
    if (is_own && access->stored) on_own_store(search, access);
}

static void on_use(Search *search, const IrNode *node, const Access *read) {
    const CallModel *model = node->kind == IR_CALL ? node->function->model : NULL;
    if (model && model->effect == CALL_PRINT) {
        note_read(search, read);
        search->spread.is_printed = true;
    } else if (node->kind == IR_CALL) {
        search->fed = node;
        search->fed_by = read;
    } else if (node->kind == IR_IF && !search->steering) {
        search->steering = read;
    }
}

static void on_event(void *state, const Event *event) {
    Search *search = state;
    if (event->kind == EVENT_ACCESS) on_access(search, event->access);
    if (event->kind == EVENT_USE && read_behind(event->suspicion))
        on_use(search, event->node, event->suspicion->detail);
    // After a wait, what other blocks have written may be there.
    search->may_fill |= event->kind == EVENT_LAUNCH ||
                        (event->kind == EVENT_FENCE && event->fence.acquires) ||
                        (event->kind == EVENT_UNSEEN && event->unseen.cause != UNSEEN_READ &&
                         event->unseen.area && event->unseen.area->region->id == search->buffer);
}

// False if there is no more to learn.
static bool run_block(const Probe *probe, LaunchFact *fact, Search *search, int64_t number) {
    const Amount *grid = fact->grid;
    const int64_t index[] = {number % grid[0].number, number / grid[0].number % grid[1].number,
                             number / grid[0].number / grid[1].number};
    g_hash_table_remove_all(search->fetched);
    search->steering = NULL;
    search->fed = NULL;
    return probe_block(probe, fact, index, on_event, &search->watch) && !search->may_fill &&
           !search->spread.read.place.node;
}

static const Spread *run_blocks(const Probe *probe, const Region *buffer, Extent unwritten) {
    LaunchFact *fact = probe_describe(probe);
    if (!fact) return NULL;
    g_autoptr(GHashTable) fetched = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
    Search search = {.buffer = buffer->id,
                     .unwritten = unwritten,
                     .spread.launch = fact,
                     .reads = arena_new(),
                     .fetched = fetched,
                     .values = values};
    const int64_t last = amounts_product(fact->grid) - 1;
    const Scalar size = symbols_value(probe->host->symbols, buffer->size);
    const double share = size.certainty == EXACT && unwritten.start < size.number
                             ? (double)unwritten.start / (double)size.number
                             : 0;
    const int64_t nearest = (int64_t)(share * (double)MIN(last, INT32_MAX) + 0.5);
    if (run_block(probe, fact, &search, 0) && last && run_block(probe, fact, &search, last) && nearest &&
        nearest < last)
        run_block(probe, fact, &search, nearest);
    arena_free(search.reads);
    return search.spread.read.place.node ? arena_copy(probe->facts->arena, &search.spread, sizeof(Spread))
                                         : NULL;
}

// An answer names regions, which other paths may number otherwise.
static uint64_t hash_regions(const Probe *probe) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < probe->launch->argument_count; i++) {
        const Region *region = memory_region(probe->host->memory, probe->launch->arguments[i].region);
        if (region && !region->owner) hash = hash_mix(hash, region->id);
        for (uint32_t j = 0; region && j < region->cell_count; j++)
            if (region->cells[j].value.one.region) hash = hash_mix(hash, region->cells[j].value.one.region);
    }
    return hash;
}

const Spread *find_spread(const Probe *probe, const Region *buffer, Extent unwritten) {
    void *key = probe_key(probe, hash_mix(hash_mix(hash_regions(probe), buffer->id),
                                          hash_mix((uint64_t)unwritten.start, (uint64_t)unwritten.end)));
    void *spread = NULL;
    if (!g_hash_table_lookup_extended(probe->answers, key, NULL, &spread))
        g_hash_table_insert(probe->answers, key, spread = (void *)run_blocks(probe, buffer, unwritten));
    return spread;
}
