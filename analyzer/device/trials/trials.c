#include "analyzer/device/trials/trials.h"

#include "analyzer/device/trials/contents.h"
#include "analyzer/device/trials/models.h"
#include "analyzer/device/trials/run.h"
#include "analyzer/device/trials/search.h"
#include "analyzer/device/trials/shrink.h"
#include "analyzer/device/trials/sizes.h"
#include "analyzer/device/trials/variations.h"

#include <inttypes.h>

enum { AGREEING_SHAPES = 2, MAX_TRIED_SHAPES = 5, MAX_SMALLER_SHAPES = 2, MAX_NESTING = 2 };

static void value_all(Symbols *symbols, const Scalar given[3], Scalar values[3]) {
    for (int axis = 0; axis < 3; axis++) values[axis] = symbols_value(symbols, given[axis]);
}

// Gives the block this shape where the launch leaves it open: through the sizes if they allow it, else by
// decree.
static bool impose_shape(const Bench *bench, const Shape *shape, Scalar block[3]) {
    Symbols *symbols = bench->host->symbols;
    const Scalar *given = bench->launch->block;
    for (int axis = 0; axis < 3; axis++)
        if (given[axis].term && !bench->parent && symbols_value(symbols, given[axis]).certainty != EXACT)
            steer_extent(symbols, given[axis], shape->extent[axis]);
    value_all(symbols, given, block);
    for (int axis = 0; axis < 3; axis++)
        if (block[axis].certainty == UNKNOWN ||
            (block[axis].certainty == TRIED && block[axis].number > MAX_BLOCK_THREADS))
            block[axis] = (Scalar){.number = shape->extent[axis],
                                   .fingerprint = (uint64_t)shape->extent[axis],
                                   .sizes = GUESSED_SIZE,
                                   .certainty = TRIED};
    return block_is_valid(block);
}

static Series *try_shape(const Bench *bench, const Scalar block[3]) {
    Series *series = series_new(bench, block);
    run_setup(series, &(Setup){0}, NULL);
    run_variations(series);
    search_missed(series);
    search_contents(series);
    replay_suspicions(series);
    return series;
}

// Keeps the likeliest series, with the hazards on which all that are as likely agree.
static Series *consensus(GPtrArray *tried) {
    guint best = 0;
    for (guint i = 1; i < tried->len; i++)
        if (((const Series *)tried->pdata[i])->fit < ((const Series *)tried->pdata[best])->fit) best = i;
    Series *chosen = g_ptr_array_steal_index(tried, best);
    for (guint i = chosen->hazards->len; i-- > 0;) {
        const Hazard *hazard = chosen->hazards->pdata[i];
        const bool rests_on_shape =
            chosen->block_sizes && chosen->fit == SHAPE_MISFITS && !amount_is(hazard->buffer.size, 0);
        bool is_agreed = hazard->kind != HAZARD_OVERRUN || !rests_on_shape || tried->len > 0;
        for (guint j = 0; j < tried->len; j++) {
            const Series *other = tried->pdata[j];
            is_agreed &=
                other->fit > chosen->fit || !other->is_finished || hazards_hold(other->hazards, hazard);
        }
        if (is_agreed) continue;
        ledger_gap(chosen->ledger, GAP_EXCUSED, chosen->bench->launch->kernel, place_range(hazard->place),
                   "this goes wrong with some of the block shapes that were tried, but the real one is out "
                   "of sight");
        g_ptr_array_remove_index(chosen->hazards, i);
    }
    return chosen;
}

static bool was_tried(const GPtrArray *tried, const Scalar block[3]) {
    for (guint i = 0; i < tried->len; i++) {
        const Scalar *other = ((const Series *)tried->pdata[i])->block;
        if (other[0].number == block[0].number && other[1].number == block[1].number &&
            other[2].number == block[2].number)
            return true;
    }
    return false;
}

// A store that ignores the row is written for a block of one row, whatever else reads threadIdx.y.
static bool has_too_many_rows(const Series *series) {
    for (guint i = 0; i < series->hazards->len; i++) {
        const Hazard *hazard = series->hazards->pdata[i];
        if (hazard->kind == HAZARD_CONFLICT && hazard->first.place.node == hazard->second.place.node &&
            hazard->first.lane != hazard->second.lane && hazard->first.thread[0] == hazard->second.thread[0])
            return true;
    }
    return false;
}

// NULL if the launch rules the shape out, or it was tried before.
static const Series *try_new_shape(const Bench *bench, const Shape *shape, GPtrArray *tried) {
    Scalar block[3];
    if (!bench->parent) choose_sizes(bench->host, bench->launch);
    if (!impose_shape(bench, shape, block) || was_tried(tried, block)) return NULL;
    Series *series = try_shape(bench, block);
    g_ptr_array_add(tried, series);
    return series;
}

// The kernel may be written for a block too small to hold two threads that meet: they lie in one column, or
// the one has run off the end of its row or column into the start of the next. False if none do.
static bool find_shape_between_rivals(const Series *series, Shape *shape) {
    for (guint i = 0; i < series->hazards->len; i++) {
        const Hazard *hazard = series->hazards->pdata[i];
        const int64_t across = (int64_t)hazard->first.thread[0] - (int64_t)hazard->second.thread[0];
        const int64_t down = (int64_t)hazard->first.thread[1] - (int64_t)hazard->second.thread[1];
        if (hazard->kind != HAZARD_CONFLICT || across * down > 0) continue;
        *shape = (Shape){{series->block[0].number, series->block[1].number, 1}};
        if (ABS(down) > 1 && ABS(across) <= 1)
            shape->extent[1] = ABS(down);
        else if (ABS(down) == 1 && ABS(across) > 1)
            shape->extent[0] = ABS(across);
        else
            continue;
        return true;
    }
    return false;
}

static void try_shapes(const Bench *bench, GPtrArray *tried) {
    const KernelProfile *profile = bench->profile;
    int agreeing = 0;
    for (uint32_t i = 0;
         i < profile->shape_count && agreeing < AGREEING_SHAPES && tried->len < MAX_TRIED_SHAPES; i++) {
        const Series *series = try_new_shape(bench, &profile->shapes[i], tried);
        if (!series) continue;
        // One plausible shape with nothing to report settles it.
        if (!series->hazards->len && series->fit != SHAPE_MISFITS) return;
        agreeing += series->fit == SHAPE_FITS;
    }
    if (!tried->len) return;
    const Series *last = tried->pdata[tried->len - 1];
    if (!agreeing && has_too_many_rows(last))
        try_new_shape(bench, &(Shape){{last->block[0].number * last->block[1].number, 1, 1}}, tried);
    Shape smaller;
    for (guint i = 0, most = tried->len + MAX_SMALLER_SHAPES; i < tried->len && tried->len < most; i++)
        if (find_shape_between_rivals(tried->pdata[i], &smaller)) try_new_shape(bench, &smaller, tried);
}

static Verdict conclude(Series *series, Ledger *ledger) {
    const Bench *bench = series->bench;
    const IrFunction *kernel = bench->launch->kernel;
    const Scalar *block = series->block;
    record_missed(series);
    shrink_hazards(series);
    if (series->block_sizes)
        ledger_assume(series->ledger, kernel,
                      "a block of %" PRId64 " x %" PRId64 " x %" PRId64 " stands for the real one",
                      block[0].number, block[1].number, block[2].number);
    ledger_merge(ledger, series->ledger);
    reach_record(series->reach, bench->profile->functions, bench->facts->ledger, kernel);
    g_hash_table_add(bench->facts->started, kernel->pattern);
    g_hash_table_add(bench->facts->instantiations, (void *)kernel);
    if (series->is_finished) g_hash_table_add(bench->facts->finished, kernel->pattern);
    const bool is_plain = !series->hazards->len && !series->needs_own_buffers;
    const Verdict verdict = {g_steal_pointer(&series->hazards), g_steal_pointer(&series->effects), is_plain};
    series_free(series);
    return verdict;
}

static Verdict try_bench(const Bench *bench, Ledger *ledger) {
    const Launch *launch = bench->launch;
    g_autoptr(GPtrArray) tried = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    Scalar block[3];
    value_all(bench->host->symbols, launch->block, block);
    const bool has_blocks =
        !scalar_is(launch->grid[0], 0) && !scalar_is(launch->grid[1], 0) && !scalar_is(launch->grid[2], 0);
    Series *first = has_blocks && block_is_valid(block) ? try_shape(bench, block) : NULL;
    if (first) g_ptr_array_add(tried, first);
    const bool is_narrow = first && first->fit == SHAPE_IS_ODD && block[0].number < WARP_LANES;
    if (has_blocks && (!first || (first->block_sizes && (first->fit == SHAPE_MISFITS || is_narrow))))
        try_shapes(bench, tried);
    if (tried->len) return conclude(consensus(tried), ledger);
    ledger_gap(ledger, GAP_LAUNCH_INVALID, launch->kernel, place_range(launch->place),
               "'%s' is not run here, since no GPU would start it", launch->kernel->name);
    return (Verdict){g_ptr_array_new(), effects_new(NULL), false};
}

static void adopt(const Parent *parent, Verdict child) {
    const Doubt *doubt = &parent->execution->machine->doubt;
    for (guint i = 0; i < child.hazards->len; i++) {
        Hazard *hazard = child.hazards->pdata[i];
        const bool rests_on_arguments =
            hazard->kind == HAZARD_OVERRUN && !buffer_is_dynamic_shared(&hazard->buffer);
        if (!rests_on_arguments || !(doubt->forked || doubt->guessed || doubt->control_sizes))
            g_ptr_array_add(parent->hazards, hazard);
        else
            ledger_gap(
                parent->series->ledger, GAP_EXCUSED, hazard->launch->kernel, place_range(hazard->place),
                "this may be an overrun, but the data may keep the parent from launching with these values");
    }
    Effects *effects = parent->execution->effects;
    parent->series->needs_own_buffers = true;
    g_array_append_vals(effects->footprints, child.effects->footprints->data, child.effects->footprints->len);
    g_array_append_vals(effects->pointers, child.effects->pointers->data, child.effects->pointers->len);
    g_array_append_vals(effects->blocks, child.effects->blocks->data, child.effects->blocks->len);
    g_ptr_array_extend(effects->heap, child.effects->heap, NULL, NULL);
    effects->frees_heap |= child.effects->frees_heap;
    effects->may_free_own |= child.effects->frees_heap;
    g_ptr_array_unref(child.hazards);
    effects_free(child.effects);
}

// Why the child can't be run; NULL if it can, or if it is already being run further up.
static const char *obstacle_to(const Bench *bench, const LaunchEvent *child, bool *is_run) {
    int nesting = 0;
    bool is_recursive = false;
    for (; bench; bench = bench->parent, nesting++)
        is_recursive |= bench->launch->kernel == child->launch->kernel;
    *is_run = false;
    for (guint i = 0; i < child->passed->len; i++)
        if (space_is_private(((const Region *)child->passed->pdata[i])->space))
            return "is given memory that it can't use";
    *is_run = nesting <= MAX_NESTING;
    return *is_run || is_recursive ? NULL : "is nested too deeply to be run";
}

// Puts into memory the blocks of the heap that the parent and its earlier children have left there, and gives
// what they replace. The parent may be run again, so they must not stay.
static GArray *show_blocks(Memory *memory, const GArray *pointers) {
    GArray *replaced = g_array_new(false, false, sizeof(StoredPointer));
    for (guint i = 0; i < pointers->len; i++) {
        StoredPointer stored = g_array_index(pointers, StoredPointer, i);
        Region *holder = memory_region(memory, stored.region);
        if (holder->owner || memory_region(memory, stored.pointer.region)->space != SPACE_DEVICE_HEAP)
            continue;
        Cell *cell = region_find(holder, stored.key, (uint32_t)IR_ADDRESS.size);
        if (!cell) cell = region_insert(holder, stored.key, (uint32_t)IR_ADDRESS.size);
        const Scalar old = cell->value.one;
        cell->value.one = stored.pointer;
        stored.pointer = old;
        g_array_append_val(replaced, stored);
    }
    return replaced;
}

static void hide_blocks(Memory *memory, const GArray *replaced) {
    for (guint i = replaced->len; i-- > 0;) {
        const StoredPointer *old = &g_array_index(replaced, StoredPointer, i);
        Region *holder = memory_region(memory, old->region);
        Cell *cell = region_find(holder, old->key, (uint32_t)IR_ADDRESS.size);
        if (cell && old->pointer.region)
            cell->value.one = old->pointer;
        else
            region_forget(holder, old->key, IR_ADDRESS.size);
    }
}

// A child runs at once, in the middle of its parent.
static void on_launch(void *state, const Event *event) {
    const Parent *parent = state;
    const Bench *outer = parent->series->bench;
    const Launch *launch = event->launch.launch;
    Ledger *ledger = parent->series->ledger;
    // What a search passes on says nothing of the real launch.
    const Trial *trial = &parent->execution->trial;
    if (trial->samples || (trial->guide && !g_hash_table_contains(trial->guide->leads, event->node))) return;
    g_ptr_array_add(outer->facts->launches, event->launch.fact);
    bool is_run = false;
    const char *obstacle = obstacle_to(outer, &event->launch, &is_run);
    if (!launch->kernel->has_body)
        ledger_gap(ledger, GAP_UNKNOWN_KERNEL, outer->launch->kernel, event->node->range,
                   "'%s' is defined elsewhere", launch->kernel->name);
    else if (obstacle)
        ledger_gap(ledger, GAP_LAUNCH_NESTED, launch->kernel, event->node->range, "'%s' %s",
                   launch->kernel->name, obstacle);
    if (!launch->kernel->body || !is_run) return;
    KernelProfile *profile = kernel_profile_new(outer->program, launch->kernel);
    const Bench bench = {outer->program, outer->facts, outer->host,         launch,   profile,
                         outer,          NULL,         outer->facts->steps, on_launch};
    g_autoptr(GArray) replaced = show_blocks(outer->host->memory, parent->execution->effects->pointers);
    const Verdict child = try_bench(&bench, ledger);
    hide_blocks(outer->host->memory, replaced);
    Event end = {EVENT_CHILD_END, event->node, .launch = event->launch};
    end.launch.effects = child.effects;
    execution_emit(parent->execution, &end);
    adopt(parent, child);
    kernel_profile_free(profile);
}

Verdict try_launch(IrProgram *program, KernelFacts *facts, const HostView *host, const Launch *launch,
                   const KernelProfile *profile) {
    const Bench bench = {
        program,      facts,    host, launch, profile, NULL, symbols_reset_bits(host->symbols),
        facts->steps, on_launch};
    return try_bench(&bench, facts->ledger);
}
