// Remembers who last touched each word, and finds accesses that nothing orders. Words are keyed by the
// fingerprint of their address, so two accesses conflict only if they meet whatever the sizes are.
#include "analyzer/device/check/checker.h"
#include "analyzer/device/check/meetings.h"
#include "analyzer/device/check/outsiders.h"
#include "analyzer/device/check/rows.h"
#include "analyzer/device/check/scatters.h"
#include "analyzer/device/check/updates.h"

typedef struct {
    Touch write, reads[2];
    Touch plain_write;  // The last that wasn't atomic.
    Touch displaced;    // The last store of a constant other than the one that `write` stored.
    uint64_t stored;    // A hash of what `write` stored.
    uint32_t stored_at; // Since when every store has been of that value.
    bool is_opaque, is_constant;
    bool is_unanimous;      // Several threads stored that very value, or may have,
    uint32_t storing_warps; // and a bit for each of their warps.
} History;

typedef struct {
    Scatter of_kind[2]; // This epoch's read and write at an index that depends on data.
} Scatters;

typedef struct {
    Watch watch;
    Order order;
    Outsiders outsiders;
    Table words, scatters, updates, rows;
    Table meetings; // By the number of their conflict.
    uint32_t conflict_count;
    Candidate *last; // Lanes in a row mostly meet the same instruction, for the same reason.
    uint64_t last_key;
} Races;

typedef struct {
    const Area *area;
    const Region *region;
    const Scalar *address;
    uint32_t word; // 0 for any.
} Spot;

static uint64_t instruction_hash(const Instruction *instruction) {
    return (uintptr_t)instruction->place.node * 64 + instruction->may_be_few + 2U * instruction->is_on_data +
           4U * instruction->is_contended + 8U * instruction->block + 16U * instruction->kind;
}

static Candidate *add_conflict(Races *races, Spot spot, Touch earlier, Touch later, ConflictEvidence evidence,
                               uint64_t key) {
    const Execution *execution = races->watch.execution;
    const Instruction *first = execution_instruction(execution, earlier.time);
    const Instruction *second = execution_instruction(execution, later.time);
    note_guarded_meeting(races->watch.execution, spot.area, first, second);
    Candidate candidate = candidate_here(execution, CANDIDATE_CONFLICT, HAZARD_CONFLICT, second->place.node);
    candidate.conflict = evidence;
    candidate.conflict.number = races->conflict_count++;
    Hazard *hazard = &candidate.hazard;
    hazard->is_block_local = spot.address->marks & MARK_BLOCK;
    hazard->buffer = spot.area->buffer;
    hazard->buffer.provenance = spot.region->provenance;
    hazard->sizes = first->sizes | second->sizes | spot.address->sizes;
    return candidates_add(races->watch.candidates, key, &candidate);
}

static Candidate *note_conflict(Races *races, Spot spot, Touch earlier, Touch later,
                                ConflictEvidence evidence) {
    const Execution *execution = races->watch.execution;
    order_describe(&races->order, earlier, later, &evidence);
    const unsigned reasons = evidence.may_be_same_value + 2U * evidence.raises_flag +
                             4U * evidence.maybe_barrier + 8U * evidence.is_out_of_step +
                             16U * (earlier.time == later.time) + 32U * evidence.loses_update;
    const uint64_t key = hash_mix(
        hash_mix(instruction_hash(execution_instruction(execution, earlier.time)), reasons),
        instruction_hash(execution_instruction(execution, later.time)) + ((uint64_t)spot.area->index << 56));
    if (!races->last || races->last_key != key) {
        races->last = candidates_find(races->watch.candidates, CANDIDATE_CONFLICT, key);
        if (!races->last) races->last = add_conflict(races, spot, earlier, later, evidence, key);
        races->last_key = key;
    }
    meetings_add(TABLE_AT(&races->meetings, Meetings, races->last->conflict.number),
                 (Meeting){earlier, later, spot.word, amount_of(*spot.address)});
    return races->last;
}

static void note_meeting(Races *races, Spot spot, Touch earlier, Touch later, ConflictEvidence evidence) {
    ConflictEvidence *known = &note_conflict(races, spot, earlier, later, evidence)->conflict;
    known->meetings_now =
        known->met_at == later.time ? known->meetings_now + (known->met_lane != later.lane) : 1;
    known->met_at = later.time;
    known->met_lane = later.lane;
    known->meetings = MAX(known->meetings, known->meetings_now);
}

static bool meets(const Races *races, Touch earlier, Touch later) {
    return earlier.bytes & later.bytes && order_allows_race(&races->order, earlier, later);
}

static bool clashes(const Races *races, Touch earlier, Touch later) {
    const Execution *execution = races->watch.execution;
    return meets(races, earlier, later) &&
           !are_atomic_together(execution_instruction(execution, earlier.time),
                                execution_instruction(execution, later.time));
}

// Keeps the latest reader, and another that is as far from it as can be.
static void note_read(Races *races, Spot spot, History *word, Touch touch) {
    const bool has_stored_it = word->is_unanimous && word->storing_warps >> touch.lane / WARP_LANES & 1;
    if (clashes(races, word->write, touch) && !has_stored_it) {
        const bool is_on_data = execution_instruction(races->watch.execution, word->write.time)->is_on_data;
        note_meeting(races, spot, word->write, touch,
                     (ConflictEvidence){.raises_flag = is_on_data && word->is_constant});
    }
    const Touch earlier = word->reads[0];
    const Touch other = word->reads[1];
    if (order_allows_race(&races->order, earlier, touch) &&
        (earlier.lane / WARP_LANES != touch.lane / WARP_LANES ||
         other.lane / WARP_LANES == touch.lane / WARP_LANES ||
         !order_allows_race(&races->order, other, touch)))
        word->reads[1] = earlier;
    // A branch that takes turns with another is run to its end first, so its first round must be kept too.
    const Execution *execution = races->watch.execution;
    if (execution->is_parted &&
        execution_instruction(execution, word->reads[1].time)->epoch != execution->epoch)
        word->reads[1] = earlier;
    word->reads[0] = touch;
}

// Two atomics don't race, nor two stores of one value.
static void note_write(Races *races, Spot spot, History *word, Touch touch, const Scalar *stored) {
    const Instruction *instruction = execution_instruction(races->watch.execution, touch.time);
    const Instruction *write = execution_instruction(races->watch.execution, word->write.time);
    const uint64_t hash = stored->fingerprint + ((uint64_t)stored->region << 44);
    const bool is_opaque = stored->marks & MARK_OPAQUE;
    const bool are_plain = instruction->kind == ACCESS_WRITE && write->kind == ACCESS_WRITE;
    const bool is_repeat = word->write.bytes & touch.bytes && are_plain && word->stored == hash;
    // Threads that all did the same on one side of an unknown branch may well all take the same side.
    const bool are_replicas = word->is_unanimous && write->is_forked && instruction->is_forked &&
                              instruction->is_contended && write->place.node != instruction->place.node;
    const bool may_repeat = are_plain && (are_replicas || (write->place.node == instruction->place.node
                                                               ? is_opaque || word->is_opaque
                                                               : is_opaque && word->is_opaque));
    const bool meets_write = meets(races, word->write, touch);
    if (meets_write && !is_repeat && !are_atomic_together(write, instruction))
        note_meeting(races, spot, word->write, touch, (ConflictEvidence){.may_be_same_value = may_repeat});
    const bool is_constant = stored->certainty == EXACT;
    if (!is_repeat)
        word->displaced = are_plain && is_constant && word->is_constant ? word->write : (Touch){0};
    else if (meets(races, word->displaced, touch))
        note_meeting(races, spot, word->displaced, touch, (ConflictEvidence){0});
    for (size_t i = 0; i < G_N_ELEMENTS(word->reads) && !(is_repeat && word->stored_at < word->reads[i].time);
         i++)
        if (clashes(races, word->reads[i], touch))
            note_meeting(races, spot, word->reads[i], touch,
                         (ConflictEvidence){.raises_flag = instruction->is_on_data && is_constant});
    if (write->kind == ACCESS_ATOMIC && meets(races, word->plain_write, touch))
        note_meeting(races, spot, word->plain_write, touch, (ConflictEvidence){0});
    if (instruction->kind == ACCESS_WRITE) word->plain_write = touch;
    word->is_unanimous = meets_write && (is_repeat || may_repeat) && !instruction->is_on_data;
    word->storing_warps = (word->is_unanimous ? word->storing_warps : 0) | 1U << touch.lane / WARP_LANES;
    if (!is_repeat) word->stored_at = touch.time;
    word->write = touch;
    word->stored = hash;
    word->is_opaque = is_opaque;
    word->is_constant = is_constant;
}

static void note_scatter(Races *races, const AccessEvent *access) {
    Scatter scatter;
    if (scatter_of(races->watch.execution->machine, access, &scatter))
        TABLE_AT(&races->scatters, Scatters, access->area->index)->of_kind[access->stored != NULL] = scatter;
}

static void check_pigeonholes(Races *races, const AccessEvent *access) {
    if (scatter_must_collide(races->watch.execution, access))
        note_conflict(races,
                      (Spot){access->area, access->region, value_at(access->address, access->lanes[0]), 0},
                      (Touch){access->time, access->lanes[0], 0}, (Touch){access->time, access->lanes[1], 0},
                      (ConflictEvidence){.meetings = UINT16_MAX});
}

static void check_row(Races *races, const AccessEvent *access) {
    const Scalar anywhere = scalar_unknown(0, MARK_BLOCK);
    Touch earlier, later;
    if (row_meets(TABLE_AT(&races->rows, Row, access->area->index), &races->order, access, &earlier, &later))
        note_conflict(races, (Spot){access->area, access->region, &anywhere, 0}, earlier, later,
                      (ConflictEvidence){.meetings = UINT16_MAX});
}

// Whether the word has been read since the block's last barrier, by this lane for all that is known.
static bool follows_read(const Races *races, const History *word, uint32_t lane) {
    const Execution *execution = races->watch.execution;
    const Instruction *read = execution_instruction(execution, word->reads[0].time);
    return read->epoch == execution->epoch &&
           (!read->is_spread || word->reads[0].lane == lane || word->reads[1].lane == lane);
}

static void check_open_update(Races *races, const AccessEvent *access) {
    const WordTouch at = access->touches[0];
    const History *word = TABLE_AT(&races->words, History, at.word);
    if (word->reads[0].time)
        note_open_update(races->watch.execution, access,
                         access->instruction->is_contended ||
                             meets(races, word->write, (Touch){access->time, at.lane, at.bytes}));
}

static void check_sampled_updates(Races *races, const AccessEvent *access) {
    for (uint32_t i = 0; i < access->touch_count; i++) {
        const WordTouch at = access->touches[i];
        Update *latest = TABLE_AT(&races->updates, Update, at.word);
        const Update earlier = *latest;
        const Touch touch = {access->time, at.lane, at.bytes};
        if (!follows_read(races, TABLE_AT(&races->words, History, at.word), at.lane) ||
            !update_loses_other(&races->order, access, touch, latest))
            continue;
        const guint known = races->watch.candidates->all->len;
        const Spot spot = {access->area, access->region, value_at(access->address, at.lane), at.word};
        Hazard *hazard = &note_conflict(races, spot, earlier.touch, touch,
                                        (ConflictEvidence){.loses_update = true, .meetings = UINT16_MAX})
                              ->hazard;
        if (races->watch.candidates->all->len == known) continue;
        hazard->index_bit = latest->index_bit;
        hazard->picked_at[0] = earlier.picked_at;
        hazard->picked_at[1] = latest->picked_at;
    }
}

static bool changes_old_value(Races *races, const AccessEvent *store) {
    if (store->instruction->place.node->kind == IR_UPDATE) return true;
    const WordTouch *at = store->touches;
    return store->touch_count && value_at(store->stored, at->lane)->marks & MARK_DATA &&
           follows_read(races, TABLE_AT(&races->words, History, at->word), at->lane);
}

static void follow_words(Races *races, const AccessEvent *access) {
    if (access->area->is_shared)
        note_scatter(races, access);
    else if (!access->area->is_read_only)
        check_row(races, access);
    if (access->instruction->kind == ACCESS_WRITE && changes_old_value(races, access))
        check_pigeonholes(races, access);
    if (access->stored && !access->area->is_shared &&
        !(value_at(access->address, access->lanes[0])->marks & (MARK_BLOCK | MARK_DATA)))
        races->watch.execution->effects->writes_common_word[access->instruction->block] = true;
    const Samples *samples = races->watch.execution->trial.samples;
    if (!samples && access->stored && access->touch_count) check_open_update(races, access);
    if (samples && access->instruction->kind == ACCESS_WRITE &&
        access->instruction->place.node == samples->update.node)
        check_sampled_updates(races, access);
    for (uint32_t i = 0; i < access->touch_count; i++) {
        const WordTouch at = access->touches[i];
        History *word = TABLE_AT(&races->words, History, at.word);
        const Spot spot = {access->area, access->region, value_at(access->address, at.lane), at.word};
        const Touch touch = {access->time, at.lane, at.bytes};
        if (access->stored)
            note_write(races, spot, word, touch, value_at(access->stored, at.lane));
        else
            note_read(races, spot, word, touch);
    }
}

static void on_sync(void *state, const Event *event) {
    Races *races = state;
    order_note(&races->order, event);
    outsiders_note(&races->outsiders, &races->order.syncs, event);
}

static void on_access(void *state, const Event *event) {
    Races *races = state;
    const AccessEvent *access = event->access;
    if (access->area) follow_words(races, access);
    on_sync(state, event);
}

// A plain access of this epoch that conflicts with `scatter` in every word that it may reach, or none.
static Touch covering_rival(Races *races, const Area *area, Scatter scatter, bool of_reads) {
    const Execution *execution = races->watch.execution;
    const Touch scattered = scatter.touch;
    Touch rival = {0};
    for (int64_t offset = scatter.start / 4 * 4; offset < MIN(scatter.end, area->buffer.size.number);
         offset += 4) {
        const History *word =
            TABLE_AT(&races->words, History,
                     storage_find_word(&execution->storage, area, execution->block_number, (uint64_t)offset));
        const Touch touch = of_reads ? word->reads[0] : word->write;
        const Instruction *instruction = execution_instruction(execution, touch.time);
        // The data that bounds a loop over the array may also keep the index beyond it.
        const bool may_stop_short = instruction->is_on_data && instruction->nest[0].round;
        if (instruction->epoch != execution->epoch || instruction->kind == ACCESS_ATOMIC || may_stop_short)
            return (Touch){0};
        if (touch.lane != scattered.lane &&
            (!rival.time || rival.lane / WARP_LANES == scattered.lane / WARP_LANES))
            rival = touch;
    }
    execution->machine->steps += area->buffer.size.number;
    const bool is_warp_ordered = rival.lane / WARP_LANES == scattered.lane / WARP_LANES &&
                                 races->order.warp_synced_at[rival.lane] > MIN(rival.time, scattered.time);
    return is_warp_ordered ? (Touch){0} : rival;
}

static void check_scatters(Races *races, const Area *area, const Scatters *scatters) {
    const Scalar anywhere = size_unknown();
    if (area->buffer.size.certainty == UNKNOWN || area->buffer.size.number > MAX_SCANNED_BYTES) return;
    for (int writes = 0; writes <= 1; writes++) {
        const Scatter scatter = scatters->of_kind[writes];
        for (int of_reads = 0; scatter.touch.time && of_reads <= writes; of_reads++) {
            const Touch rival = covering_rival(races, area, scatter, of_reads);
            const bool is_earlier = rival.time < scatter.touch.time;
            if (rival.time)
                note_conflict(races, (Spot){area, scatter.region, &anywhere, 0},
                              is_earlier ? rival : scatter.touch, is_earlier ? scatter.touch : rival,
                              (ConflictEvidence){.meetings = UINT16_MAX});
        }
    }
}

static void on_phase_end(void *state, const Event *event) {
    Races *races = state;
    const GPtrArray *areas = races->watch.execution->storage.areas;
    for (guint i = 0; i < MIN(areas->len, races->scatters.room); i++) {
        Scatters *scatters = TABLE_AT(&races->scatters, Scatters, i);
        check_scatters(races, areas->pdata[i], scatters);
        *scatters = (Scatters){0};
    }
    on_sync(state, event);
}

static void start(void *state) {
    Races *races = state;
    order_init(&races->order, races->watch.execution);
}

static void finish(void *state) {
    Races *races = state;
    const GPtrArray *candidates = races->watch.candidates->all;
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = candidates->pdata[i];
        if (candidate->kind == CANDIDATE_CONFLICT)
            meetings_judge(TABLE_AT(&races->meetings, Meetings, candidate->conflict.number),
                           &races->order.syncs, candidate);
    }
    outsiders_finish(&races->outsiders, &races->order.syncs, races->watch.candidates);
    order_clear(&races->order);
    g_free(races->words.elements);
    g_free(races->scatters.elements);
    g_free(races->updates.elements);
    g_free(races->rows.elements);
    g_free(races->meetings.elements);
}

const Checker races_checker = {.state_size = sizeof(Races),
                               .start = start,
                               .on = {[EVENT_ACCESS] = on_access,
                                      [EVENT_BARRIER] = on_phase_end,
                                      [EVENT_BLOCK_END] = on_phase_end,
                                      [EVENT_FENCE] = on_sync,
                                      [EVENT_WARP_SYNC] = on_sync,
                                      [EVENT_WARP_MEETING] = on_sync,
                                      [EVENT_PHASE] = on_sync,
                                      [EVENT_COMPARISON] = on_sync},
                               .finish = finish};
