#include "analyzer/device/execute/warps.h"

#include "analyzer/device/execute/barriers.h"

#include <string.h>

// The lanes of one warp that call with the same mask.
typedef struct {
    uint16_t lanes[WARP_LANES];
    uint32_t count;
    uint32_t members; // The same lanes, as a mask.
    Scalar mask;
    bool is_whole; // They are sure to be all that take part.
} Team;

typedef struct {
    const WarpCall *call;
    LaneSet left, live;
    uint32_t warp;
} Teams;

static Teams teams_of(const WarpCall *call) {
    const Execution *execution = call->execution;
    Teams teams = {call, execution->machine->active, execution->threads, 0};
    const LaneSet departed = execution_departed(execution, false);
    lanes_remove(&teams.live, &departed);
    return teams;
}

static bool next_team(Teams *teams, Team *team) {
    while (teams->warp < MAX_WARPS && !teams->left.warps[teams->warp]) teams->warp++;
    if (teams->warp >= MAX_WARPS) return false;
    uint32_t *left = &teams->left.warps[teams->warp];
    team->count = team->members = 0;
    team->mask = *value_at(&teams->call->masks, teams->warp * WARP_LANES + (uint32_t)__builtin_ctz(*left));
    for (uint32_t bits = *left; bits; bits &= bits - 1) {
        const uint32_t lane = teams->warp * WARP_LANES + (uint32_t)__builtin_ctz(bits);
        const Scalar *mask = value_at(&teams->call->masks, lane);
        if (!scalar_same(mask, &team->mask)) continue;
        team->lanes[team->count++] = (uint16_t)lane;
        team->members |= bits & -bits;
    }
    *left &= ~team->members;
    team->is_whole = team->mask.certainty != UNKNOWN && !teams->call->execution->machine->doubt.forked &&
                     ((uint32_t)team->mask.number & teams->live.warps[teams->warp]) == team->members;
    return true;
}

Value lane_numbers(Machine *machine, uint32_t divisor, uint32_t modulus) {
    const Value value = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) value.lanes[lane] = scalar_exact(lane / divisor % modulus);
    return value;
}

Value segment_masks(Machine *machine, uint32_t width) {
    if (width == WARP_LANES) return value_uniform(scalar_exact(UINT32_MAX));
    const Value masks = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane)
    masks.lanes[lane] = scalar_exact(((1U << width) - 1) << lane % WARP_LANES / width * width);
    return masks;
}

Value active_masks(Execution *execution) {
    Machine *machine = execution->machine;
    const Value masks = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) {
        const uint32_t active = machine->active.warps[lane / WARP_LANES];
        masks.lanes[lane] = machine->doubt.forked
                                ? scalar_unknown(hash_mix(active, 0), MARK_DATA | MARK_OPAQUE)
                                : scalar_exact(active);
    }
    return masks;
}

WarpCall warp_meet(Execution *execution, const IrNode *node, Value masks) {
    execution_emit(execution, &(Event){EVENT_WARP_CALL, node, .masks = &masks});
    meet_warps(execution);
    return (WarpCall){execution, node, masks};
}

void warp_sync(const WarpCall *call) {
    sync_lanes(call->execution, &call->masks);
}

// The lanes whose results are undefined. The first stands for them all.
typedef struct {
    LaneSet lanes;
    ShuffleEvent event;
} Strays;

static void add_stray(Strays *strays, uint32_t lane, uint32_t source) {
    lanes_add(&strays->lanes, lane);
    if (!strays->event.lanes)
        strays->event = (ShuffleEvent){.lanes = &strays->lanes, .lane = lane, .source_lane = source};
}

static void announce_strays(const WarpCall *call, Strays *strays, Value *result, Value operand,
                            int64_t width) {
    if (!strays->event.lanes) return;
    strays->event.mask = (uint32_t)value_at(&call->masks, strays->event.lane)->number;
    strays->event.operand = value_at(&operand, strays->event.lane)->number;
    strays->event.result = result;
    strays->event.width = width;
    execution_emit(call->execution, &(Event){EVENT_SHUFFLE, call->node, .shuffle = strays->event});
}

// A lane that would read from outside its segment keeps its own value.
static uint32_t source_of(WarpOperation operation, uint32_t lane, uint32_t operand, uint32_t width) {
    const uint32_t base = lane & ~(width - 1);
    if (operation == WARP_SHUFFLE) return base + operand % width;
    operand %= WARP_LANES;
    if (operation == WARP_SHUFFLE_UP) return lane - base >= operand ? lane - operand : lane;
    const uint32_t source = operation == WARP_SHUFFLE_DOWN ? lane + operand : lane ^ operand;
    return source < base + width ? source : lane;
}

static bool leaves_out(const Scalar *mask, uint32_t lane) {
    return mask->certainty != UNKNOWN && !(mask->marks & MARK_GUESS) &&
           !((uint32_t)mask->number >> lane % WARP_LANES & 1);
}

Value warp_shuffle(const WarpCall *call, WarpOperation operation, Value value, Value operand, Scalar width) {
    Machine *machine = call->execution->machine;
    if (width.certainty != EXACT || width.marks & MARK_GUESS) return machine_opaque(machine);
    const bool has_segments = is_shuffle_width(width.number);
    const uint32_t segment = has_segments ? (uint32_t)width.number : WARP_LANES;
    Value result = machine_temporary(machine);
    const uint64_t salt = ++machine->memory->clock;
    Strays strays = {0};
    FOR_EACH_LANE(machine, lane) {
        const Scalar *by = value_at(&operand, lane);
        const uint32_t source = source_of(operation, lane, (uint32_t)by->number, segment);
        if (has_segments && by->certainty != UNKNOWN && lanes_have(&machine->active, source) &&
            !leaves_out(value_at(&call->masks, lane), source)) {
            result.lanes[lane] = *value_at(&value, source);
            continue;
        }
        // Lanes that name the same source get the same value, whichever that is.
        const uint64_t asked = operation == WARP_SHUFFLE ? hash_mix(lane / segment, by->fingerprint) : lane;
        result.lanes[lane] = scalar_unknown(hash_mix(salt, asked), MARK_OPAQUE | MARK_DATA);
        if (!has_segments || (by->certainty != UNKNOWN && !(by->marks & MARK_GUESS)))
            add_stray(&strays, lane, source);
    }
    announce_strays(call, &strays, &result, operand, width.number);
    return result;
}

bool vote_named(const char *name, Vote *vote) {
    static const char *const NAMES[][2] = {[VOTE_BALLOT] = {"__ballot_sync", "ballot"},
                                           [VOTE_ANY] = {"__any_sync", "any"},
                                           [VOTE_ALL] = {"__all_sync", "all"},
                                           [VOTE_MATCH_ANY] = {"__match_any_sync", "match_any"},
                                           [VOTE_MATCH_ALL] = {"__match_all_sync", "match_all"}};
    for (*vote = VOTE_BALLOT; *vote <= VOTE_MATCH_ALL; ++*vote)
        if (g_str_equal(name, NAMES[*vote][0]) || g_str_equal(name, NAMES[*vote][1])) return true;
    return false;
}

// A result is as sure as the least sure of what it follows from.
static void rest_on(Scalar *result, const Scalar *operand) {
    result->certainty = MAX(result->certainty, operand->certainty);
    result->sizes |= operand->sizes;
    result->marks |= operand->marks & (MARK_BLOCK | MARK_GUESS | MARK_CAUSES);
    result->suspicion = MAX(result->suspicion, operand->suspicion);
}

static Scalar with_number(Scalar scalar, int64_t number) {
    scalar.number = number;
    scalar.fingerprint = (uint64_t)number;
    return scalar;
}

// The members whose value is `wanted`.
static uint32_t holders_of(const Team *team, const Value *value, const Scalar *wanted) {
    uint32_t holders = 0;
    for (uint32_t i = 0; i < team->count; i++) {
        const Scalar *held = value_at(value, team->lanes[i]);
        holders |= (uint32_t)(held->number == wanted->number && held->region == wanted->region)
                   << team->lanes[i] % WARP_LANES;
    }
    return holders;
}

static void count_votes(const Team *team, Vote vote, const Value *value, Scalar *results) {
    Scalar summary = scalar_exact(0);
    rest_on(&summary, &team->mask);
    uint64_t fingerprint = vote;
    for (uint32_t i = 0; i < team->count; i++) {
        rest_on(&summary, value_at(value, team->lanes[i]));
        fingerprint += hash_mix(value_at(value, team->lanes[i])->fingerprint, team->lanes[i] % WARP_LANES);
    }
    const uint32_t ballot = team->members & ~holders_of(team, value, &(Scalar){0});
    for (uint32_t i = 0; i < team->count; i++) {
        const Scalar *own = value_at(value, team->lanes[i]);
        Scalar *result = &results[team->lanes[i]];
        if (!team->is_whole || summary.certainty == UNKNOWN) {
            *result = scalar_unknown(hash_mix(fingerprint, vote == VOTE_MATCH_ANY ? own->fingerprint : 0),
                                     MARK_DATA | MARK_OPAQUE);
            result->suspicion = summary.suspicion;
        } else if (vote >= VOTE_MATCH_ANY) {
            const uint32_t peers = holders_of(team, value, own);
            const uint32_t all = peers == team->members ? (uint32_t)team->mask.number : 0;
            *result = with_number(summary, vote == VOTE_MATCH_ANY ? peers : all);
        } else {
            const bool holds = vote == VOTE_ANY ? ballot != 0 : ballot == team->members;
            *result = with_number(summary, vote == VOTE_BALLOT ? ballot : holds);
        }
    }
}

Value warp_vote(const WarpCall *call, Vote vote, Value value) {
    const Value result = machine_temporary(call->execution->machine);
    Teams teams = teams_of(call);
    for (Team team; next_team(&teams, &team);) count_votes(&team, vote, &value, result.lanes);
    return result;
}

Value warp_fold(const WarpCall *call, Fold fold, Value value, bool by_shuffles) {
    Value result = machine_temporary(call->execution->machine);
    Teams teams = teams_of(call);
    Strays strays = {0};
    for (Team team; next_team(&teams, &team);) {
        const bool is_named = by_shuffles && team.mask.certainty == EXACT && !(team.mask.marks & MARK_GUESS);
        const uint32_t absent = is_named ? (uint32_t)team.mask.number & ~team.members : 0;
        fold_lanes(fold, team.lanes, team.count, team.is_whole, &value, result.lanes);
        for (uint32_t i = 0; absent && i < team.count; i++) {
            const uint32_t source = teams.warp * WARP_LANES + (uint32_t)__builtin_ctz(absent);
            if (fold.kind == FOLD_TOTAL || source < team.lanes[i]) add_stray(&strays, team.lanes[i], source);
        }
    }
    announce_strays(call, &strays, &result, value_uniform(scalar_exact(0)), WARP_LANES);
    return result;
}

Value block_vote(const Execution *execution, const IrNode *node, const Value *operands) {
    const Machine *machine = execution->machine;
    const Value unknown =
        value_uniform(scalar_unknown(hash_mix(execution->epoch, 0), MARK_DATA | MARK_OPAQUE));
    if (!node->count || machine->doubt.forked || machine->count != machine->width) return unknown;
    Scalar summary = scalar_exact(0);
    uint32_t count = 0;
    FOR_EACH_LANE(machine, lane) {
        rest_on(&summary, value_at(operands, lane));
        count += value_at(operands, lane)->number != 0;
    }
    if (summary.certainty == UNKNOWN) return unknown;
    const char *name = node->function->name;
    const bool holds = g_str_has_suffix(name, "_or") ? count > 0 : count == machine->count;
    return value_uniform(with_number(summary, g_str_has_suffix(name, "_count") ? count : holds));
}

Value execute_warp_call(Execution *execution, const IrNode *node, const Value *operands) {
    Machine *machine = execution->machine;
    const WarpOperation operation = node->function->model->warp;
    if (operation == WARP_ACTIVE_MASK) return active_masks(execution);
    const WarpCall call =
        warp_meet(execution, node, node->count ? operands[0] : segment_masks(machine, WARP_LANES));
    if (operation == WARP_SYNC) warp_sync(&call);
    if (node->count < (operation >= WARP_SHUFFLE ? 3 : 2)) return machine_opaque(machine);
    if (operation >= WARP_SHUFFLE)
        return warp_shuffle(&call, operation, operands[1], operands[2],
                            node->count > 3 ? machine_first(machine, operands[3]) : scalar_exact(WARP_LANES));
    Vote vote = VOTE_BALLOT;
    if (!vote_named(node->function->name, &vote))
        return warp_fold(&call, fold_named(FOLD_TOTAL, node->function->name, node->type), operands[1], false);
    const Value result = warp_vote(&call, vote, operands[1]);
    if (vote == VOTE_MATCH_ALL && node->count > 2)
        machine_store(machine, node, operands[2], &IR_INT,
                      machine_unary(machine, OP_CONVERT, &IR_UNSIGNED, &IR_BOOL, result));
    return result;
}
