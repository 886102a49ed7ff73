// The masks of votes, shuffles and __syncwarp, against the lanes that make the call.
#include "analyzer/device/check/checker.h"

typedef struct {
    Watch watch;
    GPtrArray *prepared; // Of Candidate, each waiting for a value to be used or a lane to go on.
    Candidate *waiting[MAX_BLOCK_THREADS]; // A call that is wrong unless this absent lane just exits.
    uint32_t waiting_count;
    Candidate *call_on_data; // Likewise, for whichever lanes their data keeps away.
    GHashTable *joined;      // The calls in which lanes met others from another side of a branch.
} WarpMasks;

static Candidate *prepare(WarpMasks *masks, const IrNode *node, WarpProblem problem, uint32_t lane,
                          uint32_t mask) {
    const Execution *execution = masks->watch.execution;
    const Machine *machine = execution->machine;
    const uint32_t warp = lane / WARP_LANES;
    Candidate candidate = candidate_here(execution, CANDIDATE_WARP, HAZARD_WARP, node);
    Hazard *hazard = &candidate.hazard;
    hazard->sizes = machine->doubt.parting_sizes;
    hazard->is_certain = false;
    hazard->first = execution_describe(
        execution, &(Instruction){.place = hazard->place, .block = execution->block_number}, lane,
        (Amount){0});
    hazard->warp = (WarpHazard){.problem = problem,
                                .branch = machine->doubt.parted_at,
                                .mask = mask,
                                .calling = machine->active.warps[warp],
                                .exited = execution_departed(execution, false).warps[warp] |
                                          ~execution->threads.warps[warp],
                                .lane = lane % WARP_LANES,
                                .width = WARP_LANES};
    Candidate *kept = g_memdup2(&candidate, sizeof candidate);
    g_ptr_array_add(masks->prepared, kept);
    return kept;
}

static void add(const WarpMasks *masks, const Candidate *candidate) {
    candidates_add(masks->watch.candidates, (uintptr_t)candidate->hazard.place.node, candidate);
}

static void note_lanes_working(WarpMasks *masks) {
    const Machine *machine = masks->watch.execution->machine;
    if (masks->call_on_data && !machine->doubt.forked) add(masks, g_steal_pointer(&masks->call_on_data));
    if (!masks->waiting_count) return;
    FOR_EACH_LANE(machine, lane) {
        if (!masks->waiting[lane]) continue;
        add(masks, g_steal_pointer(&masks->waiting[lane]));
        masks->waiting_count--;
    }
}

// The two sides of a branch may make the same call with the same mask, and then meet in it.
static bool joins_waiting_call(WarpMasks *masks, const IrNode *node, uint32_t warp, uint32_t mask) {
    const uint32_t calling = masks->watch.execution->machine->active.warps[warp];
    bool joins = false;
    for (uint32_t bits = calling; bits; bits &= bits - 1) {
        Candidate **waiting = &masks->waiting[warp * WARP_LANES + (uint32_t)__builtin_ctz(bits)];
        const Hazard *other = *waiting ? &(*waiting)->hazard : NULL;
        if (!other || other->warp.mask != mask || other->warp.calling & calling ||
            strcmp(other->place.node->function->name, node->function->name) != 0)
            continue;
        joins = true;
        g_hash_table_add(masks->joined, (void *)node);
        g_hash_table_add(masks->joined, (void *)other->place.node);
        *waiting = NULL;
        masks->waiting_count--;
    }
    return joins;
}

// A lane that is named, and calls with another mask, is in another call.
static void check_agreement(WarpMasks *masks, const IrNode *node, const Value *given, uint32_t lane) {
    const uint32_t warp = lane / WARP_LANES;
    const uint32_t mask = (uint32_t)value_at(given, lane)->number;
    const uint32_t calling = masks->watch.execution->machine->active.warps[warp];
    for (uint32_t bits = given->lanes ? mask & calling : 0; bits; bits &= bits - 1) {
        const Scalar *other = &given->lanes[warp * WARP_LANES + (uint32_t)__builtin_ctz(bits)];
        if (other->certainty == UNKNOWN || other->marks & MARK_GUESS || (uint32_t)other->number == mask)
            continue;
        Candidate *candidate = prepare(masks, node, WARP_MASKS_DIFFER, lane, mask);
        candidate->hazard.warp.source_lane = (uint32_t)__builtin_ctz(bits);
        candidate->hazard.warp.calling &= ~(bits & -bits);
        add(masks, candidate);
        return;
    }
}

static void check_mask(WarpMasks *masks, const IrNode *node, const Value *given, uint32_t warp) {
    const Execution *execution = masks->watch.execution;
    const uint32_t calling = execution->machine->active.warps[warp];
    const uint32_t live = execution->threads.warps[warp] & ~execution_departed(execution, false).warps[warp];
    uint32_t checked = 0;
    for (uint32_t bits = calling; bits; bits &= bits - 1) {
        const uint32_t lane = warp * WARP_LANES + (uint32_t)__builtin_ctz(bits);
        const Scalar *scalar = value_at(given, lane);
        const uint32_t mask = (uint32_t)scalar->number;
        if (scalar->certainty == UNKNOWN || scalar->marks & MARK_GUESS) return;
        if (!(mask >> lane % WARP_LANES & 1)) {
            add(masks, prepare(masks, node, WARP_CALLER_OMITTED, lane, mask));
            return;
        }
        if (mask == checked) continue;
        checked = mask;
        check_agreement(masks, node, given, lane);
        if (!(mask & live & ~calling) || joins_waiting_call(masks, node, warp, mask)) continue;
        Candidate *candidate = prepare(masks, node, WARP_ABSENT_LANE, lane, mask);
        candidate->hazard.warp.source_lane = (uint32_t)__builtin_ctz(mask & live & ~calling);
        for (uint32_t absent = mask & live & ~calling; absent; absent &= absent - 1) {
            Candidate **waiting = &masks->waiting[warp * WARP_LANES + (uint32_t)__builtin_ctz(absent)];
            masks->waiting_count += !*waiting;
            if (!*waiting) *waiting = candidate;
        }
    }
}

static void find_warp_call(const IrNode *node, void *found) {
    *(bool *)found |=
        node->traits & TRAIT_CALLS || node->kind == IR_ASSEMBLY ||
        (node->kind == IR_CALL && ((node->function->model && node->function->model->effect == CALL_WARP) ||
                                   g_str_has_prefix(node->function->name, "cooperative_groups::") ||
                                   g_str_has_prefix(node->function->name, "cub::")));
}

// A full mask in one side of a branch on each lane's own data is wrong, unless the others exit or make the
// call too.
static void check_data_branch(WarpMasks *masks, const IrNode *node, const Value *given) {
    const Machine *machine = masks->watch.execution->machine;
    const IrNode *branch = machine->doubt.data_branch;
    if (!branch || branch->kind != IR_IF || branch != machine->doubt.warp_branch || given->lanes ||
        given->one.certainty != EXACT || (uint32_t)given->one.number != UINT32_MAX || masks->call_on_data ||
        branch->traits & TRAIT_JUMPS || machine->active.warps[machine->ids[0] / WARP_LANES] != UINT32_MAX)
        return;
    bool others_may_call = false;
    ir_walk(branch->children[2], find_warp_call, &others_may_call);
    if (others_may_call) return;
    masks->call_on_data = prepare(masks, node, WARP_ABSENT_LANE, machine->ids[0], UINT32_MAX);
    WarpHazard *warp = &masks->call_on_data->hazard.warp;
    warp->branch = branch;
    warp->is_on_data = true;
    warp->source_lane = 1;
    warp->calling &= ~(1U << warp->source_lane);
}

static void on_warp_call(void *state, const Event *event) {
    WarpMasks *masks = state;
    const Machine *machine = masks->watch.execution->machine;
    const Value *given = event->masks;
    for (uint32_t warp = 0; warp < MAX_WARPS && !machine->doubt.forked; warp++)
        if (machine->active.warps[warp] &&
            (machine->active.warps[warp] != UINT32_MAX || given->lanes || given->one.number != UINT32_MAX))
            check_mask(masks, event->node, given, warp);
    note_lanes_working(masks);
    check_data_branch(masks, event->node, given);
}

static void on_shuffle(void *state, const Event *event) {
    WarpMasks *masks = state;
    Machine *machine = masks->watch.execution->machine;
    const ShuffleEvent *shuffle = &event->shuffle;
    if (machine->doubt.forked) return;
    const WarpProblem problem = is_shuffle_width(shuffle->width) ? WARP_ABSENT_SOURCE : WARP_BAD_WIDTH;
    Candidate *candidate = prepare(masks, event->node, problem, shuffle->lane, shuffle->mask);
    WarpHazard *warp = &candidate->hazard.warp;
    warp->source_lane = shuffle->source_lane % WARP_LANES;
    warp->operand = shuffle->operand;
    warp->width = shuffle->width;
    const uint16_t suspicion = machine_suspect(
        machine,
        (Suspicion){.kind = SUSPECT_ABSENT_LANE, .place = candidate->hazard.place, .detail = candidate});
    FOR_EACH_LANE(machine, lane)
    if (lanes_have(shuffle->lanes, lane)) shuffle->result->lanes[lane].suspicion = suspicion;
}

static void on_use(void *state, const Event *event) {
    if (event->suspicion->kind != SUSPECT_ABSENT_LANE) return;
    Candidate candidate = *(const Candidate *)event->suspicion->detail;
    candidate.hazard.use = event->node;
    add(state, &candidate);
}

static void on_work(void *state, const Event *event) {
    if (event->kind == EVENT_ACCESS || event->barrier.kind == BARRIER_WRITTEN) note_lanes_working(state);
}

static void on_block_end(void *state, G_GNUC_UNUSED const Event *event) {
    WarpMasks *masks = state;
    if (masks->waiting_count) memset((void *)masks->waiting, 0, sizeof masks->waiting);
    masks->waiting_count = 0;
    masks->call_on_data = NULL;
}

static void start(void *state) {
    WarpMasks *masks = state;
    masks->prepared = g_ptr_array_new_with_free_func(g_free);
    masks->joined = g_hash_table_new(NULL, NULL);
}

static void finish(void *state) {
    WarpMasks *masks = state;
    const GPtrArray *candidates = masks->watch.candidates->all;
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = candidates->pdata[i];
        if (candidate->kind == CANDIDATE_WARP)
            candidate->is_met_elsewhere = g_hash_table_contains(masks->joined, candidate->hazard.place.node);
    }
    g_ptr_array_unref(masks->prepared);
    g_hash_table_unref(masks->joined);
}

const Checker warp_masks_checker = {.state_size = sizeof(WarpMasks),
                                    .start = start,
                                    .on = {[EVENT_WARP_CALL] = on_warp_call,
                                           [EVENT_SHUFFLE] = on_shuffle,
                                           [EVENT_USE] = on_use,
                                           [EVENT_ACCESS] = on_work,
                                           [EVENT_BARRIER] = on_work,
                                           [EVENT_BLOCK_END] = on_block_end},
                                    .finish = finish};
