#include "analyzer/device/facts.h"

Buffer buffer_of(Symbols *symbols, const Region *region) {
    if (!region) return (Buffer){.size.certainty = UNKNOWN};
    return (Buffer){region->id, region->space, amount_of(symbols_value(symbols, region->size)),
                    region->provenance};
}

static const TriedShape *shape_of(Arena *arena, const Symbol *symbol) {
    const Dimensions *dimensions = symbol->dimensions;
    if (!dimensions || !dimensions->rank || !dimensions->name || symbol->is_stride) return NULL;
    TriedShape *shape = ARENA_NEW(arena, TriedShape);
    *shape = (TriedShape){.name = dimensions->name, .rank = dimensions->rank};
    for (uint32_t axis = 0; axis < shape->rank; axis++)
        shape->extents[axis] = symbols_number(dimensions->symbols, dimensions->extents[axis]);
    return shape;
}

static Assumption assumption_of(Arena *arena, const Symbol *symbol, uint32_t bit) {
    return (Assumption){symbol->is_stored ? NULL : symbol->origin, symbol->name, symbol->value, bit,
                        shape_of(arena, symbol)};
}

Assumptions assumptions_of(Arena *arena, const GPtrArray *symbols) {
    Assumption *list = ARENA_ARRAY(arena, Assumption, symbols->len);
    for (guint i = 0; i < symbols->len; i++) {
        const Symbol *symbol = symbols->pdata[i];
        list[i] = assumption_of(arena, symbol, symbol->bit);
    }
    return (Assumptions){list, symbols->len};
}

Assumptions conditions_among(Arena *arena, const GPtrArray *symbols) {
    Assumption *list = ARENA_ARRAY(arena, Assumption, symbols->len);
    uint32_t count = 0;
    for (guint i = 0; i < symbols->len; i++) {
        const Symbol *symbol = symbols->pdata[i];
        if (symbol->is_fixed) list[count++] = assumption_of(arena, symbol, UINT32_MAX);
    }
    return (Assumptions){list, count};
}

int64_t saturating_product(int64_t a, int64_t b) {
    int64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? INT64_MAX : product;
}

int64_t amounts_product(const Amount amounts[3]) {
    return saturating_product(saturating_product(amounts[0].number, amounts[1].number), amounts[2].number);
}

uint64_t place_hash(Place place) {
    uint64_t hash = (uintptr_t)place.node;
    for (size_t i = 0; i < MAX_CALLERS; i++) hash = hash_mix(hash, (uintptr_t)place.callers[i]);
    return hash;
}

SourceRange place_range(Place place) {
    if (place.node && place.node->range.file) return place.node->range;
    return place.callers[0] ? place.callers[0]->range : (SourceRange){0};
}
