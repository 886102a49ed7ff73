#include "analyzer/device/execute/phases.h"

#include "analyzer/device/execute/accesses.h"
#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/parts.h"

// From the PTX ISA: an mbarrier's size, and the most arrivals or bytes that it can count.
enum { MBARRIER_BYTES = 8, MAX_COUNT = 1 << 20 };

// Each counts phases.
typedef struct {
    uint32_t arrived, seen;
} LanePhases;

struct Gate {
    uint64_t key;
    int64_t expected, pending; // Arrivals.
    int64_t expected_bytes, copied_bytes;
    int64_t stages;       // Of a pipeline.
    uint32_t phase;       // The current one; those before it are complete.
    uint32_t short_phase; // From 1.
    uint32_t made_in;     // The epoch.
    uint32_t most_seen, seen_by_all;
    uint64_t meetings; // When `seen_by_all` was brought up to date.
    bool awaits_bytes, has_unknown_bytes;
    bool is_uncounted; // Its arrivals are not known.
    bool is_adrift;    // Rounds were skipped, so its parity is not.
    LanePhases lanes[];
};

struct Phases {
    GPtrArray *all;
    GHashTable *gates; // The latest at each address.
    uint64_t arrivals, used_clock;
    uint32_t lost_at;
    bool is_out_of_step;
};

static struct Phases *phases_of(Execution *execution) {
    if (!execution->phases) {
        execution->phases = g_new0(struct Phases, 1);
        execution->phases->all = g_ptr_array_new_with_free_func(g_free);
        execution->phases->gates = g_hash_table_new(NULL, NULL);
    }
    return execution->phases;
}

void phases_end(Execution *execution) {
    if (!execution->phases) return;
    g_ptr_array_unref(execution->phases->all);
    g_hash_table_unref(execution->phases->gates);
    g_clear_pointer(&execution->phases, g_free);
}

uint64_t meetings_so_far(const Execution *execution) {
    return (uint64_t)execution->epoch + execution->maybe_epoch +
           (execution->phases ? execution->phases->arrivals : 0);
}

uint32_t phases_lost_at(const Execution *execution) {
    return execution->phases ? execution->phases->lost_at : 0;
}

// NULL if the address isn't a known one in shared memory.
static void *key_of(Execution *execution, Scalar address) {
    const Region *region = memory_region(execution->machine->memory, address.region);
    if (!region || region->space != SPACE_SHARED || address.certainty == UNKNOWN) return NULL;
    return hash_key(
        hash_mix((uint64_t)address.number, storage_area(&execution->storage, region->id)->index + 1));
}

static Gate *add_gate(Execution *execution, Scalar address) {
    void *key = key_of(execution, address);
    if (!key) return NULL;
    struct Phases *phases = phases_of(execution);
    Gate *gate = g_malloc0(sizeof(Gate) + execution->machine->width * sizeof(LanePhases));
    g_ptr_array_add(phases->all, gate);
    g_hash_table_insert(phases->gates, key, gate);
    gate->key = hash_mix((uintptr_t)key, phases->all->len);
    gate->made_in = execution->epoch;
    execution->machine->steps += execution->machine->width;
    return gate;
}

// A barrier that isn't known may be any of those that are.
static Gate *gate_at(Execution *execution, const IrNode *node, Scalar address) {
    struct Phases *phases = phases_of(execution);
    execution->machine->pipelined_at = phases->used_clock = execution->machine->memory->clock;
    Gate *gate = g_hash_table_lookup(phases->gates, key_of(execution, address));
    if (gate) return gate;
    for (guint i = 0; i < phases->all->len; i++) ((Gate *)phases->all->pdata[i])->is_uncounted = true;
    phases->lost_at = execution->log->len;
    pass_unknown_sync(execution, node);
    return NULL;
}

// Until the block's next barrier, a use may come before another thread has set it up.
static Gate *mbarrier_at(Execution *execution, const IrNode *node, Scalar address) {
    Gate *gate = gate_at(execution, node, address);
    if (gate && gate->made_in == execution->epoch)
        execute_transfer(execution, node, value_uniform(address),
                         (Transfer){MBARRIER_BYTES, 1, .writes = false});
    return gate;
}

static bool is_count(const Scalar *scalar) {
    return scalar->certainty != UNKNOWN && !(scalar->marks & MARK_GUESS) && scalar->number >= 0 &&
           scalar->number < MAX_COUNT;
}

// Over the active lanes; false if it isn't known.
static bool add_up(const Machine *machine, const Value *value, int64_t *sum) {
    FOR_EACH_LANE(machine, lane) {
        if (!is_count(value_at(value, lane))) return false;
        *sum += value_at(value, lane)->number;
    }
    return !machine->doubt.forked;
}

void mbarrier_init(Execution *execution, const IrNode *node, Value address, Value count) {
    Machine *machine = execution->machine;
    execute_transfer(execution, node, address, (Transfer){MBARRIER_BYTES, MBARRIER_BYTES, .writes = true});
    FOR_EACH_PART(machine, parts, &address) {
        Gate *gate = add_gate(execution, parts.scalar);
        const Scalar expected = machine_first(machine, count);
        if (!gate) continue;
        gate->is_uncounted = !is_count(&expected);
        gate->expected = gate->pending = gate->is_uncounted ? 0 : expected.number;
    }
}

static void complete_phase(Gate *gate) {
    gate->phase++;
    if (gate->copied_bytes > gate->expected_bytes && !gate->has_unknown_bytes && !gate->is_adrift &&
        !gate->is_uncounted)
        gate->short_phase = gate->phase;
    gate->pending = gate->expected;
    gate->expected_bytes = gate->copied_bytes = 0;
    gate->awaits_bytes = gate->has_unknown_bytes = false;
}

// A phase that expects bytes stays open for its copies, until something shows that it is over.
static void complete_if_due(Gate *gate) {
    if (!gate->pending && !gate->is_uncounted) complete_phase(gate);
}

static void release(Execution *execution, const IrNode *node, const Gate *gate, uint32_t phase) {
    execution->phases->arrivals++;
    pass_arrival(execution, node, hash_mix(gate->key, phase));
}

void mbarrier_expect(Execution *execution, const IrNode *node, Value address, Value bytes) {
    FOR_EACH_PART(execution->machine, parts, &address) {
        Gate *gate = mbarrier_at(execution, node, parts.scalar);
        if (!gate) continue;
        complete_if_due(gate);
        gate->awaits_bytes = true;
        gate->has_unknown_bytes |= !add_up(execution->machine, &bytes, &gate->expected_bytes);
    }
}

void mbarrier_arrive(Execution *execution, const IrNode *node, Value address, Value count, bool drops) {
    Machine *machine = execution->machine;
    FOR_EACH_PART(machine, parts, &address) {
        Gate *gate = mbarrier_at(execution, node, parts.scalar);
        if (!gate) continue;
        complete_if_due(gate);
        release(execution, node, gate, gate->phase);
        FOR_EACH_LANE(machine, lane) gate->lanes[lane].arrived = gate->phase + 1;
        int64_t arrivals = 0;
        gate->is_uncounted |= !add_up(machine, &count, &arrivals) || arrivals > gate->pending;
        if (gate->is_uncounted) continue;
        gate->pending -= arrivals;
        if (drops) gate->expected -= arrivals;
        if (!gate->awaits_bytes) complete_if_due(gate);
    }
}

Phase mbarrier_join(Execution *execution, const IrNode *node, Scalar address, const Value *bytes) {
    Gate *gate = mbarrier_at(execution, node, address);
    if (!gate) return (Phase){0};
    if (bytes) gate->has_unknown_bytes |= !add_up(execution->machine, bytes, &gate->copied_bytes);
    release(execution, node, gate, gate->phase);
    return (Phase){gate, gate->phase};
}

static uint32_t seen_by_all(const Execution *execution, const Gate *gate) {
    return gate->meetings == meetings_so_far(execution) ? gate->seen_by_all : gate->most_seen;
}

static bool is_whole_block(const Execution *execution) {
    const LaneSet absent = execution_absent(execution, false);
    return !lanes_any(&absent);
}

// The active lanes wait until `count` phases are complete. Branches run one after the other, so those that
// would complete one may be yet to run.
static void await(Execution *execution, const IrNode *node, Gate *gate, uint32_t count) {
    Machine *machine = execution->machine;
    struct Phases *phases = execution->phases;
    if (count > gate->phase || gate->is_uncounted) {
        phases->is_out_of_step |= !is_whole_block(execution);
        pass_unknown_sync(execution, node);
    }
    gate->seen_by_all = seen_by_all(execution, gate);
    gate->meetings = meetings_so_far(execution);
    uint32_t first = count;
    FOR_EACH_LANE(machine, lane) {
        first = MIN(first, gate->lanes[lane].seen);
        gate->lanes[lane].seen = MAX(gate->lanes[lane].seen, count);
    }
    gate->most_seen = MAX(gate->most_seen, count);
    for (uint32_t phase = first; phase < (phases->is_out_of_step ? gate->phase + 1 : count); phase++)
        pass_wait(execution, node, hash_mix(gate->key, phase));
    if (gate->is_adrift && first == count && count)
        pass_wait(execution, node, hash_mix(gate->key, count - 1));
}

// Where it isn't known which phase is meant, it may be any that has begun.
static void await_any(Execution *execution, const IrNode *node, Gate *gate) {
    if (!is_whole_block(execution)) {
        execution->phases->is_out_of_step = true;
        pass_unknown_sync(execution, node);
    }
    await(execution, node, gate, gate->phase);
}

// A parity names the next phase that the lanes have yet to see, or else the one that they saw last, for which
// they needn't wait. Lanes that are a whole turn behind see the latest.
static uint32_t count_for_parity(const Execution *execution, const Gate *gate, int64_t parity) {
    uint32_t count = seen_by_all(execution, gate);
    FOR_EACH_LANE(execution->machine, lane) count = MAX(count, gate->lanes[lane].seen);
    if (execution->phases->is_out_of_step) count = gate->lanes[execution->machine->ids[0]].seen;
    count += count % 2 == (parity & 1);
    while (!execution->phases->is_out_of_step && count + 2 <= gate->phase + !gate->pending) count += 2;
    return count;
}

static void wait_on(Execution *execution, const IrNode *node, Gate *gate, const Scalar *parity) {
    if (gate->is_uncounted || (parity && (gate->is_adrift || !is_count(parity)))) {
        if (gate->is_uncounted || gate->pending != gate->expected || gate->copied_bytes) complete_phase(gate);
        await_any(execution, node, gate);
        return;
    }
    uint32_t count = parity ? count_for_parity(execution, gate, parity->number) : 0;
    for (uint32_t i = 0; !parity && i < execution->machine->count; i++) {
        // A lane that has never arrived has another's token.
        const uint32_t arrived = gate->lanes[execution->machine->ids[i]].arrived;
        count = MAX(count, arrived ? arrived : MAX(gate->phase + !gate->pending, 1));
    }
    if (count > gate->phase) complete_if_due(gate);
    await(execution, node, gate, count);
}

void mbarrier_wait(Execution *execution, const IrNode *node, Value address, const Value *parity) {
    Machine *machine = execution->machine;
    FOR_EACH_PART(machine, parts, &address) {
        Gate *gate = mbarrier_at(execution, node, parts.scalar);
        if (!gate) continue;
        const Scalar first =
            parity && machine_is_uniform(machine, parity) ? machine_first(machine, *parity) : size_unknown();
        wait_on(execution, node, gate, parity ? &first : NULL);
    }
}

void mbarrier_arrive_and_wait(Execution *execution, const IrNode *node, Value address) {
    Machine *machine = execution->machine;
    mbarrier_arrive(execution, node, address, value_uniform(scalar_exact(1)), false);
    mbarrier_wait(execution, node, address, NULL);
    if (!machine->count || !machine_is_uniform(machine, &address)) return;
    const Gate *gate =
        g_hash_table_lookup(execution->phases->gates, key_of(execution, machine_first(machine, address)));
    if (gate && !gate->is_uncounted && gate->expected == machine->count && is_whole_block(execution))
        pass_barrier(execution, node, BARRIER_IMPLIED);
}

// The state's first two barriers stand for all.
static Scalar released_gate(Scalar state) {
    state.number += MBARRIER_BYTES;
    return state;
}

void stages_init(Execution *execution, Scalar state, int64_t stages) {
    Gate *committed = add_gate(execution, state);
    if (!committed) return;
    committed->stages = stages;
    add_gate(execution, released_gate(state));
}

Phase stages_step(Execution *execution, const IrNode *node, Scalar state, StageStep step) {
    Machine *machine = execution->machine;
    Gate *committed = gate_at(execution, node, state);
    Gate *released = committed ? gate_at(execution, node, released_gate(state)) : NULL;
    if (!released) return (Phase){0};
    Gate *own = step <= STAGE_COMMIT ? committed : released;
    Gate *other = step <= STAGE_COMMIT ? released : committed;
    uint32_t stage = 0;
    FOR_EACH_LANE(machine, lane) stage = MAX(stage, own->lanes[lane].arrived);
    if (step == STAGE_COMMIT || step == STAGE_RELEASE) {
        release(execution, node, own, stage);
        FOR_EACH_LANE(machine, lane) own->lanes[lane].arrived = stage + 1;
        own->phase = MAX(own->phase, stage + 1);
        own->is_adrift |= machine->doubt.forked;
    } else if (own->is_adrift || other->is_adrift) {
        await_any(execution, node, other);
    } else if (step == STAGE_WAIT || stage >= committed->stages) {
        await(execution, node, other, stage + 1 - (step == STAGE_WAIT ? 0 : (uint32_t)committed->stages));
    }
    return (Phase){own, stage};
}

PhaseView phase_view(const Execution *execution, Phase phase, uint32_t lane) {
    const Gate *gate = phase.gate;
    const bool is_out_of_step = execution->phases->is_out_of_step;
    if (gate->short_phase == phase.number + 1 && !is_out_of_step) return PHASE_SHORT;
    uint32_t seen = seen_by_all(execution, gate);
    // One lane often waits for its whole warp.
    const uint32_t first = lane - lane % WARP_LANES;
    seen = MAX(seen, gate->lanes[lane].seen);
    for (uint32_t other = first; seen <= phase.number && execution->warp_clock &&
                                 other < MIN(first + WARP_LANES, execution->machine->width);
         other++)
        seen = MAX(seen, gate->lanes[other].seen);
    if (seen > phase.number) return PHASE_SEEN;
    return is_out_of_step && seen ? PHASE_AHEAD : PHASE_UNSEEN;
}

void phases_note_skip(Execution *execution, const Skip *skip) {
    const struct Phases *phases = execution->phases;
    if (!phases || phases->used_clock < skip->since) return;
    for (guint i = 0; i < phases->all->len; i++) ((Gate *)phases->all->pdata[i])->is_adrift = true;
    // The rounds that are skipped may have ordered anything.
    execution->maybe_clock = execution->machine->memory->clock;
}
