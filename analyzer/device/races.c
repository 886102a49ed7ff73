// Remembers who last touched each word, and finds accesses that nothing orders. Words are keyed by the
// fingerprint of their address, so two accesses conflict only if they meet whatever the sizes are.
#include "analyzer/device/run.h"

#include "analyzer/ir/query.h"

enum { FIRST_WORD_ROOM = 1 << 12, MAX_SCANNED_BYTES = 1 << 18 };

// Neighbouring words get neighbouring keys, and so slots, which keeps a warp's accesses in few cache lines.
static uint64_t key_of(const Run *run, const View *view, uint64_t print) {
    // Each block has its own shared memory.
    const uint64_t storage = 2 * (uint64_t)view->region->id + (view->is_shared && run->block_number);
    return print_mix(print / 64, storage) * 16 + print % 64 / 4;
}

static uint32_t *slot_of(const Run *run, uint64_t key) {
    for (uint32_t at = (uint32_t)key;; at += 17) {
        uint32_t *slot = &run->word_index[at & (run->word_room - 1)];
        if (!*slot || g_array_index(run->words, Word, *slot - 1).key == key) return slot;
    }
}

static void grow_index(Run *run) {
    g_free(run->word_index);
    run->word_room = MAX(4 * run->word_room, FIRST_WORD_ROOM);
    run->word_index = g_new0(uint32_t, run->word_room);
    for (guint i = 0; i < run->words->len; i++) *slot_of(run, g_array_index(run->words, Word, i).key) = i + 1;
}

Word *run_word(Run *run, const View *view, uint64_t print, bool create) {
    if (2 * run->words->len >= run->word_room) grow_index(run);
    const uint64_t key = key_of(run, view, print);
    uint32_t *slot = slot_of(run, key);
    if (!*slot && create) {
        *slot = g_array_set_size(run->words, run->words->len + 1)->len;
        g_array_index(run->words, Word, *slot - 1).key = key;
    }
    return *slot ? &g_array_index(run->words, Word, *slot - 1) : NULL;
}

static bool are_concurrent(const Run *run, Touch earlier, Touch later) {
    if (!earlier.event) return false;
    const Event *first = run_event(run, earlier.event);
    if (first->block != run->block_number) return true;
    if (first->epoch != run->epoch || earlier.lane == later.lane) return false;
    return earlier.lane / WARP_LANES != later.lane / WARP_LANES ||
           run->warp_synced_at[earlier.lane] <= earlier.event ||
           run->warp_synced_at[later.lane] <= earlier.event;
}

// Blocks are told apart only if the kernel tells them apart, or there are surely several.
static bool has_rival_blocks(const Run *run) {
    for (int axis = 0; axis < 3; axis++)
        if (run->grid[axis].number > 1 &&
            (run->grid[axis].certainty == EXACT || run->profile->uses_block_axis[axis]))
            return true;
    return false;
}

typedef struct {
    const IrField *field;
    bool is_found;
} FieldSearch;

static void find_use_of_copy(const IrNode *node, void *context) {
    FieldSearch *search = context;
    search->is_found |=
        node->kind == IR_FIELD && node->field == search->field && node->children[0]->kind != IR_INDEX;
}

// `Body other = bodies[j]` reads every field, but one that is never looked at can do no harm.
static bool copies_unused_field(const Run *run, const Event *read, const Event *write) {
    const IrNode *copy = read->place.node;
    const IrNode *store = write->place.node;
    if (read->kind != ACCESS_READ || copy->kind != IR_COPY || !ir_is_local(copy->children[0]) ||
        (store->kind != IR_STORE && store->kind != IR_UPDATE) || store->children[0]->kind != IR_FIELD)
        return false;
    FieldSearch search = {store->children[0]->field, false};
    g_autoptr(GPtrArray) functions = ir_reachable(device_program(run->device), run->launch->kernel);
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        if (function->body) ir_walk(function->body, find_use_of_copy, &search);
    }
    return !search.is_found;
}

// Whether the code may be right after all, by a pattern that is common and that the analysis can't rule out.
static bool is_excused(const Run *run, const View *view, const Event *first, const Event *second) {
    const Event *write = second->kind != ACCESS_READ ? second : first;
    const Event *other = write == second ? first : second;
    const bool across_blocks = first->block != second->block;
    // Nobody counts what can happen only once.
    if (first->is_tally && first->place.node == second->place.node && !across_blocks && !run->has_protocol)
        return false;
    if (!view->is_shared && copies_unused_field(run, other, write)) return true;
    // An unknown guard may let just one thread through.
    if (first->is_selective && second->is_selective &&
        (write->is_contended || first->place.node == second->place.node || across_blocks))
        return true;
    if (first->is_on_data && second->is_on_data && (!view->is_shared || run->has_protocol)) return true;
    if (across_blocks && !has_rival_blocks(run)) return true;
    // A plain read that only spares an atomic, starts a compare-and-swap, or spins on a flag.
    if (write->kind == ACCESS_ATOMIC && other->kind == ACCESS_READ)
        return !view->is_shared || write->is_comparison ||
               (write->is_exchange && other->round && run->has_protocol) ||
               (write == second && write->is_on_data);
    return false;
}

// The rounds that matter are those of the outermost loop that went round between the two accesses.
static void name_rounds(Hazard *hazard, const Event *earlier, const Event *later) {
    for (size_t i = 0; i < MAX_NESTED_LOOPS; i++) {
        for (size_t j = 0; later->nest[i].round && j < MAX_NESTED_LOOPS; j++) {
            if (earlier->nest[j].loop != later->nest[i].loop ||
                earlier->nest[j].round >= later->nest[i].round || earlier->block != later->block)
                continue;
            hazard->first.round = later->nest[i].round;
            hazard->second.round = earlier->nest[j].round;
            hazard->crosses_rounds = true;
        }
    }
}

static void note_conflict(Run *run, View *view, Touch earlier, Touch later, const Scalar *address) {
    const Event *first = run_event(run, earlier.event);
    const Event *second = run_event(run, later.event);
    // Each thread improving its own element where the data says so, as in a shortest path, is meant to be so.
    const Event *write = second->kind == ACCESS_READ ? first : second;
    if (!view->is_shared && write->is_on_data && write->is_spread && first->kind != second->kind) return;
    if (run->is_unordered || view->raced_epoch == run->epoch || is_excused(run, view, first, second)) return;
    view->raced_epoch = run->epoch;
    // Threads that all store to one place are more likely too many than wrong.
    run->is_implausible |= first->kind == ACCESS_WRITE && second->kind == ACCESS_WRITE;
    if (run->block_sizes && first == second && !view->is_shared) return;
    Hazard *hazard = run_hazard(run, HAZARD_CONFLICT, second->place.node, first->place.node);
    if (!hazard) return;
    hazard->place = second->place;
    hazard->first = run_access(run, second, later.lane, amount_of(*address));
    hazard->second = run_access(run, first, earlier.lane, amount_of(*address));
    hazard->precedes_protocol = !run->has_protocol && first->place.node == second->place.node;
    hazard->is_block_local = address->marks & MARK_BLOCK;
    name_rounds(hazard, first, second);
    hazard->buffer = view->buffer;
    hazard->buffer.provenance = memory_region(run->host->memory, second->region)->provenance;
    hazard->sizes = first->sizes | second->sizes | address->sizes;
}

static bool have_one_name(const Run *run, uint32_t a, uint32_t b) {
    const Memory *memory = run->host->memory;
    return a == b || memory_region(memory, a)->provenance.name == memory_region(memory, b)->provenance.name;
}

// Two `extern __shared__` arrays are taken for separate storage when a value stored through one is
// overwritten unread through the other, and then looked for through the first.
static void follow_arrays(Run *run, const View *view, Word *word, Touch touch, const Scalar *address) {
    const Event *event = run_event(run, touch.event);
    if (!word->write.event) return;
    const Event *write = run_event(run, word->write.event);
    if (event->kind != ACCESS_READ) {
        const bool was_read = word->reads[0].event > word->write.event;
        if (!have_one_name(run, write->region, event->region))
            word->overwritten = was_read ? 0 : write->region;
        return;
    }
    if (!word->overwritten || !have_one_name(run, word->overwritten, event->region) ||
        !(word->write.bytes & touch.bytes))
        return;
    for (guint i = 0; i < run->hazards->len; i++)
        if (((const Hazard *)run->hazards->pdata[i])->kind == HAZARD_ALIAS) return;
    Hazard *hazard = run_hazard(run, HAZARD_ALIAS, event->place.node, write->place.node);
    hazard->first = run_access(run, event, touch.lane, amount_of(*address));
    hazard->second = run_access(run, write, word->write.lane, amount_of(*address));
    hazard->buffer = hazard->other = view->buffer;
    hazard->buffer.provenance = memory_region(run->host->memory, event->region)->provenance;
    hazard->other.provenance = memory_region(run->host->memory, write->region)->provenance;
}

// Keeps the latest reader, and another that is as far from it as can be.
static void note_read(const Run *run, Word *word, Touch touch) {
    const Touch earlier = word->reads[0];
    const Touch other = word->reads[1];
    if (are_concurrent(run, earlier, touch) &&
        (earlier.lane / WARP_LANES != touch.lane / WARP_LANES ||
         other.lane / WARP_LANES == touch.lane / WARP_LANES || !are_concurrent(run, other, touch)))
        word->reads[1] = earlier;
    word->reads[0] = touch;
}

void note_touch(Run *run, View *view, Word *word, Touch touch, const Scalar *address, const Scalar *stored) {
    Event *event = run_event(run, touch.event);
    if (view == run->dynamic_view) follow_arrays(run, view, word, touch, address);
    const bool meets_write = word->write.bytes & touch.bytes && are_concurrent(run, word->write, touch);
    if (event->kind == ACCESS_READ) {
        const Event *write = run_event(run, word->write.event);
        // A flag that is only ever raised, where the data says so, may be read early without harm.
        const bool is_flag = !view->is_shared && write->is_on_data && word->value.certainty == EXACT;
        if (meets_write && !word->is_unanimous && !is_flag)
            note_conflict(run, view, word->write, touch, address);
        note_read(run, word, touch);
        return;
    }
    const Event *write = run_event(run, word->write.event);
    const bool is_repeat = word->write.bytes & touch.bytes && event->kind == ACCESS_WRITE &&
                           write->kind == ACCESS_WRITE && scalar_same(&word->value, stored);
    const bool may_repeat = is_repeat || (write->place.node == event->place.node &&
                                          (stored->marks | word->value.marks) & MARK_OPAQUE);
    event->is_contended |= meets_write && word->write.event == touch.event;
    if (meets_write && !may_repeat && (event->kind != ACCESS_ATOMIC || write->kind != ACCESS_ATOMIC))
        note_conflict(run, view, word->write, touch, address);
    const bool is_flag = !view->is_shared && event->is_on_data && stored->certainty == EXACT;
    for (size_t i = 0; i < G_N_ELEMENTS(word->reads) && !is_flag &&
                       !(is_repeat && word->write.event < word->reads[i].event);
         i++)
        if (word->reads[i].bytes & touch.bytes && are_concurrent(run, word->reads[i], touch))
            note_conflict(run, view, word->reads[i], touch, address);
    word->is_unanimous = meets_write && may_repeat && event->kind == ACCESS_WRITE && !event->is_on_data;
    if (write->kind == ACCESS_ATOMIC && word->plain_write.bytes & touch.bytes &&
        are_concurrent(run, word->plain_write, touch))
        note_conflict(run, view, word->plain_write, touch, address);
    if (event->kind == ACCESS_WRITE) word->plain_write = touch;
    word->write = touch;
    word->written |= touch.bytes;
}

// A plain access of this epoch that conflicts with `scatter` in every word that it may reach, or none.
static Touch covering_rival(Run *run, const View *view, Scatter scatter, bool of_reads) {
    const Touch scattered = scatter.touch;
    Touch rival = {0};
    for (int64_t offset = scatter.start / 4 * 4; offset < MIN(scatter.end, view->buffer.size.number);
         offset += 4) {
        const Word *word = run_word(run, view, (uint64_t)offset, false);
        const Touch touch = !word ? (Touch){0} : of_reads ? word->reads[0] : word->write;
        const Event *event = run_event(run, touch.event);
        if (event->epoch != run->epoch || event->kind == ACCESS_ATOMIC) return (Touch){0};
        if (touch.lane != scattered.lane &&
            (!rival.event || rival.lane / WARP_LANES == scattered.lane / WARP_LANES))
            rival = touch;
    }
    run->machine->steps += view->buffer.size.number;
    const bool is_warp_ordered = rival.lane / WARP_LANES == scattered.lane / WARP_LANES &&
                                 run->warp_synced_at[rival.lane] > MIN(rival.event, scattered.event);
    return is_warp_ordered ? (Touch){0} : rival;
}

static void check_scattered(Run *run, View *view) {
    const Scalar anywhere = size_unknown();
    if (view->buffer.size.certainty == UNKNOWN || view->buffer.size.number > MAX_SCANNED_BYTES) return;
    for (int writes = 0; writes <= 1; writes++) {
        const Touch scattered = view->scattered[writes].touch;
        for (int of_reads = 0; scattered.event && of_reads <= writes; of_reads++) {
            const Touch rival = covering_rival(run, view, view->scattered[writes], of_reads);
            if (rival.event)
                note_conflict(run, view, rival.event < scattered.event ? rival : scattered,
                              rival.event < scattered.event ? scattered : rival, &anywhere);
        }
    }
}

// Where more updates than there are elements each pick one by their data, two must pick the same.
void check_pigeonholes(Run *run, uint32_t index, const Value *address) {
    const Machine *machine = run->machine;
    const Event *event = run_event(run, index);
    const Scalar first = machine_first(machine, *address);
    if (!first.region || first.certainty != UNKNOWN || !(first.marks & MARK_OWN_DATA) ||
        first.marks & MARK_OPAQUE || event->is_selective || machine->count < 2)
        return;
    FOR_EACH_LANE(machine, lane)
    if (value_at(address, lane)->number != first.number ||
        (lane != machine->ids[0] && value_at(address, lane)->print == first.print))
        return;
    View *view = run_view(run, first.region);
    const bool counts_blocks =
        !view->is_shared && run->block_number == 0 && amounts_are_exact(run->fact->grid);
    const int64_t updates =
        saturating_product(machine->count * MAX(event->round, 1),
                           counts_blocks ? MAX(amounts_product(run->fact->grid) - 1, 1) : 1);
    if (view->buffer.size.certainty == EXACT && view->buffer.space != SPACE_LOCAL &&
        updates > view->buffer.size.number / event->bytes) {
        run_event(run, index)->region = first.region;
        note_conflict(run, view, (Touch){index, machine->ids[0], 0}, (Touch){index, machine->ids[1], 0},
                      &first);
    }
}

void end_epoch(Run *run) {
    for (guint i = 0; i < run->shared_views->len; i++) {
        View *view = run->shared_views->pdata[i];
        check_scattered(run, view);
        view->scattered[0] = view->scattered[1] = (Scatter){0};
    }
    run->epoch++;
    run->barrier_clock = run->host->memory->clock;
    run->machine->synchronisations++;
}
