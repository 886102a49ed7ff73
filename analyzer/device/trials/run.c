#include "analyzer/device/trials/run.h"

#include "analyzer/device/check/checker.h"
#include "analyzer/device/check/traffic.h"
#include "analyzer/device/contents.h"
#include "analyzer/device/execute/executor.h"
#include "analyzer/device/trials/distances.h"
#include "analyzer/device/trials/explain.h"
#include "analyzer/eval/operators.h"

enum { GUESSED_GRID = 4 };

static const Checker *const CHECKERS[] = {
#define CHECKER(name) &name##_checker,
#include "analyzer/device/check/checkers.def"
#undef CHECKER
};

static bool apply_settings(const Bench *bench, const Setup *setup) {
    bool is_allowed = true;
    for (uint32_t i = 0; is_allowed && i < setup->setting_count; i++) {
        const Setting *setting = &setup->settings[i];
        is_allowed = symbols_try(bench->host->symbols, setting->symbol, setting->value);
        if (is_allowed && setting->is_fixed) symbols_fix(bench->host->symbols, setting->symbol);
    }
    return is_allowed;
}

static bool shape_trial(Trial *trial, const Series *series, const Setup *setup) {
    Symbols *symbols = trial->host->symbols;
    for (int axis = 0; axis < 3; axis++) {
        const bool may_change =
            (setup->has_sought_sizes || setup->reshapes_block) && !(series->block[axis].sizes & GUESSED_SIZE);
        trial->block[axis] =
            may_change ? symbols_value(symbols, trial->launch->block[axis]) : series->block[axis];
        Scalar *extent = &trial->grid[axis];
        *extent = symbols_value(symbols, trial->launch->grid[axis]);
        const bool is_empty = extent->certainty != UNKNOWN && extent->number < 1;
        if (is_empty && setup->has_sought_sizes && !(series->grid[axis].sizes & GUESSED_SIZE)) return false;
        const int64_t guess = trial->profile->uses_block_axis[axis] ? GUESSED_GRID : 1;
        if (extent->certainty == UNKNOWN || is_empty)
            *extent = (Scalar){.number = guess,
                               .fingerprint = guess > 1 ? hash_mix(GUESSED_SIZE, (uint64_t)axis) : 1,
                               .sizes = GUESSED_SIZE,
                               .certainty = TRIED};
        extent->marks &= ~MARK_CAUSES;
        trial->block[axis].marks &= ~MARK_CAUSES;
    }
    return block_is_valid(trial->block);
}

static void describe_launch(Trial *trial, const Bench *bench) {
    LaunchFact *fact = trial->fact =
        launch_describe(trial->arena, trial->host, trial->launch, trial->profile);
    fact->from_device = bench->parent != NULL;
    for (int axis = 0; axis < 3; axis++) {
        fact->grid[axis] = amount_of(trial->grid[axis]);
        fact->block[axis] = amount_of(trial->block[axis]);
        fact->block_is_guessed |= trial->block[axis].sizes & GUESSED_SIZE;
    }
    if (fact->block_is_guessed && fact->shared_bytes.certainty != EXACT)
        fact->shared_bytes.certainty = UNKNOWN;
}

static void rest_on_grid(Scalar *index, const Scalar *extent) {
    if (!index->number) return;
    index->certainty = TRIED;
    index->sizes = extent->sizes;
}

static void pick_blocks(Trial *trial, const Setup *setup) {
    const Scalar one = scalar_exact(1);
    for (int axis = 0; axis < 3; axis++) {
        Scalar *first = &trial->block_index[0][axis];
        Scalar *second = &trial->block_index[1][axis];
        *first = scalar_exact(setup->first_block[axis]);
        *second = setup->names_block ? scalar_exact(setup->block[axis])
                                     : scalar_binary(OP_SUBTRACT, &IR_UNSIGNED, &trial->grid[axis], &one);
        const bool is_open = trial->grid[axis].certainty != EXACT;
        if (setup->is_suggested && is_open) {
            rest_on_grid(first, &trial->grid[axis]);
            rest_on_grid(second, &trial->grid[axis]);
        }
        if (setup->is_open && (is_open || (setup->opens_block && trial->grid[axis].number > 1)))
            *first = scalar_unknown(hash_mix(BUILTIN_BLOCK_INDEX, (uint64_t)axis), 0);
        if (setup->is_open && is_open)
            trial->grid[axis] = scalar_unknown(hash_mix(BUILTIN_GRID_SIZE, (uint64_t)axis), 0);
        first->marks = second->marks = (uint16_t)(MARK_BLOCK | MARK_BLOCK_X << axis);
    }
}

static void execute_and_check(Execution *execution, Candidates *candidates, Ledger *ledger) {
    void *states[G_N_ELEMENTS(CHECKERS)];
    for (size_t i = 0; i < G_N_ELEMENTS(CHECKERS); i++) {
        const Checker *checker = CHECKERS[i];
        states[i] = g_malloc0(checker->state_size);
        *(Watch *)states[i] = (Watch){execution, candidates, ledger};
        if (checker->start) checker->start(states[i]);
        for (EventKind kind = 0; kind < EVENT_KINDS; kind++)
            if (checker->on[kind]) execution_listen(execution, kind, checker->on[kind], states[i]);
    }
    execution_run(execution);
    for (size_t i = 0; i < G_N_ELEMENTS(CHECKERS); i++) {
        if (CHECKERS[i]->finish) CHECKERS[i]->finish(states[i]);
        g_free(states[i]);
    }
}

static void note_limits(Series *series, const Execution *execution) {
    const IrFunction *kernel = execution->trial.launch->kernel;
    if (execution->lacks_second_block)
        ledger_gap(series->ledger, GAP_BLOCK_SKIPPED, kernel, kernel->range,
                   "the first block cost so much that the last was not run");
    if (execution->endings & REACH_EXHAUSTED)
        ledger_gap(series->ledger, GAP_BUDGET, kernel, kernel->range, "a block was not run to its end");
}

// The first run's footprints stand for the launch, but must not make it seem to stay closer than it does.
static void cover_extents(Series *series, const GArray *later) {
    const GArray *footprints = series->effects->footprints;
    for (guint i = 0; i < later->len; i++) {
        const Footprint *other = &g_array_index(later, Footprint, i);
        guint j = 0;
        while (j < footprints->len && (g_array_index(footprints, Footprint, j).region != other->region ||
                                       g_array_index(footprints, Footprint, j).argument != other->argument))
            j++;
        if (j < footprints->len)
            extent_cover(&g_array_index(footprints, Footprint, j).extent, other->extent);
        else
            g_array_append_vals(series->effects->footprints,
                                &(Footprint){.region = other->region,
                                             .argument = other->argument,
                                             .provenance = other->provenance,
                                             .space = other->space,
                                             .extent = other->extent},
                                1);
    }
}

static void run_trial(Series *series, const Trial *trial, const Setup *setup) {
    const Bench *bench = series->bench;
    g_autoptr(Execution) execution = execution_new(trial);
    g_autoptr(GPtrArray) hazards = g_ptr_array_new();
    Gauge gauge = {.series = series, .setup = setup};
    gauge_listen(&gauge, execution);
    Parent parent = {series, execution, hazards};
    if (!setup->is_replay) execution_listen(execution, EVENT_LAUNCH, bench->on_launch, &parent);
    Candidates candidates;
    candidates_init(&candidates);

    const bool is_first = !series->effects && !setup->is_replay && !setup->samples;
    Traffic *traffic = bench->facts->advice && is_first ? traffic_listen(execution) : NULL;
    execute_and_check(execution, &candidates, series->ledger);
    if (traffic) traffic_finish(traffic, bench->facts->advice);
    const ShapeFit fit = triage(execution, &candidates, hazards, series->ledger);

    for (guint i = 0; i < candidates.all->len; i++)
        series->needs_own_buffers |= ((const Candidate *)candidates.all->pdata[i])->kind == CANDIDATE_OVERRUN;
    candidates_clear(&candidates);
    bench->facts->runs++;
    bench->facts->steps += execution->steps;
    if (bench->tried) trial->fact->assumptions = assumptions_of(trial->arena, bench->tried);
    const bool has_hazards = hazards->len || execution->effects->heap->len;
    if (has_hazards || !series->effects)
        trial->fact->contents =
            contents_of_launch(trial->arena, trial->host, trial->launch, trial->profile, has_hazards);
    // The block's size was made exact to be blamed, but the user may well type another.
    for (guint i = 0; setup->reshapes_block && i < hazards->len; i++)
        ((Hazard *)hazards->pdata[i])->is_certain = false;
    const guint known = series->hazards->len;
    for (guint i = 0; i < hazards->len; i++)
        if (!known || !hazards_hold(series->hazards, hazards->pdata[i]))
            g_ptr_array_add(series->hazards, hazards->pdata[i]);
    if (series->effects) {
        cover_extents(series, execution->effects->footprints);
        return;
    }
    note_limits(series, execution);
    series->effects = g_steal_pointer(&execution->effects);
    series->fit = fit;
    series->is_finished = execution->is_finished;
    memcpy(series->grid, trial->fact->grid, sizeof series->grid);
}

void run_setup(Series *series, const Setup *setup, Guide *guide) {
    const Bench *bench = series->bench;
    const guint mark = symbols_mark(bench->host->symbols);
    Trial trial = {.program = bench->program,
                   .arena = bench->facts->arena,
                   .host = bench->host,
                   .launch = bench->launch,
                   .profile = bench->profile,
                   .budgets = &bench->facts->budgets,
                   .blocks = setup->blocks,
                   .is_open = setup->is_open,
                   .has_sought_sizes = setup->has_sought_sizes,
                   .tries_flag = setup->tries_flag,
                   .is_ragged = setup->is_ragged,
                   .is_at_limit = setup->is_at_limit,
                   .is_replay = setup->is_replay,
                   .reach = series->reach,
                   .guide = guide,
                   .samples = setup->samples};
    if (apply_settings(bench, setup) && shape_trial(&trial, series, setup)) {
        describe_launch(&trial, bench);
        pick_blocks(&trial, setup);
        reach_begin_run(series->reach);
        run_trial(series, &trial, setup);
        explain_run(series, &trial);
    }
    symbols_untry_since(bench->host->symbols, mark);
}
