// Accesses to what an asynchronous copy may still be writing, and stores to what it may still be reading.
#include "analyzer/device/check/checker.h"
#include "analyzer/device/execute/flights.h"

// One lane's bytes of a copy.
typedef struct {
    uint32_t time; // 0 for none.
    uint16_t lane;
    uint8_t bytes;
} Part;

typedef struct {
    Part target, source;
} WordCopies;

typedef struct {
    Watch watch;
    Table words;
    // The words of one access mostly belong to one copy.
    uint32_t asked_at, asked_lane;
    Part asked;
} Copies;

static void note_unwaited(Copies *copies, const AccessEvent *access, uint32_t lane, Part part,
                          Unwaited state) {
    const Execution *execution = copies->watch.execution;
    const Instruction *use = access->instruction;
    const Instruction *copy = execution_instruction(execution, part.time);
    const bool may_be_apart =
        ((copy->is_forked || copy->is_on_data) && (use->is_forked || use->is_on_data)) ||
        (execution->is_parted && lane != part.lane && state != UNWAITED_AT_ALL && state != UNWAITED_PHASE);
    const uint64_t key =
        hash_mix(hash_mix((uintptr_t)use->place.node, (uintptr_t)copy->place.node), may_be_apart);
    if (candidates_find(copies->watch.candidates, CANDIDATE_UNWAITED, key)) return;
    const Scalar *address = value_at(access->address, lane);
    Candidate candidate = candidate_here(execution, CANDIDATE_UNWAITED, HAZARD_UNWAITED, use->place.node);
    candidate.may_be_apart = may_be_apart;
    Hazard *hazard = &candidate.hazard;
    hazard->first = execution_describe(execution, use, lane, amount_of(*address));
    hazard->second = execution_describe(execution, copy, part.lane, amount_of(*address));
    hazard->buffer = access->area->buffer;
    hazard->buffer.provenance = access->region->provenance;
    hazard->sizes = use->sizes | copy->sizes | address->sizes;
    hazard->unwaited = state;
    candidates_add(copies->watch.candidates, key, &candidate);
}

static void check_part(Copies *copies, const AccessEvent *access, WordTouch touch, Part part) {
    if (!(part.bytes & touch.bytes) ||
        (copies->asked_at == access->time && copies->asked_lane == touch.lane &&
         copies->asked.time == part.time && copies->asked.lane == part.lane))
        return;
    copies->asked_at = access->time;
    copies->asked_lane = touch.lane;
    copies->asked = part;
    const Unwaited state = copy_state(copies->watch.execution, part.time, part.lane, touch.lane);
    if (state) note_unwaited(copies, access, touch.lane, part, state);
}

// Under tried sizes `k % stages` has a fingerprint of its own for each way of writing it, but one number.
static bool is_in_ring(const AccessEvent *access, const Scalar *address) {
    return access->area->is_shared && address->certainty == TRIED && address->marks & MARK_UNEVEN;
}

// One copy over another is left to whoever reads the result.
static void on_access(void *state, const Event *event) {
    Copies *copies = state;
    Execution *execution = copies->watch.execution;
    if (!execution->flights) return;
    const AccessEvent *access = event->access;
    const bool is_copy = access->instruction->flight != FLIGHT_NONE;
    uint64_t at = 0;
    for (uint32_t i = 0; i < access->touch_count; i++) {
        WordTouch touch = access->touches[i];
        const Scalar *address = value_at(access->address, touch.lane);
        at = touch.is_first ? (uint64_t)address->number : at + 4;
        if (is_in_ring(access, address))
            touch.word = storage_word(&execution->storage, access->area, execution->block_number, at);
        if (!is_copy && touch.word >= copies->words.room) continue;
        WordCopies *word = TABLE_AT(&copies->words, WordCopies, touch.word);
        if (!is_copy || !access->stored) check_part(copies, access, touch, word->target);
        if (access->stored) check_part(copies, access, touch, word->source);
        if (is_copy)
            *(access->stored ? &word->target : &word->source) = (Part){access->time, touch.lane, touch.bytes};
    }
}

static void on_fence(void *state, G_GNUC_UNUSED const Event *event) {
    publish_copies(((Copies *)state)->watch.execution);
}

static void on_block_end(void *state, G_GNUC_UNUSED const Event *event) {
    Copies *copies = state;
    g_free(copies->words.elements);
    *copies = (Copies){.watch = copies->watch};
}

const Checker unwaited_checker = {
    .state_size = sizeof(Copies),
    .on = {[EVENT_ACCESS] = on_access, [EVENT_FENCE] = on_fence, [EVENT_BLOCK_END] = on_block_end}};
