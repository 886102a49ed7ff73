// Decides whether a launch is worth running, and remembers those that were run. The budgets count steps,
// so that every machine gives the same findings.
#include "analyzer/device/run.h"

enum {
    BLOCK_STEP_LIMIT = 24000000,
    // A kernel, with all its instantiations, is run again only while it has cost less than this,
    KERNEL_STEP_BUDGET = 6000000,
    // and less than this once the file has cost FILE_STEP_BUDGET.
    LATE_KERNEL_STEP_BUDGET = 300000,
    FILE_STEP_BUDGET = 40000000,
    // A launch is run again with other values only while the file has cost less than this.
    REPEAT_STEP_BUDGET = 5000000,
    FILE_STEP_LIMIT = 400000000,
    MAX_RUNS_OF_A_LAUNCH = 24,
    HASHED_DEPTH = 2,
    MAX_HASHED_CELLS = 64,
};

struct Device {
    IrProgram *program;
    KernelFacts *facts;
    GHashTable *profiles;   // By kernel.
    GHashTable *remembered; // Effects, by launch_hash.
    GHashTable *steps;      // Spent on each pattern.
    GHashTable *runs;       // Of each launch in the source, with each kernel.
    GPtrArray *effects;
};

Device *device_new(IrProgram *program, KernelFacts *facts) {
    Device *device = g_new(Device, 1);
    *device = (Device){program,
                       facts,
                       g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       g_hash_table_new(NULL, NULL),
                       g_hash_table_new(NULL, NULL),
                       g_hash_table_new(NULL, NULL),
                       g_ptr_array_new_with_free_func((GDestroyNotify)effects_free)};
    return device;
}

void device_free(Device *device) {
    g_hash_table_unref(device->profiles);
    g_hash_table_unref(device->remembered);
    g_hash_table_unref(device->steps);
    g_hash_table_unref(device->runs);
    g_ptr_array_unref(device->effects);
    g_free(device);
}

IrProgram *device_program(const Device *device) {
    return device->program;
}
KernelFacts *device_facts(const Device *device) {
    return device->facts;
}

const KernelProfile *device_profile(Device *device, IrFunction *kernel) {
    KernelProfile *profile = g_hash_table_lookup(device->profiles, kernel);
    if (!profile) {
        profile = g_new(KernelProfile, 1);
        *profile = kernel_profile(device->program, kernel);
        g_hash_table_insert(device->profiles, kernel, profile);
    }
    return profile;
}

LaunchFact *device_describe(Device *device, const HostView *host, const Launch *launch) {
    Arena *arena = device->facts->arena;
    const KernelProfile *profile = device_profile(device, launch->kernel);
    const uint32_t count = MIN(launch->argument_count, launch->kernel->parameter_count);
    Argument *arguments = ARENA_ARRAY(arena, Argument, count);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] =
            (Argument){launch->kernel->parameters[i], symbols_value(host->symbols, launch->arguments[i]),
                       buffer_of(host->symbols, memory_region(host->memory, launch->arguments[i].region))};
    LaunchFact *fact = ARENA_NEW(arena, LaunchFact);
    *fact = (LaunchFact){.kernel = launch->kernel,
                         .place = launch->place,
                         .shared_bytes = amount_of(symbols_value(host->symbols, launch->shared_bytes)),
                         .static_shared_bytes = profile->static_shared_bytes,
                         .reads_thread_index = profile->reads_thread_index,
                         .is_repeated = launch->is_repeated,
                         .arguments = arguments,
                         .argument_count = count};
    fact->is_as_written = true;
    for (int axis = 0; axis < 3; axis++) {
        fact->is_as_written &= !launch->grid[axis].term && !launch->block[axis].term &&
                               !((launch->grid[axis].marks | launch->block[axis].marks) & MARK_GUESS);
        fact->grid[axis] = amount_of(symbols_value(host->symbols, launch->grid[axis]));
        fact->block[axis] = amount_of(symbols_value(host->symbols, launch->block[axis]));
    }
    return fact;
}

static uint64_t scalar_hash(const HostView *host, Scalar scalar, int depth) {
    scalar = symbols_value(host->symbols, scalar);
    uint64_t hash = hash_mix(scalar.fingerprint, (uint64_t)scalar.number);
    const Region *region = memory_region(host->memory, scalar.region);
    if (!region) return hash;
    // A struct passed by value is a new region each time, and only its contents matter.
    hash = hash_mix(hash_mix(hash, region->owner && !region->provenance.name ? 0 : region->id),
                    region->size.fingerprint + region->space);
    for (uint32_t i = 0; depth < HASHED_DEPTH && i < MIN(region->cell_count, MAX_HASHED_CELLS); i++)
        if (region->owner || region->cells[i].value.one.region)
            hash = hash_mix(hash, scalar_hash(host, region->cells[i].value.one, depth + 1));
    return hash;
}

static uint64_t launch_hash(const HostView *host, const Launch *launch) {
    uint64_t hash = hash_mix((uintptr_t)launch->kernel, (uintptr_t)launch->place.node);
    for (int axis = 0; axis < 3; axis++)
        hash = hash_mix(hash_mix(hash, scalar_hash(host, launch->grid[axis], 0)),
                        scalar_hash(host, launch->block[axis], 0));
    for (uint32_t i = 0; i < launch->argument_count; i++)
        hash = hash_mix(hash, scalar_hash(host, launch->arguments[i], 0));
    GHashTableIter globals;
    g_hash_table_iter_init(&globals, host->memory->globals);
    for (Region *region = NULL; g_hash_table_iter_next(&globals, NULL, (void **)&region);)
        if (region->space != SPACE_PAGEABLE && region->cell_count)
            hash += scalar_hash(host, scalar_pointer(region->id), 0);
    return hash_mix(hash, scalar_hash(host, launch->shared_bytes, 0));
}

static size_t add_to(GHashTable *counts, const void *key, size_t amount) {
    const size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, key)) + amount;
    g_hash_table_insert(counts, (void *)key, GSIZE_TO_POINTER(count));
    return count;
}

static bool is_worth_running(Device *device, const Launch *launch) {
    const size_t spent = add_to(device->steps, launch->kernel->pattern, 0);
    const int64_t total = device->facts->steps;
    if (!launch->kernel->body || total > FILE_STEP_LIMIT) return false;
    const size_t runs =
        add_to(device->runs,
               GSIZE_TO_POINTER(hash_mix((uintptr_t)launch->kernel, (uintptr_t)launch->place.node)), 1);
    // A launch not yet seen is worth more than another round of one that was.
    if (runs > 1)
        return runs <= MAX_RUNS_OF_A_LAUNCH && spent < KERNEL_STEP_BUDGET / 4 && total < REPEAT_STEP_BUDGET;
    return spent < (total > FILE_STEP_BUDGET ? LATE_KERNEL_STEP_BUDGET : KERNEL_STEP_BUDGET);
}

static const Effects *run_or_recall(Device *device, const HostView *host, const Launch *launch) {
    void *key = GSIZE_TO_POINTER(launch_hash(host, launch));
    Effects *effects = g_hash_table_lookup(device->remembered, key);
    if (effects) return effects;

    KernelFacts *facts = device->facts;
    LaunchFact *fact = device_describe(device, host, launch);
    const int64_t grown = grown_block(host, launch);
    fact->block_grows = grown > 0;
    if (grown) fact->block[0].number = grown;
    if (launch->place.node) g_ptr_array_add(facts->launches, fact);
    if (is_worth_running(device, launch) && !fact->block_grows) {
        const int64_t before = facts->steps;
        const Outcome outcome = run_trials(device, host, launch, NULL, BLOCK_STEP_LIMIT);
        add_to(device->steps, launch->kernel->pattern, (size_t)(facts->steps - before));
        g_ptr_array_extend_and_steal(facts->hazards, outcome.hazards);
        effects = outcome.effects;
    } else {
        effects = effects_new(NULL);
    }
    if (!effects->fact) effects->fact = fact;
    g_ptr_array_add(device->effects, effects);
    // What a launch allocated or linked belongs to the path that it ran on.
    if (!effects->blocks->len && !effects->pointers->len)
        g_hash_table_insert(device->remembered, key, effects);
    return effects;
}

const Effects *device_launch(Device *device, const HostView *host, const Launch *launch) {
    choose_sizes(host, launch);
    const Effects *effects = run_or_recall(device, host, launch);
    symbols_untry(host->symbols);
    return effects;
}
