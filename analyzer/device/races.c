// Remembers who last touched each word, and finds accesses that nothing orders. Words are keyed by the
// fingerprint of their address, so two accesses conflict only if they meet whatever the sizes are.
#include "analyzer/device/run.h"

enum { MAX_SCANNED_BYTES = 1 << 18 };

static bool are_concurrent(const Run *run, Touch earlier, Touch later) {
    if (!earlier.event) return false;
    const Event *first = run_event(run, earlier.event);
    if (first->block != run->block_number) return true;
    if (first->epoch != run->epoch || earlier.lane == later.lane) return false;
    return earlier.lane / WARP_LANES != later.lane / WARP_LANES ||
           run->warp_synced_at[earlier.lane] <= earlier.event ||
           run->warp_synced_at[later.lane] <= earlier.event;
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
    if (run->is_unordered || view->raced_epoch == run->epoch || race_is_excused(run, view, first, second))
        return;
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
// overwritten unread through the other, and then looked for through the first. A kernel that has handed a
// value from one to the other knows that they are the same.
static void follow_arrays(Run *run, const View *view, Word *word, Touch touch, const Scalar *address) {
    const Event *event = run_event(run, touch.event);
    if (!word->write.event) return;
    const Event *write = run_event(run, word->write.event);
    if (have_one_name(run, write->region, event->region)) return;
    if (event->kind != ACCESS_READ) {
        const bool was_read = word->reads[0].event > word->write.event;
        word->overwritten = was_read ? 0 : write->region;
        word->has_two_names = true;
        return;
    }
    run->shares_arrays |= !word->has_two_names;
    if (run->shares_arrays || !word->overwritten || !have_one_name(run, word->overwritten, event->region) ||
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
        first.marks & MARK_OPAQUE || event->may_be_few || machine->count < 2)
        return;
    FOR_EACH_LANE(machine, lane)
    if (value_at(address, lane)->number != first.number ||
        (lane != machine->ids[0] && value_at(address, lane)->fingerprint == first.fingerprint))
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
