#include "analyzer/device/check/syncs.h"

#include "analyzer/device/check/spins.h"

#include <string.h>

void syncs_init(Syncs *syncs, const Execution *execution) {
    *syncs = (Syncs){.execution = execution,
                     .all = g_array_new(false, false, sizeof(Sync)),
                     .words = g_array_new(false, true, sizeof(uint32_t)),
                     .polled = g_hash_table_new(NULL, NULL),
                     .sites = g_hash_table_new(NULL, NULL)};
}

void syncs_clear(Syncs *syncs) {
    g_array_unref(syncs->all);
    g_array_unref(syncs->words);
    g_hash_table_unref(syncs->polled);
    g_hash_table_unref(syncs->sites);
}

static Sync *add(Syncs *syncs, SyncKind kind, const IrNode *node, const LaneSet *lanes) {
    const Execution *execution = syncs->execution;
    const Sync sync = {.kind = kind,
                       .position = 2 * execution->log->len - 1,
                       .block = execution->block_number,
                       .lanes = *lanes,
                       .place = kind >= SYNC_FENCE ? machine_place(execution->machine, node) : (Place){0}};
    return syncs_at(syncs, g_array_append_val(syncs->all, sync)->len - 1);
}

// Takes from `left` its first lane and all that have the same value.
static LaneSet take_alike(const Machine *machine, LaneSet *left, const Value *value) {
    const uint64_t fingerprint = value_at(value, lanes_first(left))->fingerprint;
    LaneSet alike = value->lanes ? (LaneSet){0} : *left;
    for (uint32_t i = 0; value->lanes && i < machine->count; i++)
        if (value->lanes[machine->ids[i]].fingerprint == fingerprint) lanes_add(&alike, machine->ids[i]);
    lanes_remove(left, &alike);
    return alike;
}

static uint32_t turns_taken(const Syncs *syncs, uint64_t key, uint32_t lane) {
    for (guint i = syncs->all->len; i-- > 0;) {
        const Sync *sync = syncs_at(syncs, i);
        if (sync->block != syncs->execution->block_number) break;
        if (sync->kind == SYNC_ARRIVAL && sync->key == key && lanes_have(&sync->lanes, lane))
            return sync->turn;
    }
    return 0;
}

static void add_turn(Syncs *syncs, SyncKind kind, const LaneSet *lanes, uint64_t key, uint32_t turn) {
    Sync *sync = add(syncs, kind, NULL, lanes);
    sync->key = key;
    sync->turn = turn;
    syncs->may_order = true;
}

static void note_barrier(Syncs *syncs, const BarrierEvent *barrier) {
    const Execution *execution = syncs->execution;
    if (!barrier->id) {
        const bool is_possible = barrier->kind == BARRIER_POSSIBLE;
        add(syncs, SYNC_BARRIER, NULL, is_possible ? barrier->lanes : &execution->threads)->is_possible =
            is_possible;
        return;
    }
    for (LaneSet left = *barrier->lanes; lanes_any(&left);) {
        const uint64_t key = hash_mix(value_at(barrier->id, lanes_first(&left))->fingerprint, SYNC_BARRIER);
        const LaneSet lanes = take_alike(execution->machine, &left, barrier->id);
        const uint32_t turn = turns_taken(syncs, key, lanes_first(&lanes)) + 1;
        add_turn(syncs, SYNC_ARRIVAL, &lanes, key, turn);
        if (barrier->waits) add_turn(syncs, SYNC_DEPARTURE, &lanes, key, turn);
    }
}

// Masks that are unknown stand for the whole warp.
static void note_warp_sync(Syncs *syncs, const Value *masks) {
    const Machine *machine = syncs->execution->machine;
    syncs->may_order |= machine->count < machine->width || masks;
    for (LaneSet left = machine->active; lanes_any(&left);) {
        const LaneSet lanes = take_alike(machine, &left, masks ? masks : &(Value){0});
        add(syncs, SYNC_WARP, NULL, &lanes);
    }
}

static void note_fence(Syncs *syncs, const IrNode *node, FenceEvent fence) {
    if (fence.spans_grid) return;
    add(syncs, fence.scope ? SYNC_FENCE : SYNC_UNKNOWN, node, &syncs->execution->machine->active)->atomic =
        (Atomic){.scope = fence.scope, .acquires = fence.acquires, .releases = fence.releases};
    syncs->may_order = true;
}

static bool is_spin(Syncs *syncs, const Instruction *read) {
    if (read->atomic.blocks) return true;
    const Place *place = &read->place;
    void *site = hash_key(hash_mix(hash_mix((uintptr_t)place->node, (uintptr_t)place->callers[0]),
                                   (uintptr_t)place->callers[1]));
    void *spins = NULL;
    if (!g_hash_table_lookup_extended(syncs->sites, site, NULL, &spins)) {
        spins = GINT_TO_POINTER(is_spinning_on(syncs->execution->machine, place->node));
        g_hash_table_insert(syncs->sites, site, spins);
    }
    return spins;
}

// A plain store gives a lock back, or raises a flag straight after a fence.
static bool plain_store_signals(const Syncs *syncs, const AccessEvent *access) {
    if (!syncs->may_order || !access->stored || !access->touch_count ||
        value_at(access->stored, access->lanes[0])->marks & MARK_DATA)
        return false;
    const Sync *last = syncs_at(syncs, syncs->all->len - 1);
    return syncs_is_polled(syncs, access->touches[0].word) ||
           (last->kind == SYNC_FENCE && last->position == 2 * access->time - 1);
}

static void note_words(Syncs *syncs, Sync *flag, const AccessEvent *access) {
    const bool is_spread = access->instruction->is_spread;
    if (is_spread) {
        flag->lane_words = syncs->words->len + 1;
        g_array_set_size(syncs->words, syncs->words->len + syncs->execution->machine->width);
    }
    for (uint32_t i = 0; i < access->touch_count; i++) {
        const WordTouch touch = access->touches[i];
        if (flag->is_spin) g_hash_table_add(syncs->polled, GUINT_TO_POINTER(touch.word));
        if (!touch.is_first || value_at(access->address, touch.lane)->marks & MARK_DATA) continue;
        *(is_spread ? &g_array_index(syncs->words, uint32_t, flag->lane_words - 1 + touch.lane)
                    : &flag->word) = touch.word;
    }
}

// Loops on a counter hand out work, and those on a comparison with data make an atomic of their own.
static bool may_spin(const Atomic *atomic) {
    return atomic->operation != ATOMIC_COUNT &&
           (atomic->operation != ATOMIC_COMPARE || !atomic->operand_is_data);
}

static void note_access(Syncs *syncs, const AccessEvent *access) {
    const Instruction *instruction = access->instruction;
    const Atomic *atomic = &instruction->atomic;
    const bool is_strong = instruction_is_strong(instruction);
    if (!is_strong && !plain_store_signals(syncs, access)) return;
    const bool looks = atomic->operation ? atomic->is_looked_at || atomic->blocks : !access->stored;
    const bool spins = looks && may_spin(atomic) && is_spin(syncs, instruction);
    const bool is_number = instruction->type->kind != TYPE_REAL && !ir_is_aggregate(instruction->type);
    // Lanes that read their own elements of a volatile array are waiting for nothing.
    const bool waits = spins || (looks && is_number && (atomic->operation || !instruction->is_spread));
    const bool signals = access->stored && is_number && atomic->operation != ATOMIC_PEEK;
    if (!waits && !signals) return;
    Sync *flag = add(syncs, SYNC_FLAG, instruction->place.node, &syncs->execution->machine->active);
    flag->position = 2 * access->time;
    flag->atomic = *atomic;
    flag->area = access->area;
    flag->signals = signals;
    flag->waits = waits;
    flag->is_spin = spins;
    if (access->area && !access->area->is_shared) {
        syncs->execution->effects->waits |= spins || (waits && atomic->operation <= ATOMIC_PEEK);
        syncs->execution->effects->signals |= signals;
    }
    note_words(syncs, flag, access);
    if (!waits) return;
    syncs->may_order = true;
    flag->is_tested = instruction->place.node->type->kind == TYPE_BOOL;
    flag->key = value_at(access->result, syncs->execution->machine->ids[0])->fingerprint;
    memmove(syncs->untested + 1, syncs->untested, sizeof syncs->untested - sizeof *syncs->untested);
    syncs->untested[0] = syncs->all->len;
}

// Only the last ticket is as large as the grid.
static bool counts_blocks(const Execution *execution, const Scalar *bound) {
    const Amount *grid = execution->trial.fact->grid;
    const int64_t counts[] = {grid[0].number, grid[1].number, grid[2].number, amounts_product(grid)};
    for (size_t i = 0; i < G_N_ELEMENTS(counts) && bound->certainty != UNKNOWN; i++)
        if (counts[i] > 1 && (bound->number == counts[i] - 1 || bound->number == counts[i] - 2)) return true;
    return false;
}

static void note_comparison(Syncs *syncs, const Event *event) {
    for (size_t i = 0; i < G_N_ELEMENTS(syncs->untested) && syncs->untested[i]; i++) {
        Sync *wait = syncs_at(syncs, syncs->untested[i] - 1);
        if (!fingerprint_is_constant(event->comparison.left->fingerprint - wait->key) &&
            !fingerprint_is_constant(event->comparison.right->fingerprint - wait->key))
            continue;
        wait->is_tested = true;
        wait->is_singled_out |=
            event->node->kind == IR_BINARY &&
            (event->node->op >= OP_EQUAL || (wait->atomic.operation == ATOMIC_COUNT &&
                                             counts_blocks(syncs->execution, event->comparison.right)));
        syncs->execution->effects->waits |= wait->is_singled_out && wait->area && !wait->area->is_shared;
    }
}

void syncs_note(Syncs *syncs, const Event *event) {
    switch (event->kind) {
    case EVENT_ACCESS: note_access(syncs, event->access); break;
    case EVENT_BARRIER: note_barrier(syncs, &event->barrier); break;
    case EVENT_FENCE: note_fence(syncs, event->node, event->fence); break;
    case EVENT_WARP_SYNC: note_warp_sync(syncs, event->masks); break;
    case EVENT_COMPARISON: note_comparison(syncs, event); break;
    case EVENT_PHASE:
        add_turn(syncs, event->phase.waits ? SYNC_DEPARTURE : SYNC_ARRIVAL,
                 &syncs->execution->machine->active, event->phase.key, 0);
        break;
    default: break;
    }
}

guint syncs_find(const Syncs *syncs, uint32_t time) {
    guint low = 0;
    for (guint high = syncs->all->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (syncs_at(syncs, middle)->position < 2 * time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t syncs_word(const Syncs *syncs, const Sync *flag, const LaneSet *lanes) {
    if (!flag->lane_words) return flag->word;
    return lanes_count(lanes) == 1
               ? g_array_index(syncs->words, uint32_t, flag->lane_words - 1 + lanes_first(lanes))
               : 0;
}
