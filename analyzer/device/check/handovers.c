#include "analyzer/device/check/handovers.h"

#include "analyzer/device/check/spins.h"
#include "analyzer/device/check/trails.h"

typedef struct {
    Touch touch;
    const Instruction *instruction;
    Trail signals, waits;
} Party;

typedef struct {
    const Syncs *syncs;
    uint32_t word;
    ThreadScope needed;
    bool is_lenient;
    Party parties[2];
} Case;

static bool is_guarded(const Instruction *instruction) {
    return instruction->is_on_data || instruction->is_forked || instruction->is_guessed;
}

static bool swaps(const Sync *sync) {
    return sync->atomic.operation >= ATOMIC_EXCHANGE && sync->atomic.operation <= ATOMIC_BITS;
}

static bool is_ticket(const Sync *sync) {
    return sync->atomic.operation == ATOMIC_COUNT && sync->is_singled_out;
}

// Whether the access is made only once the wait has seen what it waits for. In a barrier made by hand the
// holder of the last ticket goes straight on, and the others spin.
static bool holds_back(const Case *in, const Sync *wait, const Instruction *access) {
    if (wait->is_spin || wait->kind == SYNC_UNKNOWN) return true;
    if (is_guarded(access)) return wait->is_tested || in->is_lenient;
    if (is_ticket(wait)) return kernel_may_spin(in->syncs->execution->trial.profile);
    // The run may have known the flag's value.
    return in->is_lenient && wait->is_tested && !wait->atomic.operation;
}

static bool is_same_actor(const Case *in, const Sync *sync, const TrailEnd *end) {
    return sync->kind == SYNC_FLAG && sync->block == end->sync->block && sync->area == end->sync->area &&
           (in->needed > THREAD_SCOPE_BLOCK || lanes_have(&sync->lanes, end->lane)) &&
           (!sync->word || sync->word == end->word);
}

// How often the end's block, or its thread, has counted up to there. 0 if it waited before it first did.
static uint32_t arrivals_until(const Case *in, const TrailEnd *end) {
    uint32_t count = 0;
    for (const Sync *sync = syncs_at(in->syncs, 0); sync <= end->sync; sync++) {
        if (!is_same_actor(in, sync, end)) continue;
        if (!count && sync->is_spin) return 0;
        count += sync->atomic.operation == ATOMIC_COUNT;
    }
    return count;
}

// At a barrier made of a counter, a wait sees no arrival of a later round.
static bool is_later_round(const Case *in, const TrailEnd *signal, const TrailEnd *wait) {
    if (signal->sync->atomic.operation != ATOMIC_COUNT || !signal->word ||
        !(wait->sync->is_spin || kernel_may_spin(in->syncs->execution->trial.profile)))
        return false;
    const uint32_t awaited = arrivals_until(in, wait);
    return awaited && arrivals_until(in, signal) > awaited;
}

// The thread that signals has taken the word in the same way as the one that waits.
static bool is_lock(const Case *in, const TrailEnd *signal, const TrailEnd *wait) {
    for (const Sync *sync = syncs_at(in->syncs, 0); swaps(wait->sync) && sync <= signal->sync; sync++)
        if (sync->waits && swaps(sync) && is_same_actor(in, sync, signal) &&
            (sync->place.node == wait->sync->place.node ||
             sync->atomic.operand == wait->sync->atomic.operand))
            return true;
    return false;
}

static bool holds_lock(const Party *party, const TrailEnd *lock) {
    for (uint32_t i = 0; i < party->waits.count; i++) {
        const TrailEnd *end = &party->waits.ends[i];
        if (swaps(end->sync) && ends_share_word(end, lock) && !end->is_spent) return true;
    }
    return false;
}

static HandOver lacking(const Case *in, OrderFault fault, const TrailEnd *signal, const TrailEnd *wait) {
    const TrailEnd *end = fault == LACKS_RELEASE ? signal : wait;
    return (HandOver){.ordering = ORDER_UNFENCED,
                      .hazard = {.fault = fault,
                                 .signal = signal->sync->place,
                                 .wait = wait->sync->place,
                                 .fence = end->fence ? end->fence->place : (Place){0},
                                 .scope = end->fenced,
                                 .needed = in->needed,
                                 .names_order = end->sync->atomic.names_order}};
}

// Without an acquire, a GPU goes wrong only by a load from the stale cache of another block. CUDA's own
// samples count on that after a ticket.
static HandOver check_fences(const Case *in, const Party *from, const Party *to, const TrailEnd *signal,
                             const TrailEnd *wait) {
    const bool is_released = signal->fenced >= in->needed;
    const bool has_read = from->instruction->kind == ACCESS_READ;
    if (!is_released && !has_read) return lacking(in, LACKS_RELEASE, signal, wait);
    if (!is_released && !wait->sync->is_spin && !wait->sync->atomic.operation) return (HandOver){0};
    if (is_released && wait->fenced >= in->needed) return (HandOver){.ordering = ORDER_SURE};
    const bool may_be_stale = in->needed > THREAD_SCOPE_BLOCK && !instruction_is_strong(to->instruction) &&
                              wait->sync->atomic.operation != ATOMIC_COUNT;
    if (wait->fenced < in->needed && to->instruction->kind != ACCESS_WRITE && !has_read &&
        (wait->sync->atomic.names_order || may_be_stale))
        return lacking(in, LACKS_ACQUIRE, signal, wait);
    return (HandOver){.ordering = ORDER_IN_PRACTICE};
}

static HandOver possible_if(bool is_possible) {
    return (HandOver){.ordering = is_possible ? ORDER_POSSIBLE : ORDER_NONE};
}

// Threads that were not run may pass the signal on, from one word to another.
static HandOver judge_relay(const Case *in, const Party *from, const Party *to, const TrailEnd *signal,
                            const TrailEnd *wait) {
    const bool is_seen = signal->sync->kind == SYNC_FLAG && wait->sync->kind == SYNC_FLAG;
    if (is_seen && (swaps(wait->sync) || !(wait->sync->is_spin || is_ticket(wait->sync))))
        return (HandOver){0};
    const HandOver fences = check_fences(in, from, to, signal, wait);
    if (fences.ordering != ORDER_UNFENCED)
        return possible_if(in->is_lenient && (signal->fenced >= in->needed ||
                                              (fences.ordering && signal->sync->area == wait->sync->area)));
    return is_seen && signal->sync->area == wait->sync->area && wait->sync->is_spin ? fences : (HandOver){0};
}

static HandOver judge_ends(const Case *in, const Party *from, const Party *to, const TrailEnd *signal,
                           const TrailEnd *wait) {
    const Sync *sent = signal->sync;
    const Sync *seen = wait->sync;
    if (sent->kind == SYNC_ARRIVAL || seen->kind == SYNC_DEPARTURE) {
        const bool meet = sent->kind == SYNC_ARRIVAL && seen->kind == SYNC_DEPARTURE &&
                          sent->block == seen->block && sent->key == seen->key &&
                          (sent->turn ? sent->turn <= seen->turn : sent < seen);
        return (HandOver){.ordering = meet ? ORDER_SURE : ORDER_NONE};
    }
    if (!holds_back(in, seen, to->instruction) || (sent->block == seen->block && signal->lane == wait->lane))
        return (HandOver){0};
    const bool is_signal_itself = sent->position == 2 * from->touch.time;
    if (!ends_share_word(signal, wait))
        return is_signal_itself ? (HandOver){0} : judge_relay(in, from, to, signal, wait);
    if (is_later_round(in, signal, wait)) return (HandOver){0};
    // Accesses to one word need no fence.
    if (is_signal_itself) {
        const bool is_sure = (instruction_is_strong(from->instruction) || holds_lock(from, signal)) &&
                             !(from->instruction->atomic.operation && to->instruction->atomic.operation) &&
                             (seen->is_spin || seen->is_singled_out) && seen->atomic.operation;
        return (HandOver){.ordering = is_sure ? ORDER_SURE : ORDER_NONE};
    }
    // A claim that is never given back is no lock: another try at it hands nothing over.
    if (swaps(seen) && !seen->is_spin && sent->place.node == seen->place.node) return (HandOver){0};
    const bool locks = is_lock(in, signal, wait);
    if (locks && (sent->is_spin || wait->is_spent || !holds_lock(from, signal)))
        return possible_if(!sent->is_spin && is_guarded(to->instruction) && signal->fenced >= in->needed);
    HandOver verdict = check_fences(in, from, to, signal, wait);
    // Lanes that all store to a volatile shared array are exchanging data, and raise no flag.
    if (verdict.ordering == ORDER_UNFENCED && sent->kind == SYNC_FLAG && !sent->atomic.operation &&
        sent->lane_words && sent->area && sent->area->is_shared)
        return (HandOver){0};
    verdict.hazard.is_lock = locks;
    verdict.hazard.is_awaited = locks || seen->is_spin;
    return verdict;
}

static HandOver judge_direction(const Case *in, bool is_reversed) {
    const Party *from = &in->parties[is_reversed];
    const Party *to = &in->parties[!is_reversed];
    HandOver best = {.ordering = from->signals.meets_rival ? ORDER_SURE : ORDER_NONE};
    for (uint32_t i = 0; i < from->signals.count && best.ordering != ORDER_SURE; i++) {
        for (uint32_t j = 0; j < to->waits.count; j++) {
            const TrailEnd *signal = &from->signals.ends[i];
            HandOver verdict = judge_ends(in, from, to, signal, &to->waits.ends[j]);
            if (!verdict.hazard.signal.node) {
                verdict.hazard.signal = signal->sync->place;
                verdict.hazard.wait = to->waits.ends[j].sync->place;
            }
            // A release that is there says more of the fault than one that isn't.
            if (verdict.ordering > best.ordering ||
                (verdict.ordering == best.ordering && verdict.hazard.fault > best.hazard.fault))
                best = verdict;
        }
    }
    best.is_reversed = is_reversed;
    return best;
}

static bool block_has_run(const Execution *execution, uint8_t block, const IrNode *node) {
    for (guint time = 1; time < execution->log->len; time++)
        if (execution_instruction(execution, time)->place.node == node &&
            execution_instruction(execution, time)->block == block)
            return true;
    return false;
}

// The run lets every thread believe that its ticket is the last, or its claim the first. Only one is.
static bool are_rivals_for_one_turn(const Case *in, bool by_ticket) {
    const Party *parties = in->parties;
    const Instruction *first = parties[0].instruction;
    const Instruction *second = parties[1].instruction;
    if (!is_guarded(first) || !is_guarded(second) || !parties[0].waits.count || !parties[1].waits.count)
        return false;
    const TrailEnd *a = parties[0].waits.ends;
    const TrailEnd *b = parties[1].waits.ends;
    const Execution *execution = in->syncs->execution;
    return ends_share_word(a, b) && a->word && b->word && a->sync->place.node == b->sync->place.node &&
           (by_ticket ? is_ticket(a->sync) : swaps(a->sync) && a->sync->is_tested && !a->sync->is_spin) &&
           (first->block == second->block ? a->lane != b->lane
                                          : block_has_run(execution, second->block, first->place.node) ||
                                                block_has_run(execution, first->block, second->place.node));
}

static void follow_trails(Case *in, Leniency after, Leniency before) {
    in->is_lenient = after == TRAIL_LENIENT;
    for (int i = 0; i < 2; i++) {
        Party *party = &in->parties[i];
        trail_follow(&party->signals, in->syncs, party->touch, in->parties[!i].touch, TRAIL_AFTER, after);
        trail_follow(&party->waits, in->syncs, party->touch, in->parties[!i].touch, TRAIL_BEFORE, before);
    }
}

// Which of two holders of a lock comes first is open, as is which round of a loop meets which. So a way that
// lacks its fence counts even if the way back has one.
static HandOver judge_both(const Case *in) {
    const HandOver forward = judge_direction(in, false);
    if (forward.ordering == ORDER_UNFENCED || in->parties[0].signals.meets_rival) return forward;
    const HandOver backward = judge_direction(in, true);
    return backward.ordering == ORDER_UNFENCED || backward.ordering > forward.ordering ? backward : forward;
}

// One thread signals or waits for its block, but no barrier ties the others to it.
static HandOver find_missing_barrier(Case *in) {
    for (int is_after_wait = 0; in->needed > THREAD_SCOPE_BLOCK && is_after_wait <= 1; is_after_wait++) {
        follow_trails(in, is_after_wait ? TRAIL_STRICT : TRAIL_WHOLE_BLOCK,
                      is_after_wait ? TRAIL_WHOLE_BLOCK : TRAIL_STRICT);
        HandOver verdict = judge_both(in);
        if (!verdict.ordering) continue;
        verdict.ordering = ORDER_NONE;
        verdict.hazard.fault = is_after_wait ? LACKS_BARRIER_AFTER_WAIT : LACKS_BARRIER_BEFORE_SIGNAL;
        return verdict;
    }
    return (HandOver){0};
}

static bool follows_fence(const Syncs *syncs, const Party *party) {
    for (guint i = syncs_find(syncs, party->touch.time); party->instruction->kind != ACCESS_READ && i-- > 0;)
        if (syncs_at(syncs, i)->block == party->instruction->block && syncs_at(syncs, i)->atomic.releases)
            return true;
    return false;
}

static bool is_tested_read(const Syncs *syncs, const Party *party) {
    const guint index = syncs_find(syncs, party->touch.time);
    return index < syncs->all->len && syncs_at(syncs, index)->position == 2 * party->touch.time &&
           syncs_at(syncs, index)->is_tested;
}

// A flag is there to be read while it is written. Volatile accesses do for that what relaxed atomics do.
static bool is_flag(const Case *in, bool is_fenced) {
    const Party *parties = in->parties;
    return instruction_is_strong(parties[0].instruction) && instruction_is_strong(parties[1].instruction) &&
           (parties[0].instruction->is_volatile || parties[1].instruction->is_volatile) &&
           (syncs_is_polled(in->syncs, in->word) || (is_fenced && (is_tested_read(in->syncs, &parties[0]) ||
                                                                   is_tested_read(in->syncs, &parties[1]))));
}

static HandOver judge(Case *in, bool is_fenced) {
    if (is_flag(in, is_fenced)) return (HandOver){.ordering = ORDER_SURE};
    follow_trails(in, TRAIL_STRICT, TRAIL_STRICT);
    if (are_rivals_for_one_turn(in, true)) return (HandOver){.ordering = ORDER_SURE};
    const HandOver strict = judge_both(in);
    if (strict.ordering > ORDER_POSSIBLE) return strict;
    if (!strict.ordering && are_rivals_for_one_turn(in, false)) return (HandOver){.ordering = ORDER_SURE};
    follow_trails(in, TRAIL_LENIENT, TRAIL_LENIENT);
    const HandOver lenient = judge_both(in);
    if (lenient.ordering >= ORDER_POSSIBLE) return possible_if(true);
    return lenient.ordering ? lenient : find_missing_barrier(in);
}

HandOver judge_hand_over(const Syncs *syncs, Touch earlier, Touch later, uint32_t word) {
    const Instruction *first = execution_instruction(syncs->execution, earlier.time);
    const Instruction *second = execution_instruction(syncs->execution, later.time);
    Case in = {
        .syncs = syncs,
        .word = word,
        .needed = first->block == second->block ? THREAD_SCOPE_BLOCK : THREAD_SCOPE_CLUSTER,
        .parties = {{.touch = earlier, .instruction = first}, {.touch = later, .instruction = second}}};
    const bool is_fenced = follows_fence(syncs, &in.parties[0]) || follows_fence(syncs, &in.parties[1]);
    HandOver verdict = judge(&in, is_fenced);
    verdict.is_fenced = is_fenced;
    return verdict;
}
