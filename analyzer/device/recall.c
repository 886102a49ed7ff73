#include "analyzer/device/recall.h"

enum { HASHED_DEPTH = 2, MAX_HASHED_CELLS = 64 };

struct Recall {
    GHashTable *same, *alike; // Of Effects, by launch_hash.
    GPtrArray *effects;
};

Recall *recall_new(void) {
    Recall *recall = g_new(Recall, 1);
    *recall = (Recall){g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL),
                       g_ptr_array_new_with_free_func((GDestroyNotify)effects_free)};
    return recall;
}

void recall_free(Recall *recall) {
    g_hash_table_unref(recall->same);
    g_hash_table_unref(recall->alike);
    g_ptr_array_unref(recall->effects);
    g_free(recall);
}

typedef struct {
    const HostView *host;
    const Launch *launch;
    bool is_alike;  // Buffers are told apart by the arguments that point into them.
    bool by_number; // And run-time values only by the numbers that are tried for them.
} Hashing;

// The first argument that points into the same region, or with `by_slice` to the same place; else their
// count.
static uint32_t position_of(const Hashing *hashing, Scalar pointer, bool by_slice) {
    const Launch *launch = hashing->launch;
    uint32_t position = 0;
    for (; position < launch->argument_count; position++) {
        if (launch->arguments[position].region != pointer.region) continue;
        const Scalar other = symbols_value(hashing->host->symbols, launch->arguments[position]);
        if (!by_slice || other.certainty != EXACT || other.number == pointer.number) break;
    }
    return position;
}

static Scalar value_of(const Hashing *hashing, Scalar scalar) {
    scalar = symbols_value(hashing->host->symbols, scalar);
    if (hashing->by_number) scalar.fingerprint = scalar.certainty;
    return scalar;
}

static uint64_t scalar_hash(const Hashing *hashing, Scalar scalar, int depth) {
    const HostView *host = hashing->host;
    const Launch *launch = hashing->launch;
    const unsigned doubts = (scalar.marks & ~MARK_CAUSES) * 2U + (scalar.suspicion != 0);
    scalar = value_of(hashing, scalar);
    const Region *region = memory_region(host->memory, scalar.region);
    if (!region) return hash_mix(hash_mix(scalar.fingerprint, doubts), (uint64_t)scalar.number);
    Scalar size = value_of(hashing, region->size);
    const bool holds_data = !region->owner && !region->cell_count;
    const bool is_exact = size.certainty == EXACT && scalar.certainty == EXACT;
    const uint32_t position = position_of(hashing, scalar, depth == 0 && holds_data && is_exact);
    // A struct passed by value is a new region each time, and only its contents matter.
    uint64_t identity =
        (region->owner && !region->provenance.name) || (hashing->by_number && !region->provenance.variable)
            ? 0
            : region->id;
    if (hashing->is_alike && position < launch->argument_count &&
        (!region->provenance.variable || region->owner)) {
        const Scalar first = value_of(hashing, launch->arguments[position]);
        identity = ~(uint64_t)position;
        // For such a pointer it is enough to check the bounds again.
        if (holds_data && (size.certainty == UNKNOWN || (is_exact && first.certainty == EXACT))) {
            scalar.fingerprint -= first.fingerprint;
            scalar.number = (int64_t)((uint64_t)scalar.number - (uint64_t)first.number);
            size = scalar_exact(size.certainty);
        }
    }
    uint64_t hash =
        hash_mix(hash_mix(hash_mix(scalar.fingerprint, doubts), (uint64_t)scalar.number), identity);
    hash = hash_mix(hash, hash_mix(size.fingerprint + region->space, (uint64_t)size.number));
    for (uint32_t i = 0; depth < HASHED_DEPTH && i < MIN(region->cell_count, MAX_HASHED_CELLS); i++)
        if (region->owner || region->space == SPACE_CONSTANT || region->cells[i].value.one.region)
            hash = hash_mix(hash, scalar_hash(hashing, region->cells[i].value.one, depth + 1));
    return hash;
}

static uint64_t hash_launch(Hashing hashing) {
    const HostView *host = hashing.host;
    const Launch *launch = hashing.launch;
    uint64_t hash = hash_mix((uintptr_t)launch->kernel, hashing.is_alike ? 0 : (uintptr_t)launch->place.node);
    for (int axis = 0; axis < 3; axis++)
        hash = hash_mix(hash_mix(hash, scalar_hash(&hashing, launch->grid[axis], 0)),
                        scalar_hash(&hashing, launch->block[axis], 0));
    for (uint32_t i = 0; i < launch->argument_count; i++)
        hash = hash_mix(hash, scalar_hash(&hashing, launch->arguments[i], 0));
    GHashTableIter globals;
    g_hash_table_iter_init(&globals, host->memory->globals);
    for (Region *region = NULL; g_hash_table_iter_next(&globals, NULL, (void **)&region);)
        if (region->space != SPACE_PAGEABLE && region->cell_count)
            hash += scalar_hash(&hashing, scalar_pointer(region->id), 0);
    return hash_mix(hash, scalar_hash(&hashing, launch->shared_bytes, 0));
}

static void *launch_hash(const HostView *host, const Launch *launch, bool is_alike) {
    return hash_key(hash_launch((Hashing){host, launch, is_alike, false}));
}

uint64_t recall_numbers(const HostView *host, const Launch *launch) {
    return hash_launch((Hashing){host, launch, true, true});
}

static const Effects *find(GHashTable *table, const HostView *host, const Launch *launch, bool is_alike) {
    const Effects *effects = g_hash_table_lookup(table, launch_hash(host, launch, is_alike));
    for (guint i = 0; effects && i < effects->decisions->len; i++) {
        const Decision *decision = &g_array_index(effects->decisions, Decision, i);
        bool truth = false;
        if (!decision_find(host->decisions, decision->fingerprint, &truth) || truth != decision->truth)
            return NULL;
    }
    return effects;
}

const Effects *recall_same(const Recall *recall, const HostView *host, const Launch *launch) {
    return find(recall->same, host, launch, false);
}

// False if it may then leave its buffer.
static bool move_footprint(Footprint *footprint, const Argument *from, const Argument *to) {
    const uint64_t shift = to->value.fingerprint - from->value.fingerprint;
    const int64_t bytes = (int64_t)((uint64_t)to->value.number - (uint64_t)from->value.number);
    const Amount size = to->buffer.size;
    Extent *extent = &footprint->extent;
    footprint->region = to->buffer.id;
    footprint->provenance = to->buffer.provenance;
    footprint->space = to->buffer.space;
    for (uint32_t i = 0; i < footprint->span_count; i++) footprint->spans[i].start += shift;
    if (!shift && size.number == from->buffer.size.number) return true;
    if (!fingerprint_is_constant((uint64_t)bytes) || !fingerprint_is_constant((uint64_t)extent->start) ||
        !fingerprint_is_constant((uint64_t)extent->end))
        return false;
    if (fingerprint_is_constant((uint64_t)footprint->access.offset.number))
        footprint->access.offset.number += bytes;
    *extent = (Extent){extent->start + bytes, extent->end + bytes};
    return to->buffer.space == SPACE_UNKNOWN ||
           (extent->start >= 0 && (size.certainty == UNKNOWN || extent->end <= size.number));
}

// Whether two slices, one of which is written, meet otherwise than they did.
static bool has_new_overlap(const GArray *before, const GArray *after) {
    for (guint i = 0; i < after->len; i++) {
        for (guint j = 0; j < i; j++) {
            const Footprint *now[] = {&g_array_index(after, Footprint, i),
                                      &g_array_index(after, Footprint, j)};
            const Footprint *then[] = {&g_array_index(before, Footprint, i),
                                       &g_array_index(before, Footprint, j)};
            const bool is_as_before =
                then[0]->region == then[1]->region &&
                now[0]->extent.start - then[0]->extent.start == now[1]->extent.start - then[1]->extent.start;
            if (now[0]->region == now[1]->region && (now[0]->may_change || now[1]->may_change) &&
                !is_as_before && extents_meet(now[0]->extent, now[1]->extent))
                return true;
        }
    }
    return false;
}

Effects *recall_alike(const Recall *recall, const HostView *host, const Launch *launch,
                      const LaunchFact *fact) {
    const Effects *model = find(recall->alike, host, launch, true);
    if (!model) return NULL;
    Effects *effects = effects_new(fact);
    effects->is_complete = model->is_complete;
    effects->scaled_argument = model->scaled_argument;
    effects->waits = model->waits;
    effects->signals = model->signals;
    effects->frees_heap = model->frees_heap;
    effects->dynamic_shared = model->dynamic_shared;
    effects->dynamic_shared_bytes = model->dynamic_shared_bytes;
    g_array_append_vals(effects->decisions, model->decisions->data, model->decisions->len);
    g_array_append_vals(effects->footprints, model->footprints->data, model->footprints->len);
    bool is_safe = true;
    for (guint i = 0; is_safe && i < effects->footprints->len; i++) {
        Footprint *footprint = &g_array_index(effects->footprints, Footprint, i);
        if (footprint->argument)
            is_safe = move_footprint(footprint, &model->fact->arguments[footprint->argument - 1],
                                     &fact->arguments[footprint->argument - 1]);
    }
    if (is_safe && !has_new_overlap(model->footprints, effects->footprints)) return effects;
    effects_free(effects);
    return NULL;
}

void recall_keep(Recall *recall, const HostView *host, const Launch *launch, Effects *effects,
                 bool is_plain) {
    g_ptr_array_add(recall->effects, effects);
    // What a launch allocated or linked belongs to the path that it ran on.
    if (effects->blocks->len || effects->pointers->len) return;
    g_hash_table_insert(recall->same, launch_hash(host, launch, false), effects);
    if (is_plain && !effects->heap->len)
        g_hash_table_insert(recall->alike, launch_hash(host, launch, true), effects);
}
