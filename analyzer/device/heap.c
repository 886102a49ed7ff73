// `new` and `malloc` in device code. Each place that allocates has two tallies, of blocks allocated and of
// blocks freed, which go on growing through the rounds that a loop skips.
#include "analyzer/device/run.h"

static int64_t *tally(const Run *run, guint site, bool of_frees) {
    GArray *tallies = run->machine->tallies;
    if (tallies->len < 2 * run->heap_sites->len) g_array_set_size(tallies, 2 * run->heap_sites->len);
    return &g_array_index(tallies, int64_t, 2 * site + of_frees);
}

static guint site_of(const Run *run, Place place) {
    guint site = 0;
    for (; site < run->heap_sites->len; site++) {
        const Place *known = &g_array_index(run->heap_sites, HeapSite, site).place;
        if (known->node == place.node && known->callers[0] == place.callers[0]) break;
    }
    return site;
}

Value run_allocate(Run *run, const IrNode *node, Value bytes) {
    Machine *machine = run->machine;
    const Place place = machine_place(machine, node);
    const Scalar size = machine_is_uniform(machine, &bytes) ? machine_first(machine, bytes) : size_unknown();
    const char *allocator = "malloc";
    if (node->kind == IR_NEW) allocator = node->is_array ? "new[]" : "new";
    const IrType *element = node->kind == IR_NEW ? node->operand_type : NULL;
    const guint index = site_of(run, place);
    if (index == run->heap_sites->len) {
        const Enclosing *loop = machine_loop(machine);
        const HeapSite site = {.place = place,
                               .use = {.loop = loop ? loop->node : NULL,
                                       .allocator = allocator,
                                       .element = element,
                                       .bytes = amount_of(size)}};
        g_array_append_val(run->heap_sites, site);
    }
    HeapSite *site = &g_array_index(run->heap_sites, HeapSite, index);
    site->is_doubtful |= machine->doubt.forked || machine->doubt.guessed || machine->doubt.control_sizes ||
                         size.number < site->use.bytes.number;
    lanes_unite(&site->lanes[run->block_number], &machine->active);
    *tally(run, index, false) += machine->count;

    // Each lane has a block of its own, so they share one region as they would a local.
    Region *region = memory_allocate(machine->memory, SPACE_DEVICE_HEAP, size);
    region->owner = machine;
    region->holders = machine->active;
    region->provenance = (Provenance){.element = element, .allocated = place, .allocator = allocator};
    g_array_append_val(run->effects->blocks, region->id);
    return value_uniform(scalar_pointer(region->id));
}

void run_release(Run *run, const IrNode *node, Value pointer) {
    const Machine *machine = run->machine;
    const Scalar first = machine_first(machine, pointer);
    const Region *region = memory_region(machine->memory, first.region);
    if (region && region->owner == machine && region->space == SPACE_DEVICE_HEAP) {
        *tally(run, site_of(run, region->provenance.allocated), true) += machine->count;
    } else if (!scalar_is(first, 0)) {
        run->effects->frees_heap = true;
        run->frees_unknown |= !region;
        run_escape(run, pointer, true);
        if (region && region->owner != machine && !machine->doubt.forked && !machine->doubt.guessed)
            run_view(run, region->id)->footprint.released = machine_place(machine, node);
    }
}

void heap_end_block(Run *run) {
    const Machine *machine = run->machine;
    for (guint i = 0; i < run->heap_sites->len; i++) {
        HeapSite *site = &g_array_index(run->heap_sites, HeapSite, i);
        site->allocated[run->block_number] = *tally(run, i, false);
        site->freed += *tally(run, i, true);
    }
    // Later launches see a block as global memory, with the pointers that its first holder left in it.
    for (guint i = 0; i < run->effects->blocks->len; i++) {
        Region *region = memory_region(machine->memory, g_array_index(run->effects->blocks, uint32_t, i));
        for (uint32_t j = 0; region->owner == machine && j < region->cell_count; j++) {
            Value *value = &region->cells[j].value;
            value->one = *value_at(value, lanes_first(&region->holders));
            g_clear_pointer(&value->lanes, g_free);
            if (!value->one.region)
                value->one = scalar_unknown(hash_mix(region->id, j), MARK_DATA | MARK_OPAQUE);
        }
        if (region->owner == machine) region->owner = NULL;
    }
}

static int64_t count_lanes(const LaneSet *lanes) {
    int64_t count = 0;
    for (int warp = 0; warp < MAX_WARPS; warp++) count += __builtin_popcount(lanes->warps[warp]);
    return count;
}

// The blocks between the first and the last are taken to be like the first, unless the last does nothing.
static int64_t over_grid(int64_t first, int64_t last, int64_t blocks) {
    return last ? MIN(saturating_product(first, blocks - 1), INT64_MAX / 2) + MIN(last, INT64_MAX / 2)
                : first;
}

void heap_summarise(Run *run) {
    const LaunchFact *fact = run->fact;
    const int64_t blocks = amounts_are_exact(fact->grid) ? amounts_product(fact->grid) : 1;
    for (guint i = 0; i < run->heap_sites->len; i++) {
        const HeapSite *site = &g_array_index(run->heap_sites, HeapSite, i);
        Hazard *hazard = ARENA_NEW(device_facts(run->device)->arena, Hazard);
        *hazard = (Hazard){.kind = HAZARD_HEAP, .launch = fact, .place = site->place, .heap = site->use};
        HeapUse *use = &hazard->heap;
        use->threads = MAX(over_grid(count_lanes(&site->lanes[0]), count_lanes(&site->lanes[1]), blocks), 1);
        use->blocks = over_grid(site->allocated[0], site->allocated[1], blocks);
        use->is_counted = !site->is_doubtful && !run->block_sizes && use->bytes.certainty == EXACT;
        use->is_freed = site->freed || run->frees_unknown;
        g_ptr_array_add(run->effects->heap, hazard);
    }
}
