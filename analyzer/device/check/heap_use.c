// How much of the device heap a launch takes. Each place that allocates has two tallies, of blocks allocated
// and of blocks freed, which go on growing through the rounds that a loop skips.
#include "analyzer/device/check/checker.h"
#include "analyzer/ir/query.h"

typedef struct {
    Place place;
    HeapUse use;
    int64_t allocated[2], freed; // The first is counted for each of the two blocks.
    LaneSet lanes[2];
    bool is_doubtful;
} Site;

typedef struct {
    Watch watch;
    Table sites;
    guint site_count;
} HeapWatch;

static int64_t *tally(const HeapWatch *heap, guint site, bool of_frees) {
    GArray *tallies = heap->watch.execution->machine->tallies;
    if (tallies->len < 2 * heap->site_count) g_array_set_size(tallies, 2 * heap->site_count);
    return &g_array_index(tallies, int64_t, 2 * site + of_frees);
}

static guint site_of(HeapWatch *heap, Place place) {
    guint site = 0;
    for (; site < heap->site_count; site++) {
        const Place *known = &TABLE_AT(&heap->sites, Site, site)->place;
        if (known->node == place.node && known->callers[0] == place.callers[0]) break;
    }
    return site;
}

typedef struct {
    const IrNode *inside, *jump;
    GPtrArray *labels; // Those before `inside`.
    bool is_past;
} JumpSearch;

static void find_jump_back(const IrNode *node, void *context) {
    JumpSearch *search = context;
    search->is_past |= node == search->inside;
    if (node->kind == IR_LABEL && !search->is_past) g_ptr_array_add(search->labels, (void *)node->label);
    if (node->kind == IR_GOTO && search->is_past && g_ptr_array_find(search->labels, node->label, NULL))
        search->jump = node;
}

// The `goto` or the recursive call that brings the threads to `node` again, or NULL.
static const IrNode *unwritten_loop_around(const Machine *machine, const IrNode *node) {
    for (const Frame *frame = machine->frame; frame; node = frame->call, frame = frame->caller) {
        g_autoptr(GPtrArray) labels = g_ptr_array_new();
        JumpSearch search = {.inside = node, .labels = labels};
        ir_walk(frame->function->body, find_jump_back, &search);
        if (search.jump) return search.jump;
        for (const Frame *outer = frame->caller; outer; outer = outer->caller)
            if (outer->function == frame->function) return frame->call;
    }
    return NULL;
}

static void on_allocate(void *state, const Event *event) {
    HeapWatch *heap = state;
    const Execution *execution = heap->watch.execution;
    const Machine *machine = execution->machine;
    const Provenance *provenance = &event->region->provenance;
    const guint index = site_of(heap, provenance->allocated);
    Site *site = TABLE_AT(&heap->sites, Site, index);
    if (index == heap->site_count) {
        const Enclosing *loop = machine_loop(machine);
        *site = (Site){.place = provenance->allocated,
                       .use = {.loop = loop ? loop->node : NULL,
                               .allocator = provenance->allocator,
                               .element = provenance->element,
                               .bytes = amount_of(event->region->size)}};
        heap->site_count++;
    }
    if (!site->use.loop) {
        site->use.loop = unwritten_loop_around(machine, event->node);
        // The rounds of such a loop aren't counted.
        site->is_doubtful |= site->use.loop != NULL;
    }
    site->is_doubtful |= machine->doubt.forked || machine->doubt.guessed || machine->doubt.control_sizes ||
                         event->region->size.number < site->use.bytes.number;
    lanes_unite(&site->lanes[execution->block_number], &machine->active);
    *tally(heap, index, false) += machine->count;
}

static void on_release(void *state, const Event *event) {
    HeapWatch *heap = state;
    const Machine *machine = heap->watch.execution->machine;
    Effects *effects = heap->watch.execution->effects;
    const Region *region = event->region;
    if (region && region->owner == machine && region->space == SPACE_DEVICE_HEAP) {
        *tally(heap, site_of(heap, region->provenance.allocated), true) += machine->count;
    } else {
        effects->frees_heap = true;
        effects->may_free_own |= !region;
    }
}

static void on_block_end(void *state, G_GNUC_UNUSED const Event *event) {
    HeapWatch *heap = state;
    for (guint i = 0; i < heap->site_count; i++) {
        Site *site = TABLE_AT(&heap->sites, Site, i);
        site->allocated[heap->watch.execution->block_number] = *tally(heap, i, false);
        site->freed += *tally(heap, i, true);
    }
}

// The blocks between the first and the last are taken to be like the first, unless the last does nothing.
static int64_t over_grid(int64_t first, int64_t last, int64_t blocks) {
    return last ? MIN(saturating_product(first, blocks - 1), INT64_MAX / 2) + MIN(last, INT64_MAX / 2)
                : first;
}

static void finish(void *state) {
    HeapWatch *heap = state;
    const Execution *execution = heap->watch.execution;
    const LaunchFact *fact = execution->trial.fact;
    const int64_t blocks = amounts_are_exact(fact->grid) ? amounts_product(fact->grid) : 1;
    for (guint i = 0; i < heap->site_count; i++) {
        const Site *site = TABLE_AT(&heap->sites, Site, i);
        Hazard *hazard = ARENA_NEW(execution->trial.arena, Hazard);
        *hazard = (Hazard){.kind = HAZARD_HEAP, .launch = fact, .place = site->place, .heap = site->use};
        HeapUse *use = &hazard->heap;
        use->threads = MAX(over_grid(lanes_count(&site->lanes[0]), lanes_count(&site->lanes[1]), blocks), 1);
        use->blocks = over_grid(site->allocated[0], site->allocated[1], blocks);
        use->is_counted = !site->is_doubtful && !execution->block_sizes && use->bytes.certainty == EXACT;
        use->is_freed = site->freed || execution->effects->may_free_own;
        g_ptr_array_add(execution->effects->heap, hazard);
    }
    g_free(heap->sites.elements);
}

const Checker heap_use_checker = {
    .state_size = sizeof(HeapWatch),
    .on = {[EVENT_ALLOCATE] = on_allocate, [EVENT_RELEASE] = on_release, [EVENT_BLOCK_END] = on_block_end},
    .finish = finish};
