// What ran where the other checkers couldn't see it. That is a gap, or an assumption about what the kernel is
// given.
#include "analyzer/device/check/checker.h"

typedef enum {
    SEEN = 1 << 0,
    UNSEEN_POINTER = 1 << 1, // Loaded from memory.
    UNSEEN_DATA = 1 << 2,    // The index is.
    UNSEEN_ADDRESS = 1 << 3,
    UNSEEN_READ_ADDRESS = 1 << 4, // Which matters only if the run writes to that buffer.
} Sight;

typedef struct {
    Watch watch;
    GPtrArray *nodes;   // Each access once, in order.
    GHashTable *sights; // Of Sight, by node.
    GHashTable *areas;  // One that each node touches; a written one if there is any.
    Table is_noted;     // By area.
    uint32_t unknown_buffers;
    bool writes_unknown_buffer;
} BlindSpots;

static const IrFunction *kernel_of(const BlindSpots *spots) {
    return spots->watch.execution->trial.launch->kernel;
}

static Sight sight_of(const AccessEvent *access, bool is_open) {
    const Scalar *address = value_at(access->address, access->lanes[0]);
    if (!access->region) return address->marks & MARK_DATA ? UNSEEN_POINTER : UNSEEN_ADDRESS;
    if (!access->area || address->certainty != UNKNOWN) return SEEN;
    if (address->marks & MARK_DATA) return UNSEEN_DATA;
    // Races are found by fingerprint, and a buffer of unknown size has no bounds to miss.
    const bool misses_bounds = access->area->buffer.size.certainty != UNKNOWN && !is_open;
    const bool misses_races = address->marks & MARK_OPAQUE && !access->area->is_read_only;
    if (misses_races && !misses_bounds && !access->stored) return UNSEEN_READ_ADDRESS;
    return misses_bounds || misses_races ? UNSEEN_ADDRESS : SEEN;
}

static void note_buffer(BlindSpots *spots, const AccessEvent *access) {
    const Area *area = access->area;
    spots->writes_unknown_buffer |= area->buffer.space == SPACE_UNKNOWN && access->stored;
    bool *is_noted = TABLE_AT(&spots->is_noted, bool, area->index);
    if (*is_noted || area->buffer.size.certainty != UNKNOWN) return;
    *is_noted = true;
    spots->unknown_buffers += area->buffer.space == SPACE_UNKNOWN;
    const LaunchFact *fact = spots->watch.execution->trial.fact;
    const char *name = area->buffer.provenance.name;
    for (uint32_t i = fact->argument_count; i-- > 0;)
        if (fact->arguments[i].buffer.id == area->buffer.id) name = fact->arguments[i].parameter->name;
    if (area->is_dynamic)
        ledger_assume_for(spots->watch.ledger, PROPERTY_BOUNDS, kernel_of(spots),
                          "the launch gives enough dynamic shared memory");
    else if (name)
        ledger_assume_for(spots->watch.ledger, PROPERTY_BOUNDS, kernel_of(spots),
                          "'%s' is as large as the kernel needs", name);
}

static void on_access(void *state, const Event *event) {
    BlindSpots *spots = state;
    if (event->access->area) note_buffer(spots, event->access);
    const unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(spots->sights, event->node));
    if (known & SEEN) return;
    if (!known) g_ptr_array_add(spots->nodes, (void *)event->node);
    const Area *last = g_hash_table_lookup(spots->areas, event->node);
    if (!last || !last->written_at)
        g_hash_table_insert(spots->areas, (void *)event->node, (void *)event->access->area);
    g_hash_table_insert(
        spots->sights, (void *)event->node,
        GUINT_TO_POINTER(known | sight_of(event->access, spots->watch.execution->trial.is_open)));
}

static void on_unknown_code(void *state, const Event *event) {
    const BlindSpots *spots = state;
    const char *name = event->unknown.name;
    const GapReason reason = event->unknown.reason;
    const Place place = machine_place(spots->watch.execution->machine, event->node);
    const char *what = "the function that is called here is unknown";
    if (reason == GAP_UNKNOWN_KERNEL) what = "the kernel that is launched here is unknown";
    if (name)
        what =
            reason == GAP_UNKNOWN_CALL ? "is not followed" : "touches memory in a way that is not modelled";
    ledger_gap(spots->watch.ledger, reason, kernel_of(spots), place_range(place), "%s%s%s%s", name ? "'" : "",
               name ? name : "", name ? "' " : "", what);
}

static void start(void *state) {
    BlindSpots *spots = state;
    spots->nodes = g_ptr_array_new();
    spots->sights = g_hash_table_new(NULL, NULL);
    spots->areas = g_hash_table_new(NULL, NULL);
}

static void record_sight(const BlindSpots *spots, const IrNode *node, unsigned sight) {
    Ledger *ledger = spots->watch.ledger;
    const Guide *guide = spots->watch.execution->trial.guide;
    // A run that looks for one line has seen the others before.
    if (sight & SEEN || (guide && !g_hash_table_contains(guide->sought, node))) return;
    const Area *area = g_hash_table_lookup(spots->areas, node);
    if (sight == UNSEEN_READ_ADDRESS && !area->written_at) return;
    const char *name = node->count ? ir_name_of(node->children[0]) : NULL;
    if (sight & UNSEEN_POINTER)
        ledger_assume_for(ledger, PROPERTY_BOUNDS, kernel_of(spots),
                          "the pointers that it loads from memory are valid, and don't overlap");
    else if (sight & UNSEEN_DATA)
        ledger_assume_for(ledger, PROPERTY_RACES, kernel_of(spots),
                          "indices into '%s' that come from data are in range, and don't collide",
                          name ? name : "memory");
    else
        ledger_gap(ledger, GAP_UNKNOWN_ADDRESS, kernel_of(spots), node->range,
                   "the address of this access is unknown");
}

static void finish(void *state) {
    BlindSpots *spots = state;
    for (guint i = 0; i < spots->nodes->len; i++)
        record_sight(spots, spots->nodes->pdata[i],
                     GPOINTER_TO_UINT(g_hash_table_lookup(spots->sights, spots->nodes->pdata[i])));
    if (spots->unknown_buffers > 1 && spots->writes_unknown_buffer)
        ledger_assume_for(spots->watch.ledger, PROPERTY_BOUNDS, kernel_of(spots),
                          "its buffers don't overlap");
    g_ptr_array_unref(spots->nodes);
    g_hash_table_unref(spots->sights);
    g_hash_table_unref(spots->areas);
    g_free(spots->is_noted.elements);
}

const Checker blind_spots_checker = {
    .state_size = sizeof(BlindSpots),
    .start = start,
    .on = {[EVENT_ACCESS] = on_access, [EVENT_UNKNOWN_CODE] = on_unknown_code},
    .finish = finish};
