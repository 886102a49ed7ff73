#include "analyzer/device/trials/tallies.h"

typedef struct {
    ProbeWatch watch;
    Tallies *tallies;
    unsigned axis_mark;
    bool stops_at_half;
    bool has_just_stored; // The latest global access along the axis was a store,
    GPtrArray *late;      // and these comparisons were first made after it.
} Counter;

static void tally_free(void *tally) {
    g_array_unref(((Tally *)tally)->accesses);
    g_free(tally);
}

void tallies_free(Tallies *tallies) {
    g_ptr_array_unref(tallies->all);
    g_hash_table_unref(tallies->reached);
    g_hash_table_unref(tallies->comparisons);
    g_free(tallies);
}

static Tally *count_lanes(const Execution *execution, const AccessEvent *access) {
    Tally *tally = g_new(Tally, 1);
    *tally = (Tally){.key = hash_key(place_hash(access->instruction->place)),
                     .kind = access->instruction->kind,
                     .buffer = access->area->buffer,
                     .lanes = access->lane_count,
                     .accesses = g_array_sized_new(false, false, sizeof(Access), access->lane_count)};
    g_autoptr(GHashTable) addresses = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < access->lane_count; i++) {
        const Scalar *address = value_at(access->address, access->lanes[i]);
        const Access one =
            execution_describe(execution, access->instruction, access->lanes[i], amount_of(*address));
        g_array_append_val(tally->accesses, one);
        tally->addresses +=
            g_hash_table_add(addresses, hash_key(address->certainty == UNKNOWN ? address->fingerprint
                                                                               : (uint64_t)address->number));
    }
    return tally;
}

static void on_access(Counter *counter, const AccessEvent *access) {
    const Execution *execution = counter->watch.execution;
    Machine *machine = execution->machine;
    Tallies *tallies = counter->tallies;
    const unsigned marks = value_at(access->address, access->lanes[0])->marks;
    void *key = hash_key(place_hash(access->instruction->place));
    if (!access->area || access->area->is_shared || !(marks & counter->axis_mark)) return;
    counter->has_just_stored = access->instruction->kind == ACCESS_WRITE;
    g_ptr_array_set_size(counter->late, 0);
    if (marks & (MARK_DATA | MARK_OPAQUE) || machine->doubt.forked ||
        g_hash_table_contains(tallies->reached, key))
        return;
    // Half that lacks the first thread is one side of another branch.
    if (counter->stops_at_half && 2 * access->lane_count == machine->width && machine->ids[0] == 0) {
        tallies->was_halved = true;
        machine->step_limit = 0;
        return;
    }
    Tally *tally = access->instruction->is_spread ? count_lanes(execution, access) : NULL;
    g_hash_table_insert(tallies->reached, key, tally);
    if (tally) g_ptr_array_add(tallies->all, tally);
    for (uint32_t i = 0; (tally || access->lane_count == 1) && i < access->lane_count; i++)
        lanes_add(&tallies->lanes, access->lanes[i]);
}

static void on_comparison(const Counter *counter, const Event *event) {
    const Scalar *left = event->comparison.left;
    const Scalar *right = event->comparison.right;
    GHashTable *comparisons = counter->tallies->comparisons;
    // A block may go through its items in turn. A test of just its first one guards nothing.
    const bool is_per_item = !event->comparison.is_uniform || machine_loop(counter->watch.execution->machine);
    if (is_per_item && event->node->op < OP_EQUAL && (left->marks | right->marks) & counter->axis_mark &&
        !((left->marks | right->marks) & MARK_DATA) && !g_hash_table_contains(comparisons, event->node)) {
        g_hash_table_insert(comparisons, (void *)event->node,
                            hash_key((uint64_t)left->number - (uint64_t)right->number));
        g_ptr_array_add(counter->late, (void *)event->node);
    }
}

static void on_event(void *counter, const Event *event) {
    if (event->kind == EVENT_ACCESS) on_access(counter, event->access);
    if (event->kind == EVENT_COMPARISON) on_comparison(counter, event);
}

Tallies *tally_last_block(const Probe *probe, LaunchFact *fact, int axis, TallyRun run) {
    g_autoptr(Tallies) tallies = g_new(Tallies, 1);
    *tallies = (Tallies){.fact = fact,
                         .all = g_ptr_array_new_with_free_func(tally_free),
                         .reached = g_hash_table_new(NULL, NULL),
                         .comparisons = g_hash_table_new(NULL, NULL)};
    int64_t index[3] = {0};
    index[axis] = fact->grid[axis].number - 1;
    index[!axis] = run == TALLY_NEXT_ROW;
    g_autoptr(GPtrArray) late = g_ptr_array_new();
    Counter counter = {.tallies = tallies,
                       .late = late,
                       .axis_mark = MARK_BLOCK_X << axis,
                       .stops_at_half = run == TALLY_UNTIL_HALVED};
    const bool is_finished = probe_block(probe, fact, index, on_event, &counter.watch);
    // A test that comes after the last store has not guarded it.
    for (guint i = 0; counter.has_just_stored && i < late->len; i++)
        g_hash_table_remove(tallies->comparisons, late->pdata[i]);
    return is_finished || tallies->was_halved ? g_steal_pointer(&tallies) : NULL;
}

const Tally *tallies_find(const Tallies *tallies, const Tally *tally) {
    return g_hash_table_lookup(tallies->reached, tally->key);
}

bool tallies_reach(const Tallies *tallies, const Tally *tally) {
    for (guint i = 0; i < tallies->all->len; i++)
        if (((const Tally *)tallies->all->pdata[i])->buffer.id == tally->buffer.id) return true;
    return g_hash_table_contains(tallies->reached, tally->key);
}

bool tallies_compare_alike(const Tallies *a, const Tallies *b) {
    GHashTableIter comparisons;
    g_hash_table_iter_init(&comparisons, a->comparisons);
    void *node = NULL, *distance = NULL, *other = NULL;
    while (g_hash_table_iter_next(&comparisons, &node, &distance))
        if (g_hash_table_lookup_extended(b->comparisons, node, NULL, &other) && other != distance)
            return false;
    return true;
}
