#include "analyzer/device/check/trails.h"

enum { MAX_CLOSED = 16, MAX_ENDS_OF_PLACE = 3 };

typedef struct {
    Trail *trail;
    const Syncs *syncs;
    Direction direction;
    Leniency leniency;
    // The lanes that are reached by way of a fence of each scope. The first set has all that are reached.
    LaneSet reached[THREAD_SCOPE_SYSTEM + 1];
    const Sync *fences[THREAD_SCOPE_SYSTEM + 1];
    TrailEnd closed[MAX_CLOSED]; // Words whose further signals are a later round's, or whose waits are spent.
    uint32_t closed_count;
} Walk;

static LaneSet common(const LaneSet *a, const LaneSet *b) {
    LaneSet both;
    for (int i = 0; i < MAX_WARPS; i++) both.warps[i] = a->warps[i] & b->warps[i];
    return both;
}

static bool overlap(const LaneSet *a, const LaneSet *b) {
    const LaneSet both = common(a, b);
    return lanes_any(&both);
}

static void meet(Walk *walk, const Sync *sync) {
    for (ThreadScope scope = 0; scope <= THREAD_SCOPE_SYSTEM && overlap(&walk->reached[scope], &sync->lanes);
         scope++)
        for (int i = 0; i < MAX_WARPS; i++)
            if (sync->kind == SYNC_BARRIER || walk->reached[scope].warps[i] & sync->lanes.warps[i])
                walk->reached[scope].warps[i] |= sync->lanes.warps[i];
}

static bool faces_walk(const Walk *walk, const Sync *sync) {
    return walk->direction == TRAIL_AFTER ? sync->atomic.releases : sync->atomic.acquires;
}

static void pass(Walk *walk, const Sync *fence, ThreadScope widest) {
    const LaneSet lanes = common(&walk->reached[0], &fence->lanes);
    for (ThreadScope scope = THREAD_SCOPE_THREAD; scope <= widest; scope++)
        lanes_unite(&walk->reached[scope], &lanes);
    walk->fences[widest] = fence;
}

static TrailEnd end_at(const Walk *walk, const Sync *sync) {
    const LaneSet lanes = common(&walk->reached[0], &sync->lanes);
    TrailEnd end = {.sync = sync, .word = syncs_word(walk->syncs, sync, &lanes), .lane = lanes_first(&lanes)};
    while (end.fenced < THREAD_SCOPE_SYSTEM && overlap(&walk->reached[end.fenced + 1], &lanes)) end.fenced++;
    end.fence = walk->fences[end.fenced];
    if (faces_walk(walk, sync) && sync->atomic.scope > end.fenced) {
        end.fenced = sync->atomic.scope;
        end.fence = sync;
    }
    return end;
}

// Further rounds of a loop add nothing, unless they bring a fence. Volatile data must leave room for flags.
static void keep(Trail *trail, TrailEnd end) {
    const Sync *sync = end.sync;
    const bool may_be_data = sync->kind == SYNC_FLAG && !sync->atomic.operation && !sync->is_spin;
    if (may_be_data && !sync->is_tested && !end.fenced && trail->count >= MAX_TRAIL_ENDS / 2) return;
    uint32_t of_place = 0;
    for (uint32_t i = 0; i < trail->count; i++) {
        const TrailEnd *known = &trail->ends[i];
        of_place += known->sync->place.node == sync->place.node && known->fenced >= end.fenced;
        if (sync->kind == SYNC_FLAG && !sync->is_spin && of_place == MAX_ENDS_OF_PLACE) return;
        if (known->sync->kind == end.sync->kind && known->sync->place.node == end.sync->place.node &&
            known->word == end.word && known->fenced >= end.fenced &&
            (end.sync->kind >= SYNC_FLAG ? known->sync->area == end.sync->area
                                         : known->sync->key == end.sync->key))
            return;
    }
    if (trail->count < MAX_TRAIL_ENDS) trail->ends[trail->count++] = end;
}

static bool has_word(const TrailEnd *ends, uint32_t count, const TrailEnd *end) {
    for (uint32_t i = 0; i < count; i++)
        if (ends_share_word(&ends[i], end) && ends[i].word == end->word) return true;
    return false;
}

static bool has_signalled(const Trail *trail, const TrailEnd *end) {
    for (uint32_t i = 0; i < trail->count; i++)
        if (!trail->ends[i].sync->waits && has_word(&trail->ends[i], 1, end)) return true;
    return false;
}

static void reach_flag(Walk *walk, const Sync *flag) {
    TrailEnd end = end_at(walk, flag);
    const bool is_closed = has_word(walk->closed, walk->closed_count, &end);
    bool closes = flag->signals && !flag->is_spin && !flag->is_tested;
    if (walk->direction == TRAIL_AFTER) {
        closes = flag->waits && end.word &&
                 (flag->atomic.operation == ATOMIC_COUNT || has_signalled(walk->trail, &end));
        if (flag->signals && !is_closed) keep(walk->trail, end);
    } else if (flag->waits) {
        end.is_spent = is_closed;
        keep(walk->trail, end);
    }
    if (closes && !is_closed && walk->closed_count < MAX_CLOSED) walk->closed[walk->closed_count++] = end;
}

// The far side of a barrier is reached if its near side was, in a turn that leads there.
static void cross(Walk *walk, const Sync *far) {
    for (uint32_t i = 0; i < walk->trail->count; i++) {
        const TrailEnd *near = &walk->trail->ends[i];
        const Sync *arrival = walk->direction == TRAIL_AFTER ? near->sync : far;
        const Sync *departure = walk->direction == TRAIL_AFTER ? far : near->sync;
        if (near->sync->kind >= SYNC_FENCE || near->sync->key != far->key || arrival->turn > departure->turn)
            continue;
        for (ThreadScope scope = 0; scope <= near->fenced; scope++)
            lanes_unite(&walk->reached[scope], &far->lanes);
    }
}

static void step(Walk *walk, const Sync *sync) {
    const bool is_lenient = walk->leniency == TRAIL_LENIENT;
    if (sync->kind == (walk->direction == TRAIL_AFTER ? SYNC_DEPARTURE : SYNC_ARRIVAL)) {
        cross(walk, sync);
        return;
    }
    if (!overlap(&walk->reached[0], &sync->lanes)) return;
    switch (sync->kind) {
    case SYNC_BARRIER:
    case SYNC_WARP:
        if (is_lenient || !sync->is_possible) meet(walk, sync);
        break;
    case SYNC_ARRIVAL:
    case SYNC_DEPARTURE: keep(walk->trail, end_at(walk, sync)); break;
    case SYNC_FENCE:
        if (faces_walk(walk, sync)) pass(walk, sync, sync->atomic.scope);
        break;
    case SYNC_FLAG: reach_flag(walk, sync); break;
    case SYNC_UNKNOWN:
        if (!is_lenient) break;
        pass(walk, sync, THREAD_SCOPE_SYSTEM);
        keep(walk->trail, end_at(walk, sync));
    }
}

void trail_follow(Trail *trail, const Syncs *syncs, Touch from, Touch rival, Direction direction,
                  Leniency leniency) {
    const Execution *execution = syncs->execution;
    const uint8_t block = execution_instruction(execution, from.time)->block;
    const bool is_one_block = rival.time && execution_instruction(execution, rival.time)->block == block;
    const bool is_forward = direction == TRAIL_AFTER;
    Walk walk = {.trail = trail, .syncs = syncs, .direction = direction, .leniency = leniency};
    trail->count = 0;
    trail->meets_rival = false;
    lanes_add(&walk.reached[0], from.lane);
    if (leniency == TRAIL_WHOLE_BLOCK) walk.reached[0] = execution->threads;
    // A leader may signal for its warp once a vote has waited for what the other lanes read.
    if (leniency == TRAIL_LENIENT && is_forward &&
        execution_instruction(execution, from.time)->kind == ACCESS_READ &&
        (!is_one_block || from.lane / WARP_LANES != rival.lane / WARP_LANES))
        walk.reached[0].warps[from.lane / WARP_LANES] = UINT32_MAX;
    // Going back from 0 wraps round, and so ends the loop too.
    for (guint i = syncs_find(syncs, from.time) - !is_forward; i < syncs->all->len;
         i = is_forward ? i + 1 : i - 1) {
        const Sync *sync = syncs_at(syncs, i);
        // Two accesses of one block lie between the same two of its barriers.
        if (sync->block != block || (is_one_block && sync->kind == SYNC_BARRIER && !sync->is_possible)) break;
        step(&walk, sync);
        trail->meets_rival |= is_one_block && is_forward && sync->position < 2 * rival.time &&
                              lanes_have(&walk.reached[0], rival.lane);
    }
}
