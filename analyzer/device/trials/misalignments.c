// Each extent in turn is made odd, or as nearly odd as the path allows, and the last block is run.
#include "analyzer/device/trials/misalignments.h"

#include "analyzer/device/check/alignment.h"
#include "analyzer/device/trials/sizes.h"
#include "analyzer/eval/inputs.h"
#include "analyzer/ir/query.h"

enum { WIDEST_VECTOR = 16 };

typedef struct {
    ProbeWatch watch;
    CopyCount count;
    Hazard hazard;
    bool is_found;
} Search;

static void find_wide_copy(const IrNode *node, void *found) {
    *(bool *)found |= node->kind == IR_COPY && node->operand_type->alignment >= IR_LONG.size &&
                      node->operand_type->alignment == node->operand_type->size;
}

static bool copies_vectors(const KernelProfile *profile) {
    bool is_found = false;
    for (guint i = 0; i < profile->functions->len; i++) {
        const IrFunction *function = profile->functions->pdata[i];
        if (function->body) ir_walk(function->body, find_wide_copy, &is_found);
    }
    return is_found;
}

static void on_event(void *state, const Event *event) {
    Search *search = state;
    const Execution *execution = search->watch.execution;
    const Doubt *doubt = &execution->machine->doubt;
    if (event->kind != EVENT_ACCESS || search->is_found) return;
    search->is_found =
        access_is_misaligned(&search->count, execution, event->access, &search->hazard) &&
        (search->hazard.buffer.provenance.is_tensor || search->hazard.buffer.space == SPACE_SHARED) &&
        !doubt->forked && !doubt->guessed && !doubt->on_option;
}

// A host that passes a pointer into the middle may have tested it.
static bool starts_buffers(const LaunchFact *fact) {
    for (uint32_t i = 0; i < fact->argument_count; i++)
        if (fact->arguments[i].buffer.provenance.is_tensor && fact->arguments[i].value.number) return false;
    return true;
}

static Hazard *run_last_block(const Probe *probe, const GPtrArray *sizes) {
    const Inputs inputs = inputs_of(sizes);
    LaunchFact *fact = inputs_fix(probe->host->symbols, &inputs) ? probe_describe(probe) : NULL;
    if (!fact || !starts_buffers(fact)) return NULL;
    Search search = {.hazard = {.kind = HAZARD_MISALIGNED, .launch = fact, .sizes = UINT32_MAX}};
    const int64_t last[] = {fact->grid[0].number - 1, fact->grid[1].number - 1, fact->grid[2].number - 1};
    probe_block(probe, fact, last, on_event, &search.watch);
    if (!search.is_found) return NULL;
    fact->assumptions = conditions_among(probe->facts->arena, sizes);
    fact->conditions = (Assumptions){0};
    return arena_copy(probe->facts->arena, &search.hazard, sizeof search.hazard);
}

// The strides stay aligned, since nothing ties them to the extents.
static void try_others(Symbols *symbols, const GPtrArray *sizes, int64_t value) {
    for (guint i = 0; i < sizes->len; i++) {
        Symbol *size = sizes->pdata[i];
        if (size->is_size && !size->is_stride) symbols_try(symbols, size, value);
    }
}

static bool try_odd_multiple(Symbols *symbols, Symbol *size, int64_t odd) {
    for (int64_t unit = 1; unit <= WIDEST_VECTOR; unit *= 2)
        if (symbols_try(symbols, size, odd * unit)) return true;
    return size->value > 1 && symbols_try(symbols, size, size->value - 1);
}

Hazard *find_misalignment(const Probe *probe) {
    // The first makes the smaller witness, and the second fills a tile.
    static const struct {
        int64_t odd, others;
    } TRIES[] = {{5, 2}, {257, 256}};
    Symbols *symbols = probe->host->symbols;
    g_autoptr(GPtrArray) sizes = launch_sizes(probe->host, probe->launch);
    symbols_in_shape(symbols, probe->launch->block, sizes);
    if (sizes->len > MAX_INPUTS || !copies_vectors(probe->profile)) return NULL;
    Hazard *hazard = NULL;
    for (guint i = 0; !hazard && i < sizes->len * G_N_ELEMENTS(TRIES); i++) {
        Symbol *size = sizes->pdata[sizes->len - 1 - i % sizes->len];
        if (!size->dimensions || size->is_stride || !symbol_is_free(size)) continue;
        symbols_untry(symbols);
        try_others(symbols, sizes, TRIES[i / sizes->len].others);
        if (try_odd_multiple(symbols, size, TRIES[i / sizes->len].odd)) hazard = run_last_block(probe, sizes);
    }
    return hazard;
}
