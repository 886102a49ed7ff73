#include "analyzer/device/check/outsiders.h"

#include "analyzer/device/check/trails.h"

static SeenAccess seen_in(const AccessEvent *access, uint16_t lane) {
    return (SeenAccess){{access->time, lane, 0}, access->area, *value_at(access->address, lane)};
}

static void keep_first(Lapse *kept, const Lapse *lapse) {
    if (!kept->data.touch.time) *kept = *lapse;
}

static void note_flag(Outsiders *outsiders, const Sync *flag, const AccessEvent *access, guint index) {
    const SeenAccess here = seen_in(access, access->lanes[0]);
    if (flag->is_spin && (!flag->signals || !access->stored)) {
        // A block that signals and then waits for an answer is shaking hands.
        if (outsiders->signal.flag.touch.time > outsiders->written.touch.time)
            keep_first(&outsiders->unfenced, &outsiders->signal);
        outsiders->wait = (Lapse){.flag = here, .sync = index};
    } else if (flag->signals && !flag->waits && instruction_is_strong(access->instruction)) {
        outsiders->signal = (Lapse){outsiders->written, here, index};
        if (space_is_host(access->area->buffer.space) && !access->instruction->is_spread &&
            outsiders->host_data.touch.time)
            outsiders->unflushed = (Lapse){outsiders->host_data, here, index};
    }
}

// The waiting thread has no work of its own after the wait, and goes on to read along with all the others.
static void note_follower(Outsiders *outsiders, const Syncs *syncs, const AccessEvent *access) {
    Lapse *wait = &outsiders->wait;
    if (!wait->flag.touch.time || wait->data.touch.time) return;
    const Machine *machine = syncs->execution->machine;
    const LaneSet *waiters = &syncs_at(syncs, wait->sync)->lanes;
    const uint16_t last = machine->ids[machine->count - 1];
    const uint16_t other = lanes_have(waiters, last) ? machine->ids[0] : last;
    if (lanes_have(waiters, other) || !lanes_within(waiters, &machine->active) || machine->doubt.forked)
        *wait = (Lapse){0};
    else if (!access->stored && access->area && !access->area->is_shared && !access->area->written_at &&
             access->area->buffer.space != SPACE_CONSTANT && access->lane_count > 1)
        wait->data = seen_in(access, other);
}

static void note_access(Outsiders *outsiders, const Syncs *syncs, const AccessEvent *access) {
    const guint last = syncs->all->len - 1;
    const Sync *flag =
        syncs->all->len && syncs_at(syncs, last)->position == 2 * access->time ? syncs_at(syncs, last) : NULL;
    const bool is_global = access->area && !access->area->is_shared;
    if (flag && is_global) note_flag(outsiders, flag, access, last);
    if (!flag || !flag->is_spin) note_follower(outsiders, syncs, access);
    if (!is_global || access->instruction->kind != ACCESS_WRITE) return;
    if (!flag) outsiders->written = seen_in(access, access->lanes[0]);
    if (space_is_host(access->area->buffer.space) && (!flag || access->instruction->is_spread))
        outsiders->host_data = seen_in(access, access->lanes[0]);
}

void outsiders_note(Outsiders *outsiders, const Syncs *syncs, const Event *event) {
    if (event->kind == EVENT_ACCESS) {
        note_access(outsiders, syncs, event->access);
    } else if (event->kind == EVENT_BLOCK_END) {
        if (!syncs->execution->machine->ending) keep_first(&outsiders->unshared, &outsiders->wait);
        outsiders->written = outsiders->host_data = (SeenAccess){0};
        outsiders->signal = outsiders->wait = (Lapse){0};
    } else if (event->kind != EVENT_COMPARISON && (event->kind != EVENT_FENCE || !event->fence.scope) &&
               outsiders->wait.flag.touch.time) {
        outsiders->wait = (Lapse){0};
    }
}

static bool has_counterpart(const Syncs *syncs, const Sync *flag) {
    for (guint i = 0; i < syncs->all->len; i++) {
        const Sync *other = syncs_at(syncs, i);
        if (other->area == flag->area && (flag->waits ? other->signals : other->waits) &&
            (other->word == flag->word || !other->word || !flag->word))
            return true;
    }
    return false;
}

static void add_lapse(const Syncs *syncs, Candidates *candidates, const Lapse *lapse, OrderHazard ordering) {
    const Execution *execution = syncs->execution;
    const SeenAccess *both[] = {&lapse->data, &lapse->flag};
    Access accesses[2];
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++)
        accesses[i] = execution_describe(execution, execution_instruction(execution, both[i]->touch.time),
                                         both[i]->touch.lane, amount_of(both[i]->address));
    const bool is_signal = ordering.fault == LACKS_RELEASE;
    *(is_signal ? &ordering.signal : &ordering.wait) = accesses[1].place;
    ordering.has_outsider = true;
    candidates_add(candidates, (uintptr_t)accesses[1].place.node,
                   &(Candidate){.kind = CANDIDATE_OUTSIDER,
                                .hazard = {.kind = HAZARD_CONFLICT,
                                           .launch = execution->trial.fact,
                                           .place = accesses[is_signal].place,
                                           .first = accesses[is_signal],
                                           .second = accesses[!is_signal],
                                           .buffer = lapse->data.area->buffer,
                                           .ordering = ordering}});
}

static void check_release(const Syncs *syncs, Candidates *candidates, const Lapse *lapse,
                          ThreadScope needed) {
    if (!lapse->data.touch.time || has_counterpart(syncs, syncs_at(syncs, lapse->sync))) return;
    const Sync *signal = syncs_at(syncs, lapse->sync);
    Trail trail;
    // With no rival, the trail goes on past the block's barriers.
    trail_follow(&trail, syncs, lapse->data.touch, (Touch){0}, TRAIL_AFTER, TRAIL_LENIENT);
    const TrailEnd *best = NULL;
    for (const TrailEnd *end = trail.ends; end < trail.ends + trail.count; end++)
        if (end->sync->place.node == signal->place.node && (!best || end->fenced > best->fenced)) best = end;
    // Without any fence, the host's two words may just be two results.
    if (!best || best->fenced >= needed ||
        (needed == THREAD_SCOPE_SYSTEM && !best->fence && signal->area == lapse->data.area))
        return;
    add_lapse(syncs, candidates, lapse,
              (OrderHazard){.fault = LACKS_RELEASE,
                            .fence = best->fence ? best->fence->place : (Place){0},
                            .scope = best->fenced,
                            .needed = needed,
                            .names_order = signal->atomic.names_order});
}

void outsiders_finish(const Outsiders *outsiders, const Syncs *syncs, Candidates *candidates) {
    // Where the run saw both parties, their conflict says it better.
    for (guint i = 0; i < candidates->all->len; i++) {
        const Candidate *conflict = candidates->all->pdata[i];
        if (conflict->kind == CANDIDATE_CONFLICT && conflict->hazard.ordering.fault) return;
    }
    if (outsiders->unshared.data.touch.time)
        add_lapse(syncs, candidates, &outsiders->unshared, (OrderHazard){.fault = LACKS_BARRIER_AFTER_WAIT});
    check_release(syncs, candidates, &outsiders->unflushed, THREAD_SCOPE_SYSTEM);
    check_release(syncs, candidates, &outsiders->unfenced, THREAD_SCOPE_CLUSTER);
}
