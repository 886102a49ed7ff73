// Reads of shared memory that no thread has written. The value carries a suspicion until it is used.
#include "analyzer/device/check/checker.h"

enum { MAX_SUSPECTED_READS = 4 * MAX_BLOCK_THREADS };

typedef struct {
    Candidate *candidate;
    uint32_t time, lane;
    Scalar address;
} Read;

typedef struct {
    Watch watch;
    Table unseen;           // Of UnseenCause, for each area in this block,
    unsigned unseen_in_all; // and for all of them.
    Arena *reads;
    uint32_t read_count;
} Unwritten;

static Candidate *candidate_for(Unwritten *unwritten, const AccessEvent *access, uint32_t lane) {
    const Execution *execution = unwritten->watch.execution;
    const Instruction *instruction = access->instruction;
    const IrNode *node = instruction->place.node;
    const Scalar *address = value_at(access->address, lane);
    const UnwrittenEvidence evidence = {
        .address = *address,
        .unseen = *TABLE_AT(&unwritten->unseen, unsigned, access->area->index) | unwritten->unseen_in_all,
        .is_parted = execution->is_parted,
        .was_written = access->area->written_at,
        .is_update = node->kind == IR_UPDATE || instruction->kind == ACCESS_ATOMIC};
    const unsigned traits = evidence.is_parted + 2U * evidence.was_written +
                            4U * (instruction->nest[0].round > 1) + 8U * !!(address->marks & MARK_GUESS) +
                            16U * evidence.unseen;
    const uint64_t key = hash_mix(hash_mix((uintptr_t)node, traits),
                                  doubt_hash(&execution->machine->doubt) + access->area->index);
    Candidate *known = candidates_find(unwritten->watch.candidates, CANDIDATE_UNWRITTEN, key);
    if (known) return known;
    Candidate candidate = candidate_here(execution, CANDIDATE_UNWRITTEN, HAZARD_UNINITIALIZED, node);
    candidate.unwritten = evidence;
    candidate.hazard.sizes = candidate.doubt.control_sizes;
    // A last block that is short may be why nothing wrote it.
    for (int axis = 0; execution->trial.is_ragged && axis < 3; axis++)
        candidate.hazard.sizes |= execution->trial.grid[axis].sizes;
    candidate.hazard.is_certain = false;
    candidate.hazard.first = execution_describe(execution, instruction, lane, amount_of(*address));
    candidate.hazard.buffer = access->area->buffer;
    return candidates_add(unwritten->watch.candidates, key, &candidate);
}

// A suspicion crowds out any other on the same value, so it is spent only on a read that is sure.
static bool is_sure(const Candidate *candidate) {
    return !unwritten_is_explained(&candidate->unwritten) && !unwritten_is_guarded(candidate);
}

static uint16_t suspect(Unwritten *unwritten, Candidate *candidate, const AccessEvent *access,
                        uint32_t lane) {
    if (unwritten->read_count++ >= MAX_SUSPECTED_READS) return 0;
    if (!unwritten->reads) unwritten->reads = arena_new();
    Read *read = ARENA_NEW(unwritten->reads, Read);
    *read = (Read){candidate, access->time, lane, *value_at(access->address, lane)};
    return machine_suspect(
        unwritten->watch.execution->machine,
        (Suspicion){.kind = SUSPECT_UNINITIALIZED, .place = access->instruction->place, .detail = read});
}

static void on_access(void *state, const Event *event) {
    Unwritten *unwritten = state;
    const AccessEvent *access = event->access;
    if (!access->loaded || !access->area || !access->area->is_shared) return;
    const Word *words = unwritten->watch.execution->storage.words;
    Candidate *candidate = NULL;
    uint32_t last_word = 0;
    uint16_t suspicion = 0;
    for (uint32_t i = 0; i < access->touch_count; i++) {
        // A read of one address lists its first lane last.
        const WordTouch touch = access->touches[access->loaded->lanes ? i : access->touch_count - 1 - i];
        if (!touch.is_first || words[touch.word].written & touch.bytes & -touch.bytes) continue;
        const Scalar *address = value_at(access->address, touch.lane);
        if (address->certainty == UNKNOWN || !fingerprint_is_constant(address->fingerprint)) continue;
        if (!candidate) candidate = candidate_for(unwritten, access, touch.lane);
        if (!is_sure(candidate)) return;
        if (touch.word != last_word) suspicion = suspect(unwritten, candidate, access, touch.lane);
        last_word = touch.word;
        (access->loaded->lanes ? &access->loaded->lanes[touch.lane] : &access->loaded->one)->suspicion =
            suspicion;
    }
}

static void on_use(void *state, const Event *event) {
    const Execution *execution = ((const Unwritten *)state)->watch.execution;
    const Read *read = event->suspicion->detail;
    if (event->suspicion->kind != SUSPECT_UNINITIALIZED || read->candidate->hazard.use) return;
    Hazard *hazard = &read->candidate->hazard;
    const Instruction *instruction = execution_instruction(execution, read->time);
    hazard->use = event->node;
    hazard->place = instruction->place;
    hazard->first = execution_describe(execution, instruction, read->lane, amount_of(read->address));
}

static void on_unseen(void *state, const Event *event) {
    Unwritten *unwritten = state;
    const Area *area = event->unseen.area;
    *(area ? TABLE_AT(&unwritten->unseen, unsigned, area->index) : &unwritten->unseen_in_all) |=
        event->unseen.cause;
}

static void on_block_end(void *state, G_GNUC_UNUSED const Event *event) {
    Unwritten *unwritten = state;
    g_free(unwritten->unseen.elements);
    g_clear_pointer(&unwritten->reads, arena_free);
    *unwritten = (Unwritten){.watch = unwritten->watch};
}

const Checker unwritten_checker = {.state_size = sizeof(Unwritten),
                                   .on = {[EVENT_ACCESS] = on_access,
                                          [EVENT_USE] = on_use,
                                          [EVENT_UNSEEN] = on_unseen,
                                          [EVENT_BLOCK_END] = on_block_end}};
