// Decides whether a launch is run, recalled or left as a gap. Every launch in the source is run, by whatever
// calls it is reached; only its repeats, and a template's instantiations, have budgets.
#include "analyzer/device/device.h"

#include "analyzer/device/instantiations.h"
#include "analyzer/device/recall.h"
#include "analyzer/device/trials/sizes.h"
#include "analyzer/device/trials/surplus.h"
#include "analyzer/device/trials/trials.h"

// What setting up a launch costs, however little its kernel does.
enum { RUN_STEPS = 5000 };

// One launch in the source, of one kernel, by way of the same calls.
typedef struct {
    int64_t runs, steps;
    int64_t echo_steps; // Spent on runs with numbers that had been run, only for the host to learn their
                        // footprints.
    int64_t probe_steps, surplus_steps;
    uint64_t shapes; // A bit for the hash of each block shape that was run.
} Site;

struct Device {
    IrProgram *program;
    KernelFacts *facts;
    Recall *recall;
    GHashTable *profiles; // By kernel.
    GHashTable *sites;
    GHashTable *numbers; // A hash of each site with the numbers that it was run with.
    GHashTable *admitted;
    GHashTable *weighed; // The patterns whose instantiations have been chosen.
    GHashTable *answers; // Of probes.
};

Device *device_new(IrProgram *program, KernelFacts *facts) {
    Device *device = g_new(Device, 1);
    *device = (Device){program,
                       facts,
                       recall_new(),
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)kernel_profile_free),
                       g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       g_hash_table_new(NULL, NULL),
                       g_hash_table_new(NULL, NULL),
                       g_hash_table_new(NULL, NULL),
                       g_hash_table_new(NULL, NULL)};
    return device;
}

void device_free(Device *device) {
    recall_free(device->recall);
    g_hash_table_unref(device->profiles);
    g_hash_table_unref(device->sites);
    g_hash_table_unref(device->numbers);
    g_hash_table_unref(device->admitted);
    g_hash_table_unref(device->weighed);
    g_hash_table_unref(device->answers);
    g_free(device);
}

static const KernelProfile *profile_of(Device *device, IrFunction *kernel) {
    KernelProfile *profile = g_hash_table_lookup(device->profiles, kernel);
    if (!profile)
        g_hash_table_insert(device->profiles, kernel, profile = kernel_profile_new(device->program, kernel));
    return profile;
}

bool device_admits(Device *device, IrFunction *kernel) {
    if (!kernel->is_instantiation) return true;
    if (g_hash_table_add(device->weighed, kernel->pattern))
        admit_instantiations(device->program, kernel->pattern, device->facts->budgets.template_weight,
                             device->admitted);
    return g_hash_table_contains(device->admitted, kernel) ||
           !g_ptr_array_find(device->program->kernels, kernel, NULL);
}

static Site *site_of(Device *device, const Launch *launch) {
    const uint64_t hash = hash_mix((uintptr_t)launch->kernel, place_hash(launch->place));
    Site *site = g_hash_table_lookup(device->sites, hash_key(hash));
    if (!site) g_hash_table_insert(device->sites, hash_key(hash), site = g_new0(Site, 1));
    return site;
}

Probe device_probe(Device *device, const HostView *host, const Launch *launch) {
    return (Probe){device->program,
                   device->facts,
                   host,
                   launch,
                   profile_of(device, launch->kernel),
                   &site_of(device, launch)->probe_steps,
                   device->answers,
                   recall_numbers};
}

static uint64_t shape_bit(const LaunchFact *fact) {
    const Amount *block = fact->block;
    return (uint64_t)1 << (uint64_t)(block[0].number + 7 * block[1].number + 11 * block[2].number) % 61;
}

static bool has_budget(const Budgets *budgets, const Site *site, const LaunchFact *fact) {
    const bool is_fresh = site->runs < budgets->fresh_runs || !(site->shapes & shape_bit(fact));
    return site->runs < budgets->repeat_runs &&
           site->steps <= (is_fresh ? budgets->fresh_steps : budgets->repeat_steps);
}

// False, with a gap, if the launch can't be run. An instantiation that is left out gets its gap in the end.
static bool can_run(Device *device, const Launch *launch, const LaunchFact *fact) {
    Ledger *ledger = device->facts->ledger;
    IrFunction *kernel = launch->kernel;
    const SourceRange range = place_range(launch->place);
    if (!kernel->has_body)
        ledger_gap(ledger, GAP_UNKNOWN_KERNEL, NULL, range, "'%s' is defined elsewhere", kernel->name);
    else if (fact->block_grows)
        ledger_gap(ledger, GAP_LAUNCH_INVALID, kernel, range,
                   "'%s' is not run here, since its block grows with the data", kernel->name);
    return kernel->body && !fact->block_grows && device_admits(device, kernel);
}

static bool has_overrun(const GPtrArray *hazards) {
    for (guint i = 0; i < hazards->len; i++)
        if (((const Hazard *)hazards->pdata[i])->kind == HAZARD_OVERRUN) return true;
    return false;
}

static void add_surplus(Device *device, const HostView *host, const Launch *launch, GPtrArray *hazards) {
    Probe probe = device_probe(device, host, launch);
    probe.steps = &site_of(device, launch)->surplus_steps;
    Hazard *hazard = find_surplus(&probe);
    if (hazard) g_ptr_array_add(hazards, hazard);
}

// NULL if the site has spent its budget.
static Effects *run(Device *device, const HostView *host, const Launch *launch, const LaunchFact *fact,
                    bool *is_plain) {
    KernelFacts *facts = device->facts;
    Site *site = site_of(device, launch);
    void *numbers = hash_key(recall_numbers(host, launch) + (uintptr_t)site);
    const bool is_echo = g_hash_table_contains(device->numbers, numbers);
    if (is_echo && site->echo_steps + site->steps / site->runs > facts->budgets.echo_steps) return NULL;
    if (!is_echo && !has_budget(&facts->budgets, site, fact)) {
        ledger_gap(facts->ledger, GAP_LAUNCH_SKIPPED, launch->kernel, place_range(launch->place),
                   "'%s' is launched here again with other values, which were not run", launch->kernel->name);
        return NULL;
    }
    const int64_t before = facts->steps;
    const Verdict verdict =
        try_launch(device->program, facts, host, launch, profile_of(device, launch->kernel));
    *(is_echo ? &site->echo_steps : &site->steps) += facts->steps - before + RUN_STEPS;
    site->runs += !is_echo;
    site->shapes |= shape_bit(fact);
    g_hash_table_add(device->numbers, numbers);
    // The launch is remembered by the sizes that it started with.
    choose_sizes(host, launch);
    if (!is_echo && !has_overrun(verdict.hazards)) add_surplus(device, host, launch, verdict.hazards);
    *is_plain = verdict.is_plain && !verdict.hazards->len;
    g_ptr_array_extend_and_steal(facts->hazards, verdict.hazards);
    return verdict.effects;
}

static const Effects *run_or_recall(Device *device, const HostView *host, const Launch *launch) {
    const Effects *known = recall_same(device->recall, host, launch);
    if (known) return known;

    LaunchFact *fact =
        launch_describe(device->facts->arena, host, launch, profile_of(device, launch->kernel));
    const int64_t grown = grown_block(host, launch);
    fact->block_grows = grown > 0;
    if (grown) fact->block[0].number = grown;
    if (launch->place.node) g_ptr_array_add(device->facts->launches, fact);
    bool is_plain = false;
    Effects *effects = recall_alike(device->recall, host, launch, fact);
    if (!effects && can_run(device, launch, fact)) effects = run(device, host, launch, fact, &is_plain);
    if (!effects) effects = effects_new(NULL);
    if (!effects->fact) effects->fact = fact;
    recall_keep(device->recall, host, launch, effects, is_plain);
    return effects;
}

const Effects *device_launch(Device *device, const HostView *host, const Launch *launch) {
    choose_sizes(host, launch);
    const Effects *effects = run_or_recall(device, host, launch);
    symbols_untry(host->symbols);
    return effects;
}
