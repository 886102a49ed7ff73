// Chooses what to run. Where the block's shape is unknown, several are tried, and only what holds for each
// plausible one is kept. Where the grid is rounded up, a size that leaves the last block short is tried too.
#include "analyzer/device/run.h"

enum { GUESSED_GRID = 4, AGREEING_SHAPES = 2, MAX_TRIED_SHAPES = 5, EXTRA_RUN_STEP_BUDGET = 4000000 };

typedef struct {
    Device *device;
    const HostView *host;
    const Launch *launch;
    const Run *parent;
    int64_t step_limit;
    const GPtrArray *tried; // The symbols that were given bits.
} Trials;

static bool is_valid_block(const Scalar block[3]) {
    int64_t threads = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (block[axis].certainty == UNKNOWN || block[axis].number < 1 ||
            block[axis].number > MAX_BLOCK_THREADS)
            return false;
        threads *= block[axis].number;
    }
    return threads <= MAX_BLOCK_THREADS;
}

static void value_all(Symbols *symbols, const Scalar given[3], Scalar values[3]) {
    for (int axis = 0; axis < 3; axis++) values[axis] = symbols_value(symbols, given[axis]);
}

// Gives the block this shape where the launch leaves it open: through the sizes if they allow it, else by
// decree.
static bool impose_shape(const Trials *trials, const Shape *shape, Scalar block[3]) {
    Symbols *symbols = trials->host->symbols;
    const Scalar *given = trials->launch->block;
    for (int axis = 0; axis < 3; axis++)
        if (given[axis].term && !trials->parent && symbols_value(symbols, given[axis]).certainty != EXACT)
            steer_extent(symbols, given[axis], shape->extent[axis]);
    value_all(symbols, given, block);
    for (int axis = 0; axis < 3; axis++)
        if (block[axis].certainty == UNKNOWN ||
            (block[axis].certainty == TRIED && block[axis].number > MAX_BLOCK_THREADS))
            block[axis] = (Scalar){.number = shape->extent[axis],
                                   .fingerprint = (uint64_t)shape->extent[axis],
                                   .sizes = GUESSED_SIZE,
                                   .certainty = TRIED};
    return is_valid_block(block);
}

static Run *run_shape(const Trials *trials, const Scalar block[3], Blocks blocks) {
    Run *run = run_new(trials->device, trials->host, trials->launch, trials->parent);
    value_all(trials->host->symbols, trials->launch->grid, run->grid);
    for (int axis = 0; axis < 3; axis++) {
        Scalar *extent = &run->grid[axis];
        const int64_t guess = run->profile->uses_block_axis[axis] ? GUESSED_GRID : 1;
        if (extent->certainty == UNKNOWN || extent->number < 1)
            *extent = (Scalar){.number = guess,
                               .fingerprint = guess > 1 ? hash_mix(GUESSED_SIZE, (uint64_t)axis) : 1,
                               .sizes = GUESSED_SIZE,
                               .certainty = TRIED};
        run->block[axis] = block[axis];
        run->fact->block_is_guessed |= block[axis].sizes & GUESSED_SIZE;
    }
    if (run->fact->block_is_guessed && run->fact->shared_bytes.certainty != EXACT)
        run->fact->shared_bytes.certainty = UNKNOWN;
    run->blocks = blocks;
    run_blocks(run, trials->step_limit);
    run->fact->assumptions = trials->parent
                                 ? (Assumptions){0}
                                 : assumptions_of(device_facts(trials->device)->arena, trials->tried);
    return run;
}

static bool has_hazard(const GPtrArray *hazards, const Hazard *hazard) {
    for (guint i = 0; i < hazards->len; i++) {
        const Hazard *other = hazards->pdata[i];
        if (other->kind != hazard->kind) continue;
        // Which of two accesses is met first can depend on the shape.
        if (other->place.node == hazard->place.node ||
            (hazard->kind == HAZARD_CONFLICT && other->place.node == hazard->second.place.node))
            return true;
    }
    return false;
}

static void add_run(const Trials *trials, Run *run, Blocks blocks) {
    Run *added = run_shape(trials, run->block, blocks);
    for (guint i = 0; i < added->hazards->len; i++)
        if (!has_hazard(run->hazards, added->hazards->pdata[i]))
            g_ptr_array_add(run->hazards, added->hazards->pdata[i]);
    run_free(added);
}

static void add_ragged_run(const Trials *trials, Run *run) {
    Symbols *symbols = trials->host->symbols;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    // The sizes that shape the block stay as they are.
    for (int axis = 0; axis < 3; axis++) symbols_in(symbols, trials->launch->block[axis], found);
    bool is_ragged = false;
    for (int axis = 0; axis < 3; axis++) {
        const guint first = found->len;
        symbols_in(symbols, trials->launch->grid[axis], found);
        for (guint i = first; i < found->len; i++)
            is_ragged |= make_ragged(symbols, trials->launch->grid[axis], found->pdata[i],
                                     run->profile->reads_grid_size);
    }
    if (!is_ragged) return;
    add_run(trials, run, run->profile->reads_grid_size ? BLOCKS_FIRST_AND_LAST : BLOCKS_LAST);
}

static bool is_written(const Footprint *footprint, const Span *read) {
    for (uint32_t i = 0; i < footprint->span_count; i++) {
        const Span *span = &footprint->spans[i];
        if (span->kind != ACCESS_READ && read->bytes <= span->bytes &&
            read->start - span->start <= (uint64_t)(span->bytes - read->bytes))
            return true;
    }
    return false;
}

static bool reads_beside_writes(const Footprint *footprint) {
    bool writes = false;
    bool reads_more = false;
    for (uint32_t i = 0; i < footprint->span_count; i++) {
        const Span *span = &footprint->spans[i];
        writes |= span->kind == ACCESS_WRITE;
        reads_more |= span->kind == ACCESS_READ && !is_written(footprint, span);
    }
    return writes && reads_more;
}

// A block that works in place, and reads more than it writes, may read what its neighbour writes.
static void add_neighbour_run(const Trials *trials, Run *run) {
    const GArray *footprints = run->effects->footprints;
    bool reads_more = false;
    for (guint i = 0; i < footprints->len; i++)
        reads_more |= reads_beside_writes(&g_array_index(footprints, Footprint, i));
    if (reads_more && !run->hazards->len && run->grid[0].number > 2 && !(run->grid[0].sizes & GUESSED_SIZE) &&
        device_facts(trials->device)->steps < EXTRA_RUN_STEP_BUDGET)
        add_run(trials, run, BLOCKS_FIRST_AND_SECOND);
}

// The sizes that were tried may keep the threads from some shared array, or from going round a loop over the
// grid. With the sizes unknown again, guards are passed and loops go round.
static void add_open_run(const Trials *trials, Run *run) {
    const KernelProfile *profile = run->profile;
    const bool may_go_round = profile->shared_arrays && profile->reads_grid_size &&
                              device_facts(trials->device)->steps < EXTRA_RUN_STEP_BUDGET;
    const bool is_covered = run->shared_views->len >= profile->shared_arrays && !may_go_round;
    if (is_covered || run->hazards->len || !trials->tried->len) return;
    Run *open = run_shape(trials, run->block, BLOCKS_ANY);
    for (guint i = 0; i < open->hazards->len && !open->is_implausible; i++) {
        const Hazard *hazard = open->hazards->pdata[i];
        if (hazard->kind == HAZARD_CONFLICT && hazard->buffer.space == SPACE_SHARED)
            g_ptr_array_add(run->hazards, open->hazards->pdata[i]);
    }
    run_free(open);
}

// Lower is likelier to be a shape that the kernel was written for.
static int implausibility(const Run *run) {
    if (run->is_implausible) return 2;
    return run->reads_unwritten || run->splits_warp;
}

// Keeps the likeliest run, with the hazards on which all that are as likely agree.
static Run *consensus(GPtrArray *runs) {
    guint best = 0;
    for (guint i = 1; i < runs->len; i++)
        if (implausibility(runs->pdata[i]) < implausibility(runs->pdata[best])) best = i;
    Run *chosen = g_ptr_array_steal_index(runs, best);
    const int rank = implausibility(chosen);
    for (guint i = chosen->hazards->len; i-- > 0;) {
        const Hazard *hazard = chosen->hazards->pdata[i];
        const bool rests_on_shape =
            chosen->block_sizes && chosen->is_implausible && !amount_is(hazard->buffer.size, 0);
        bool is_agreed = hazard->kind != HAZARD_OVERRUN || !rests_on_shape || runs->len > 0;
        for (guint j = 0; j < runs->len; j++) {
            const Run *other = runs->pdata[j];
            is_agreed &=
                implausibility(other) > rank || !other->is_finished || has_hazard(other->hazards, hazard);
        }
        if (!is_agreed) g_ptr_array_remove_index(chosen->hazards, i);
    }
    return chosen;
}

static bool was_run(const GPtrArray *runs, const Scalar block[3]) {
    for (guint i = 0; i < runs->len; i++) {
        const Scalar *other = ((const Run *)runs->pdata[i])->block;
        if (other[0].number == block[0].number && other[1].number == block[1].number &&
            other[2].number == block[2].number)
            return true;
    }
    return false;
}

static void run_shapes(const Trials *trials, GPtrArray *runs) {
    const KernelProfile *profile = device_profile(trials->device, trials->launch->kernel);
    int agreeing = 0;
    for (uint32_t i = 0;
         i < profile->shape_count && agreeing < AGREEING_SHAPES && runs->len < MAX_TRIED_SHAPES; i++) {
        Scalar block[3];
        if (!trials->parent) choose_sizes(trials->host, trials->launch);
        if (!impose_shape(trials, &profile->shapes[i], block) || was_run(runs, block)) continue;
        Run *run = run_shape(trials, block, BLOCKS_FIRST_AND_LAST);
        if (!trials->parent && !run->fact->block_is_guessed) add_ragged_run(trials, run);
        if (!trials->parent) add_open_run(trials, run);
        g_ptr_array_add(runs, run);
        // One plausible shape with nothing to report settles it.
        if (!run->hazards->len && !run->is_implausible) return;
        agreeing += implausibility(run) == 0;
    }
}

Outcome run_trials(Device *device, const HostView *host, const Launch *launch, const Run *parent,
                   int64_t step_limit) {
    const Trials trials = {device, host,       launch,
                           parent, step_limit, parent ? NULL : symbols_reset_bits(host->symbols)};
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
    Scalar block[3];
    value_all(host->symbols, launch->block, block);
    const bool has_no_blocks =
        scalar_is(launch->grid[0], 0) || scalar_is(launch->grid[1], 0) || scalar_is(launch->grid[2], 0);
    if (!has_no_blocks && is_valid_block(block)) {
        g_ptr_array_add(runs, run_shape(&trials, block, BLOCKS_FIRST_AND_LAST));
        const Run *first = runs->pdata[0];
        const int64_t end = first->profile->reads_grid_size ? block_at_end(first) : 0;
        if (end > 0 && end < first->grid[0].number - 1) add_run(&trials, runs->pdata[0], BLOCKS_AT_END);
        add_neighbour_run(&trials, runs->pdata[0]);
        if (!parent) add_ragged_run(&trials, runs->pdata[0]);
        if (!parent) add_open_run(&trials, runs->pdata[0]);
        if (first->block_sizes && (first->is_implausible || first->splits_warp)) run_shapes(&trials, runs);
    } else if (!has_no_blocks) {
        run_shapes(&trials, runs);
    }
    if (!runs->len) return (Outcome){g_ptr_array_new(), effects_new(NULL), false};
    Run *run = consensus(runs);
    const Outcome outcome = {g_steal_pointer(&run->hazards), g_steal_pointer(&run->effects),
                             run->is_finished};
    KernelFacts *facts = device_facts(device);
    g_hash_table_add(facts->started, launch->kernel->pattern);
    if (run->is_finished) g_hash_table_add(facts->finished, launch->kernel->pattern);
    run_free(run);
    return outcome;
}
