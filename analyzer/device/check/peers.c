// The shared memory of a cluster's other blocks: races on it, and its use when that block may not be running.
// The run's two blocks stand for the blocks of their ranks in one cluster.
#include "analyzer/device/check/checker.h"
#include "analyzer/device/execute/clusters.h"

// The first block's access to a word, between two of the cluster's barriers.
typedef struct {
    uint32_t time;
    uint16_t lane;
    uint8_t bytes;
    uint64_t stored;
} Visit;

typedef struct {
    Watch watch;
    GHashTable *places; // A position in `visits`, from 1.
    GArray *visits;
    uint64_t interval; // Names the cluster's last barrier alike in both blocks; 0 before the first.
    uint64_t synced_clock;
    Candidate pending; // An access to another block since then, if its place has a node.
    bool may_signal;   // The blocks may order each other by other means.
} Peers;

static Candidate candidate_for(const Peers *peers, const AccessEvent *access, uint32_t lane,
                               PeerProblem problem) {
    const Execution *execution = peers->watch.execution;
    Candidate candidate =
        candidate_here(execution, CANDIDATE_PEER, HAZARD_PEER, access->instruction->place.node);
    Hazard *hazard = &candidate.hazard;
    hazard->first =
        execution_describe(execution, access->instruction, lane, amount_of(*value_at(access->address, lane)));
    hazard->buffer = access->area->buffer;
    hazard->peer = problem;
    return candidate;
}

static void note_race(Peers *peers, const AccessEvent *access, WordTouch touch, const Visit *visit) {
    const Execution *execution = peers->watch.execution;
    const Instruction *first = execution_instruction(execution, visit->time);
    const Instruction *second = access->instruction;
    const bool store_alike = first->kind == ACCESS_WRITE && second->kind == ACCESS_WRITE &&
                             visit->stored == value_at(access->stored, touch.lane)->fingerprint;
    if (!(visit->bytes & touch.bytes) || store_alike ||
        (first->kind == second->kind && first->kind != ACCESS_WRITE))
        return;
    const uint64_t key = hash_mix((uintptr_t)first->place.node, (uintptr_t)second->place.node);
    if (candidates_find(peers->watch.candidates, CANDIDATE_PEER, key)) return;
    Candidate candidate = candidate_for(peers, access, touch.lane, PEER_RACE);
    candidate.hazard.second =
        execution_describe(execution, first, visit->lane, candidate.hazard.first.offset);
    candidate.may_be_apart = first->is_on_data && second->is_on_data;
    candidates_add(peers->watch.candidates, key, &candidate);
}

static void visit_word(Peers *peers, const AccessEvent *access, WordTouch touch, uint64_t word) {
    const bool is_first_block = !peers->watch.execution->block_number;
    for (AccessKind kind = ACCESS_READ; kind <= ACCESS_ATOMIC; kind++) {
        if (is_first_block && kind != access->instruction->kind) continue;
        void *key = hash_key(hash_mix(word, kind));
        const guint position = GPOINTER_TO_UINT(g_hash_table_lookup(peers->places, key));
        if (!is_first_block && position)
            note_race(peers, access, touch, &g_array_index(peers->visits, Visit, position - 1));
        if (!is_first_block || position) continue;
        const Visit visit = {access->time, touch.lane, touch.bytes,
                             access->stored ? value_at(access->stored, touch.lane)->fingerprint : 0};
        g_array_append_val(peers->visits, visit);
        g_hash_table_insert(peers->places, key, GUINT_TO_POINTER(peers->visits->len));
    }
}

static void follow_words(Peers *peers, const AccessEvent *access, const Peer *peer) {
    Execution *execution = peers->watch.execution;
    const int64_t rank = peer ? peer->rank : rank_of_block(execution, execution->block_number);
    if (rank < 0 || rank_of_block(execution, 0) == rank_of_block(execution, 1)) return;
    if (!peers->places) {
        peers->places = g_hash_table_new(NULL, NULL);
        peers->visits = g_array_new(false, false, sizeof(Visit));
    }
    const Area *area = peer ? storage_area(&execution->storage, peer->own) : access->area;
    const uint64_t array = hash_mix(hash_mix(area->index, (uint64_t)rank), peers->interval);
    uint64_t word = 0;
    for (uint32_t i = 0; i < access->touch_count; i++) {
        const WordTouch touch = access->touches[i];
        word = touch.is_first ? value_at(access->address, touch.lane)->fingerprint / 4 : word + 1;
        visit_word(peers, access, touch, hash_mix(array, word));
    }
}

static void on_access(void *state, const Event *event) {
    Peers *peers = state;
    const Execution *execution = peers->watch.execution;
    const AccessEvent *access = event->access;
    if ((!execution->trial.fact->cluster[0] && !execution->peers) || !access->area ||
        !access->area->is_shared)
        return;
    const Instruction *instruction = access->instruction;
    const Peer *peer = peer_of(execution, access->region->id);
    follow_words(peers, access, peer);
    if (!peer || access->outside_count) return;
    peers->may_signal |= instruction->is_volatile || instruction->only_signals;
    if (peers->pending.hazard.place.node) return;
    peers->pending = candidate_for(peers, access, access->lanes[0], PEER_MAY_HAVE_ENDED);
    if (peers->interval) return;
    Candidate early = peers->pending;
    early.hazard.peer = PEER_MAY_NOT_HAVE_BEGUN;
    candidates_add(peers->watch.candidates, PEER_MAY_NOT_HAVE_BEGUN, &early);
}

static void on_sync(void *state, const Event *event) {
    Peers *peers = state;
    const Instruction here = execution_here(peers->watch.execution, event->node);
    uint64_t name = (uintptr_t)event->node;
    for (size_t i = 0; i < MAX_CALLERS; i++) name = hash_mix(name, (uintptr_t)here.place.callers[i]);
    for (size_t i = 0; i < MAX_NESTED_LOOPS; i++) name = hash_mix(name, (uint64_t)here.nest[i].round);
    peers->interval = name;
    peers->synced_clock = peers->watch.execution->machine->memory->clock;
    peers->pending = (Candidate){0};
}

// After rounds that had barriers, it isn't known which came last.
static void on_skip(void *state, const Event *event) {
    Peers *peers = state;
    if (peers->interval && peers->synced_clock >= event->skip->since)
        peers->interval = hash_mix(peers->interval, peers->watch.execution->log->len);
}

static void on_block_end(void *state, G_GNUC_UNUSED const Event *event) {
    Peers *peers = state;
    const Execution *execution = peers->watch.execution;
    peers->may_signal |= execution->maybe_epoch || execution->phases;
    if (peers->pending.hazard.place.node && !execution->machine->ending)
        candidates_add(peers->watch.candidates, PEER_MAY_HAVE_ENDED, &peers->pending);
    peers->pending = (Candidate){0};
    peers->interval = 0;
}

static void finish(void *state) {
    Peers *peers = state;
    const GPtrArray *candidates = peers->watch.candidates->all;
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = candidates->pdata[i];
        if (candidate->kind == CANDIDATE_PEER) candidate->may_be_apart |= peers->may_signal;
    }
    g_clear_pointer(&peers->places, g_hash_table_unref);
    g_clear_pointer(&peers->visits, g_array_unref);
}

const Checker peers_checker = {.state_size = sizeof(Peers),
                               .on = {[EVENT_ACCESS] = on_access,
                                      [EVENT_CLUSTER_SYNC] = on_sync,
                                      [EVENT_SKIP] = on_skip,
                                      [EVENT_BLOCK_END] = on_block_end},
                               .finish = finish};
