#include "analyzer/device/execute/flights.h"

#include "analyzer/cuda/ptx.h"
#include "analyzer/device/execute/parts.h"
#include "analyzer/device/execute/transfers.h"
#include "analyzer/device/execute/unseen.h"
#include "analyzer/ir/query.h"

#include <string.h>

// More groups than any wait leaves in flight.
enum { MANY_GROUPS = 64 };

typedef struct {
    LaneSet lanes;
    uint32_t time;
    uint64_t clock;
} Commit;

// The lanes' copies of one kind, from `since` up to `until`, are over when the phase is.
typedef struct {
    LaneSet lanes;
    uint32_t since, until;
    FlightKind kind;
    Phase phase;
} Tie;

// For each lane, the time before which its copies are over: as it knows, as its warp does, and as all do.
typedef struct {
    uint32_t own[MAX_BLOCK_THREADS], warp[MAX_BLOCK_THREADS], block[MAX_BLOCK_THREADS];
    uint32_t waited_at[MAX_BLOCK_THREADS];
} Landings;

struct Flights {
    GArray *commits[2]; // Of plain groups, and of bulk ones.
    GArray *ties;
    Landings landings[WAIT_KINDS];
    uint32_t forgotten_at;
    uint64_t meetings;
    int64_t synchronisations;
};

static struct Flights *flights_of(Execution *execution) {
    if (!execution->flights) {
        struct Flights *flights = execution->flights = g_new0(struct Flights, 1);
        for (size_t i = 0; i < G_N_ELEMENTS(flights->commits); i++)
            flights->commits[i] = g_array_new(false, false, sizeof(Commit));
        flights->ties = g_array_new(false, false, sizeof(Tie));
    }
    return execution->flights;
}

void flights_end(Execution *execution) {
    struct Flights *flights = execution->flights;
    if (!flights) return;
    for (size_t i = 0; i < G_N_ELEMENTS(flights->commits); i++) g_array_unref(flights->commits[i]);
    g_array_unref(flights->ties);
    g_clear_pointer(&execution->flights, g_free);
}

static void tie(Execution *execution, Phase phase, FlightKind kind, uint32_t since) {
    const Tie added = {execution->machine->active, since, execution->log->len, kind, phase};
    if (phase.gate) g_array_append_val(flights_of(execution)->ties, added);
}

void tie_copies(Execution *execution, Phase phase) {
    tie(execution, phase, FLIGHT_IN_GROUP, 0);
}

void tie_copies_to_barrier(Execution *execution, const IrNode *node, Value address) {
    FOR_EACH_PART(execution->machine, parts, &address)
    tie_copies(execution, mbarrier_join(execution, node, parts.scalar, NULL));
}

void start_copy(Execution *execution, const IrNode *node, const AsyncCopy *copy) {
    Machine *machine = execution->machine;
    flights_of(execution);
    const uint32_t since = execution->log->len;
    Transfer transfer = {.alignment = copy->alignment, .flight = copy->kind};
    transfer_range(execution, node, copy->from, copy->read_bytes ? *copy->read_bytes : copy->bytes, transfer,
                   copy->is_joint);
    transfer.writes = true;
    transfer.reduces = copy->reduces;
    transfer_range(execution, node, copy->to, copy->bytes, transfer, copy->is_joint);
    if (copy->kind != FLIGHT_ON_BARRIER) return;
    FOR_EACH_PART(machine, parts, copy->barrier)
    tie(execution, mbarrier_join(execution, node, parts.scalar, copy->counts_bytes ? &copy->bytes : NULL),
        FLIGHT_ON_BARRIER, since);
}

// The least that a map can describe is one aligned piece.
void start_tensor_copy(Execution *execution, const IrNode *node, Value shared, const Value *barrier) {
    flights_of(execution);
    const uint32_t since = execution->log->len;
    const Transfer transfer = {.alignment = BULK_ALIGNMENT,
                               .flight = barrier ? FLIGHT_ON_BARRIER : FLIGHT_IN_BULK_GROUP,
                               .writes = barrier != NULL};
    transfer_range(execution, node, shared, value_uniform(scalar_exact(BULK_ALIGNMENT)), transfer, false);
    escape_pointer(execution, shared, barrier ? UNSEEN_CODE : UNSEEN_READ);
    note_unknown_footprint(execution, node,
                           node->kind == IR_CALL ? node->function->name : "cp.async.bulk.tensor");
    if (!barrier) return;
    FOR_EACH_PART(execution->machine, parts, barrier)
    tie(execution, mbarrier_join(execution, node, parts.scalar, NULL), FLIGHT_ON_BARRIER, since);
}

void commit_copies(Execution *execution, FlightKind kind) {
    Machine *machine = execution->machine;
    machine->pipelined_at = machine->memory->clock;
    const Commit commit = {machine->active, execution->log->len, machine->memory->clock};
    g_array_append_val(flights_of(execution)->commits[kind == FLIGHT_IN_BULK_GROUP], commit);
}

static void spread_news(const Execution *execution, bool to_block) {
    struct Flights *flights = execution->flights;
    const size_t bytes = execution->machine->width * sizeof(uint32_t);
    for (Landings *landings = flights->landings; landings < flights->landings + WAIT_KINDS; landings++) {
        memcpy(landings->warp, landings->own, bytes);
        if (to_block) memcpy(landings->block, landings->own, bytes);
    }
}

// What lanes have waited for is known to those that they have met since.
static void catch_up(const Execution *execution) {
    struct Flights *flights = execution->flights;
    const uint64_t meetings = meetings_so_far(execution);
    if (meetings != flights->meetings || execution->machine->synchronisations != flights->synchronisations)
        spread_news(execution, meetings != flights->meetings);
    flights->meetings = meetings;
    flights->synchronisations = execution->machine->synchronisations;
}

void publish_copies(Execution *execution) {
    if (execution->flights) spread_news(execution, true);
}

// When the lane committed the group that has `later` more after it; 0 if there is none.
static uint32_t commit_time(const GArray *commits, uint32_t lane, int64_t later, uint32_t since) {
    for (guint i = commits->len; i-- > 0;) {
        const Commit *commit = &g_array_index(commits, Commit, i);
        if (commit->time <= since) break;
        if (lanes_have(&commit->lanes, lane) && later-- <= 0) return commit->time;
    }
    return 0;
}

void await_groups(Execution *execution, WaitKind kind, Value left) {
    struct Flights *flights = flights_of(execution);
    Machine *machine = execution->machine;
    machine->pipelined_at = machine->memory->clock;
    catch_up(execution);
    Landings *landings = &flights->landings[kind];
    FOR_EACH_LANE(machine, lane) {
        const Scalar *count = value_at(&left, lane);
        const uint32_t time =
            commit_time(flights->commits[kind != WAIT_FOR_GROUPS], lane,
                        count->certainty == UNKNOWN ? 0 : count->number, landings->own[lane]);
        landings->own[lane] = MAX(landings->own[lane], time);
        landings->waited_at[lane] = execution->log->len;
    }
    machine->steps += machine->count;
    if (kind == WAIT_FOR_BULK_GROUPS) await_groups(execution, WAIT_FOR_BULK_SOURCES, left);
}

void forget_copies(Execution *execution) {
    if (execution->flights) execution->flights->forgotten_at = execution->log->len;
}

static Unwaited state_in_group(const Execution *execution, const Instruction *copy, uint32_t time,
                               uint32_t starter, uint32_t lane) {
    const struct Flights *flights = execution->flights;
    const bool is_bulk = copy->flight == FLIGHT_IN_BULK_GROUP;
    const WaitKind bulk_kind = copy->kind == ACCESS_READ ? WAIT_FOR_BULK_SOURCES : WAIT_FOR_BULK_GROUPS;
    const Landings *landings = &flights->landings[is_bulk ? bulk_kind : WAIT_FOR_GROUPS];
    if (time < landings->own[starter]) {
        const bool is_known = lane == starter || time < landings->block[starter] ||
                              (lane / WARP_LANES == starter / WARP_LANES && time < landings->warp[starter]);
        // With no barrier since the copy began, this is a race like any other.
        return is_known || copy->epoch == execution->epoch ? UNWAITED_NOT : UNWAITED_BY_OTHER;
    }
    if (landings->waited_at[starter] <= time) return UNWAITED_AT_ALL;
    return commit_time(flights->commits[is_bulk], starter, 0, time) ? UNWAITED_LEFT : UNWAITED_UNCOMMITTED;
}

Unwaited copy_state(Execution *execution, uint32_t time, uint32_t starter, uint32_t lane) {
    const struct Flights *flights = execution->flights;
    if (time < MAX(flights->forgotten_at, phases_lost_at(execution))) return UNWAITED_NOT;
    catch_up(execution);
    const Instruction *copy = execution_instruction(execution, time);
    Unwaited state = copy->flight == FLIGHT_ON_BARRIER ? UNWAITED_PHASE
                                                       : state_in_group(execution, copy, time, starter, lane);
    for (guint i = flights->ties->len; state && i-- > 0;) {
        const Tie *tied = &g_array_index(flights->ties, Tie, i);
        if (tied->until <= time) break;
        if (tied->since > time || tied->kind != copy->flight || !lanes_have(&tied->lanes, starter)) continue;
        static const Unwaited STATES[] = {[PHASE_SEEN] = UNWAITED_NOT,
                                          [PHASE_UNSEEN] = UNWAITED_PHASE,
                                          [PHASE_SHORT] = UNWAITED_BYTES,
                                          [PHASE_AHEAD] = UNWAITED_NOT};
        state = STATES[phase_view(execution, tied->phase, lane)];
    }
    return state;
}

typedef struct {
    GHashTable *seen;
    bool may_wait, may_commit;
} Survey;

static void survey_node(const IrNode *node, void *context) {
    Survey *survey = context;
    survey->may_wait |= node->kind == IR_INDIRECT || node->loss == LOSS_UNPARSED;
    for (uint32_t i = 0; node->kind == IR_ASSEMBLY && i < node->assembly->instruction_count; i++) {
        const PtxEffect effect = node->assembly->instructions[i].effect;
        survey->may_wait |= effect == PTX_ASYNC_WAIT || effect == PTX_MBARRIER_WAIT || effect == PTX_UNKNOWN;
        survey->may_commit |= effect == PTX_ASYNC_COMMIT || effect == PTX_MBARRIER_TRACK;
    }
    if (node->kind != IR_CALL || !g_hash_table_add(survey->seen, node->function)) return;
    const IrFunction *function = node->function;
    if (function->body) {
        ir_walk(function->body, survey_node, survey);
        return;
    }
    survey->may_wait |= !function->is_library || strstr(function->name, "wait");
    survey->may_commit |= strstr(function->name, "commit") || strstr(function->name, "memcpy_async");
}

static Survey survey_of(const IrNode *code) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Survey survey = {.seen = seen};
    ir_walk(code, survey_node, &survey);
    survey.seen = NULL;
    return survey;
}

// The rounds that are skipped commit as many groups as those that ran.
static void repeat_commits(const Execution *execution, GArray *commits, const Skip *skip) {
    int64_t count = 0;
    while (count < commits->len &&
           g_array_index(commits, Commit, commits->len - 1 - count).clock >= skip->since)
        count++;
    if (!count) return;
    Commit last = g_array_index(commits, Commit, commits->len - 1);
    last.time = execution->log->len;
    const int64_t rounds_run = MAX(skip->first - 1, 1);
    const int64_t each = (count + rounds_run - 1) / rounds_run;
    const int64_t added = MIN(each * (MIN(skip->last - skip->first, MANY_GROUPS) + 1), MANY_GROUPS);
    for (int64_t i = 0; i < added; i++) g_array_append_val(commits, last);
}

void flights_note_skip(Execution *execution, const Skip *skip) {
    const struct Flights *flights = execution->flights;
    if (!flights) return;
    if (survey_of(skip->loop).may_wait) forget_copies(execution);
    for (size_t i = 0; i < G_N_ELEMENTS(flights->commits); i++)
        repeat_commits(execution, flights->commits[i], skip);
}

// Two guesses about one unknown count needn't agree, so the side that is left out may be the real one.
void flights_note_branch(Execution *execution, const IrNode *side) {
    if (!execution->flights || !execution->machine->doubt.guessed) return;
    const Survey survey = survey_of(side);
    if (survey.may_wait || survey.may_commit) forget_copies(execution);
}
