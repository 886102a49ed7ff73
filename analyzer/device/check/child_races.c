// A child grid runs beside its parent. It sees what the launching thread did, or was ordered after, before
// the launch; the parent never waits for it, and only a tail launch waits for the parent.
#include "analyzer/device/check/checker.h"
#include "analyzer/device/check/syncs.h"

enum { MAX_CHECKED_BYTES = 4096 };

// Bytes that a child touches.
typedef struct {
    Span span;
    Footprint footprint;
    Place launch;
    ChildStream stream;
    uint32_t stream_region, stream_waits;
    bool is_guarded;
} Claim;

typedef struct {
    uint32_t time;
    uint16_t lane;
} Write;

typedef struct {
    Watch watch;
    bool launches;
    GArray *claims;        // Of Claim, by the running block's children.
    Table writes;          // The latest plain one to each word.
    uint32_t warp_sync_at; // The latest of anything else that may order threads.
    uint32_t maybe_sync_at;
} ChildRaces;

static bool is_guarded(const Doubt *doubt) {
    return doubt->forked || doubt->guessed;
}

static void add_race(const ChildRaces *races, const Claim *claim, Access own, const Area *area,
                     bool precedes_child) {
    Candidate candidate =
        candidate_here(races->watch.execution, CANDIDATE_OUTSIDER, HAZARD_CONFLICT, own.place.node);
    Hazard *hazard = &candidate.hazard;
    hazard->place = own.place;
    hazard->first = own;
    hazard->second = claim->footprint.access;
    hazard->second.kind = claim->span.kind;
    hazard->second.offset = own.offset;
    hazard->buffer = area->buffer;
    hazard->ordering = (OrderHazard){.fault = LACKS_ORDER_WITH_CHILD,
                                     .signal = claim->launch,
                                     .has_outsider = true,
                                     .precedes_child = precedes_child};
    candidates_add(races->watch.candidates, hash_mix((uintptr_t)claim->launch.node, area->index), &candidate);
}

static bool kinds_conflict(AccessKind a, AccessKind b) {
    return a != b || a == ACCESS_WRITE;
}

static bool spans_meet(uint64_t start, int64_t bytes, Span span) {
    return start - span.start < (uint64_t)span.bytes || span.start - start < (uint64_t)bytes;
}

static void on_access(void *state, const Event *event) {
    ChildRaces *races = state;
    const AccessEvent *access = event->access;
    if (!races->launches || !access->area || access->area->is_shared) return;
    const Execution *execution = races->watch.execution;
    const Instruction *instruction = access->instruction;
    // The parent may be polling a flag of its child's.
    if (instruction_is_strong(instruction)) {
        races->maybe_sync_at = access->time;
        if (access->result) g_array_set_size(races->claims, 0);
        return;
    }
    for (uint32_t i = 0; access->stored && i < access->touch_count; i++)
        *TABLE_AT(&races->writes, Write, access->touches[i].word) =
            (Write){access->time, access->touches[i].lane};
    for (guint i = 0; i < races->claims->len; i++) {
        const Claim *claim = &g_array_index(races->claims, Claim, i);
        if (claim->footprint.region != access->area->region->id ||
            claim->stream_waits != execution->stream_waits ||
            !kinds_conflict(instruction->kind, claim->span.kind) ||
            (claim->is_guarded && is_guarded(&execution->machine->doubt)))
            continue;
        for (uint32_t j = 0; j < access->lane_count; j++) {
            const Scalar *address = value_at(access->address, access->lanes[j]);
            if (!spans_meet(address->fingerprint, instruction->bytes, claim->span)) continue;
            add_race(races, claim,
                     execution_describe(execution, instruction, access->lanes[j], amount_of(*address)),
                     access->area, false);
            break;
        }
    }
}

static void check_earlier_writes(ChildRaces *races, const Claim *claim, const Area *area) {
    const Execution *execution = races->watch.execution;
    const uint32_t launcher = execution->machine->ids[0];
    for (int64_t offset = 0; offset < MIN(claim->span.bytes, MAX_CHECKED_BYTES); offset += 4) {
        const uint64_t address = claim->span.start + (uint64_t)offset;
        const Write write =
            *TABLE_AT(&races->writes, Write, storage_find_word(&execution->storage, area, 0, address));
        const Instruction *instruction = execution_instruction(execution, write.time);
        if (write.time <= races->maybe_sync_at || write.lane == launcher ||
            instruction->epoch != execution->epoch || (claim->is_guarded && instruction->is_on_data) ||
            (write.lane / WARP_LANES == launcher / WARP_LANES && write.time < races->warp_sync_at))
            continue;
        const Amount at = {(int64_t)address, fingerprint_is_constant(address) ? EXACT : UNKNOWN, 0};
        add_race(races, claim, execution_describe(execution, instruction, write.lane, at), area, true);
        return;
    }
}

// Children in one stream take turns.
static void check_siblings(const ChildRaces *races, const Claim *claim, const Area *area, guint count) {
    for (guint i = 0; i < count && claim->stream != CHILD_ON_UNKNOWN; i++) {
        const Claim *other = &g_array_index(races->claims, Claim, i);
        if (other->footprint.region != claim->footprint.region || other->stream == CHILD_ON_UNKNOWN ||
            other->stream_waits != claim->stream_waits || (other->is_guarded && claim->is_guarded) ||
            (other->stream == claim->stream && other->stream_region == claim->stream_region &&
             claim->stream != CHILD_ON_NEW) ||
            !kinds_conflict(other->span.kind, claim->span.kind) ||
            !spans_meet(claim->span.start, claim->span.bytes, other->span))
            continue;
        Access own = claim->footprint.access;
        own.kind = claim->span.kind;
        add_race(races, other, own, area, false);
    }
}

static void on_child_end(void *state, const Event *event) {
    ChildRaces *races = state;
    Execution *execution = races->watch.execution;
    const LaunchEvent *launch = &event->launch;
    const GArray *footprints = launch->effects->footprints;
    const guint earlier = races->claims->len;
    for (guint i = 0; launch->stream != CHILD_ON_TAIL && i < footprints->len; i++) {
        const Footprint *footprint = &g_array_index(footprints, Footprint, i);
        for (uint32_t j = 0; j < footprint->span_count; j++) {
            const Area *area = storage_area(&execution->storage, footprint->region);
            const Claim claim = {footprint->spans[j],
                                 *footprint,
                                 machine_place(execution->machine, event->node),
                                 launch->stream,
                                 launch->stream_region,
                                 execution->stream_waits,
                                 is_guarded(&execution->machine->doubt)};
            check_earlier_writes(races, &claim, area);
            check_siblings(races, &claim, area, earlier);
            g_array_append_val(races->claims, claim);
        }
    }
}

static void on_sync(void *state, const Event *event) {
    ChildRaces *races = state;
    const uint32_t now = races->watch.execution->log->len;
    if (event->kind == EVENT_WARP_SYNC)
        races->warp_sync_at = now;
    else
        races->maybe_sync_at = now - 1;
    if (event->kind == EVENT_BLOCK_END) g_array_set_size(races->claims, 0);
}

static void start(void *state) {
    ChildRaces *races = state;
    const GPtrArray *functions = races->watch.execution->trial.profile->functions;
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        races->launches |= function->body && function->body->traits & TRAIT_CUDA;
    }
    races->claims = g_array_new(false, false, sizeof(Claim));
}

static void finish(void *state) {
    ChildRaces *races = state;
    g_array_unref(races->claims);
    g_free(races->writes.elements);
}

const Checker child_races_checker = {.state_size = sizeof(ChildRaces),
                                     .start = start,
                                     .on = {[EVENT_ACCESS] = on_access,
                                            [EVENT_BARRIER] = on_sync,
                                            [EVENT_WARP_SYNC] = on_sync,
                                            [EVENT_PHASE] = on_sync,
                                            [EVENT_BLOCK_END] = on_sync,
                                            [EVENT_CHILD_END] = on_child_end},
                                     .finish = finish};
