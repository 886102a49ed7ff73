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

// The first argument that points into the region, or the count of arguments.
static uint32_t position_of(const Launch *launch, uint32_t region) {
    uint32_t position = 0;
    while (position < launch->argument_count && launch->arguments[position].region != region) position++;
    return position;
}

typedef struct {
    const HostView *host;
    const Launch *launch;
    bool is_alike; // Buffers are told apart by the arguments that point into them.
} Hashing;

static uint64_t scalar_hash(const Hashing *hashing, Scalar scalar, int depth) {
    const HostView *host = hashing->host;
    const unsigned doubts = (scalar.marks & ~MARK_CAUSES) * 2U + (scalar.suspicion != 0);
    scalar = symbols_value(host->symbols, scalar);
    uint64_t hash = hash_mix(hash_mix(scalar.fingerprint, doubts), (uint64_t)scalar.number);
    const Region *region = memory_region(host->memory, scalar.region);
    if (!region) return hash;
    const uint32_t position = position_of(hashing->launch, region->id);
    // A struct passed by value is a new region each time, and only its contents matter.
    const bool is_copy = region->owner && !region->provenance.name;
    const bool is_exchangeable = hashing->is_alike && position < hashing->launch->argument_count &&
                                 (!region->provenance.variable || region->owner);
    const uint64_t identity = is_copy ? 0 : is_exchangeable ? ~(uint64_t)position : region->id;
    const Scalar size = symbols_value(host->symbols, region->size);
    hash =
        hash_mix(hash_mix(hash, identity), hash_mix(size.fingerprint + region->space, (uint64_t)size.number));
    for (uint32_t i = 0; depth < HASHED_DEPTH && i < MIN(region->cell_count, MAX_HASHED_CELLS); i++)
        if (region->owner || region->space == SPACE_CONSTANT || region->cells[i].value.one.region)
            hash = hash_mix(hash, scalar_hash(hashing, region->cells[i].value.one, depth + 1));
    return hash;
}

static void *launch_hash(const HostView *host, const Launch *launch, bool is_alike) {
    const Hashing hashing = {host, launch, is_alike};
    uint64_t hash = hash_mix((uintptr_t)launch->kernel, is_alike ? 0 : (uintptr_t)launch->place.node);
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
    return hash_key(hash_mix(hash, scalar_hash(&hashing, launch->shared_bytes, 0)));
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

Effects *recall_alike(const Recall *recall, const HostView *host, const Launch *launch,
                      const LaunchFact *fact) {
    const Effects *model = find(recall->alike, host, launch, true);
    if (!model) return NULL;
    Effects *effects = effects_new(fact);
    effects->is_complete = model->is_complete;
    effects->scaled_argument = model->scaled_argument;
    effects->frees_heap = model->frees_heap;
    effects->dynamic_shared = model->dynamic_shared;
    effects->dynamic_shared_bytes = model->dynamic_shared_bytes;
    g_array_append_vals(effects->decisions, model->decisions->data, model->decisions->len);
    for (guint i = 0; i < model->footprints->len; i++) {
        Footprint footprint = g_array_index(model->footprints, Footprint, i);
        for (uint32_t j = 0; j < fact->argument_count; j++) {
            if (model->fact->arguments[j].buffer.id != footprint.region) continue;
            footprint.region = fact->arguments[j].buffer.id;
            footprint.provenance = fact->arguments[j].buffer.provenance;
            break;
        }
        g_array_append_val(effects->footprints, footprint);
    }
    return effects;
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
