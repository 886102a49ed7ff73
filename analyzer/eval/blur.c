// Makes unknown what the rounds that a loop skips may have changed.
#include "analyzer/eval/machine.h"

static void blur_cell(Machine *machine, Region *region, Cell *cell) {
    const uint64_t salt = ++machine->memory->clock;
    journal_note(machine, region, cell);
    cell->changed_at = memory_note_change(machine->memory, region);
    const bool is_whole = !cell->value.lanes && lanes_within(&region->holders, &machine->active);
    Scalar *scalars = is_whole ? &cell->value.one : cell_spread(machine, cell);
    FOR_EACH_LANE(machine, lane) {
        Scalar *scalar = &scalars[is_whole ? 0 : lane];
        const uint16_t suspicion = scalar->suspicion < FIRST_RANGE_SUSPICION ? scalar->suspicion : 0;
        *scalar = scalar_unknown(hash_mix(scalar->fingerprint + scalar->region, salt),
                                 MARK_OPAQUE | (scalar->marks & MARK_DATA));
        scalar->suspicion = suspicion;
        if (is_whole) break;
    }
    machine->steps += is_whole ? 1 : machine->count;
}

typedef struct {
    Machine *machine;
    const Region *region;
    uint64_t since;
} Staleness;

static bool multiplies_extents(const Symbols *symbols, Scalar value, const Dimensions **tensor) {
    Derivation from;
    if (!value.term) return scalar_is(value, 1);
    if (symbols_derivation(symbols, value, &from))
        return (from.op == OP_CONVERT ||
                (from.op == OP_MULTIPLY && multiplies_extents(symbols, from.right, tensor))) &&
               multiplies_extents(symbols, from.left, tensor);
    const Symbol *size = symbols_leaf(symbols, value);
    if (!*tensor) *tensor = size->dimensions;
    return size->dimensions && size->dimensions == *tensor && !size->is_stride;
}

// `rows *= x.size(i)` over a rank that is unknown. The product so far is right if the further extents are 1.
static bool flattens_tensor(const Machine *machine, const Region *region, Scalar value) {
    const Dimensions *tensor = NULL;
    return region->provenance.variable && !symbols_leaf(machine->symbols, value) &&
           multiplies_extents(machine->symbols, value, &tensor) && tensor && !tensor->rank;
}

// Whether the skipped rounds may have changed the cell. Elements that hold handles were each set once.
static bool is_stale(const Cell *cell, const void *context) {
    const Staleness *stale = context;
    const Region *region = stale->region;
    const bool is_pointer = cell->value.one.region != 0;
    const bool is_element = region->indexed_at >= stale->since && cell->size == region->indexed_size &&
                            is_pointer == region->indexed_pointer;
    const bool is_changed = cell->changed_at > stale->since;
    const bool is_lost = is_element ? !(is_pointer && is_changed && region->cell_count > 1)
                                    : is_changed && machine_is_host(stale->machine) &&
                                          !flattens_tensor(stale->machine, region, cell->value.one);
    if (is_lost && is_pointer) memory_region(stale->machine->memory, cell->value.one.region)->escaped = true;
    return is_lost;
}

// On the host a forgotten cell is read back as a new size; on the device it must keep which lanes agree.
void machine_blur_region(Machine *machine, Region *region, uint64_t since) {
    const bool is_scalar = region->provenance.variable && !ir_is_aggregate(region->provenance.variable->type);
    if (is_scalar) region->indexed_at = 0;
    region_forget_if(region, is_stale, &(Staleness){machine, region, since});
    region->is_uniform = false;
    for (uint32_t i = 0; !machine_is_host(machine) && i < region->cell_count; i++)
        if (region->cells[i].changed_at > since) blur_cell(machine, region, &region->cells[i]);
}
