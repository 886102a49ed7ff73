#include "analyzer/device/trials/variations.h"

#include "analyzer/device/trials/awkward_sizes.h"
#include "analyzer/device/trials/run.h"
#include "analyzer/device/trials/sizes.h"
#include "analyzer/eval/inputs.h"
#include "analyzer/ir/query.h"

// The largest integer argument that is a constant; or, where the sizes are only tried, the longest buffer.
static int64_t likely_length(const LaunchFact *fact) {
    int64_t constant = 0, elements = 0;
    for (uint32_t i = 0; i < fact->argument_count; i++) {
        const Argument *argument = &fact->arguments[i];
        const IrType *type = argument->parameter->type;
        if (type->kind == TYPE_INTEGER && argument->value.certainty == EXACT)
            constant = MAX(constant, argument->value.number);
        if (type->kind == TYPE_POINTER && type->element->size && argument->buffer.size.certainty == TRIED)
            elements = MAX(elements, argument->buffer.size.number / type->element->size);
    }
    return elements ? elements : constant;
}

// Where threads stride over the grid, the data ends in some middle block, or just before it.
static void run_block_at_end(Series *series) {
    const Amount *grid = series->grid;
    const int64_t end = likely_length(series->effects->fact) / series->block[0].number % grid[0].number;
    if (!(grid[0].sizes & GUESSED_SIZE) && end > 0 && end < grid[0].number - 1)
        run_setup(series,
                  &(Setup){.blocks = BLOCKS_SECOND,
                           .names_block = true,
                           .block = {end, grid[1].number - 1, grid[2].number - 1}},
                  NULL);
}

// A guard that mixes up rows and columns may let too many through only at the end of the shorter side and the
// start of the longer, or only in the last block. Each side is the shorter once.
static void run_corners(Series *series, const Setup *ragged) {
    const Bench *bench = series->bench;
    const int64_t values[] = {ragged->settings[0].value, ragged->settings[1].value};
    for (int axis = 0; axis < 2 && series_is_worth_a_look(series); axis++) {
        Setup setup = *ragged;
        Setting *shorter = &setup.settings[axis];
        shorter->value = MIN(values[0], values[1]);
        setup.settings[!axis].value = MAX(values[0], values[1]);
        const Scalar extent = symbols_value_at(bench->host->symbols, bench->launch->grid[axis],
                                               shorter->symbol, shorter->value);
        setup.first_block[axis] = extent.number - 1;
        setup.blocks = shorter->value == values[axis] ? BLOCKS_FIRST : BLOCKS_BOTH;
        setup.is_suggested = true;
        if (extent.certainty == TRIED && extent.number > 0) run_setup(series, &setup, NULL);
    }
}

static bool has_matrix(const LaunchFact *fact) {
    for (uint32_t i = 0; i < fact->argument_count; i++) {
        const Amount size = fact->arguments[i].buffer.size;
        if (size.certainty == TRIED && __builtin_popcount(size.sizes) > 1) return true;
    }
    return false;
}

static int compare_by_value(const void *left, const void *right) {
    const Symbol *a = *(const Symbol *const *)left, *b = *(const Symbol *const *)right;
    return (a->value > b->value) - (a->value < b->value);
}

// An index that takes one extent of a matrix for another overruns only where the wrong one is the larger. So
// the sizes trade their values, the largest with the smallest.
static void run_reversed(Series *series) {
    enum { LARGEST_MINOR_SIZE = 32 };
    const Bench *bench = series->bench;
    g_autoptr(GPtrArray) sizes = launch_sizes(bench->host, bench->launch);
    g_autoptr(GPtrArray) shaping = g_ptr_array_new();
    symbols_in_shape(bench->host->symbols, bench->launch->block, shaping);
    for (guint i = sizes->len; i-- > 0;) {
        const Symbol *size = sizes->pdata[i];
        if (size->is_fixed || !symbol_is_free(size) || size->value <= LARGEST_MINOR_SIZE ||
            g_ptr_array_find(shaping, size, NULL))
            g_ptr_array_remove_index(sizes, i);
    }
    if (sizes->len < 2 || sizes->len > MAX_SETTINGS) return;
    g_ptr_array_sort(sizes, compare_by_value);
    Setup setup = {.blocks = BLOCKS_SECOND, .setting_count = sizes->len};
    for (guint i = 0; i < sizes->len; i++)
        setup.settings[i] =
            (Setting){sizes->pdata[i], ((const Symbol *)sizes->pdata[sizes->len - 1 - i])->value, false};
    run_setup(series, &setup, NULL);
}

// Where the grid is rounded up, a size that leaves the last block short.
static void run_ragged(Series *series) {
    const Bench *bench = series->bench;
    Symbols *symbols = bench->host->symbols;
    const bool strides = bench->profile->reads_grid_size;
    const guint mark = symbols_mark(symbols);
    Setup setup = {.blocks = strides ? BLOCKS_BOTH : BLOCKS_SECOND, .is_ragged = true};
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    bool has_size_per_side = true;
    // The sizes that shape the block stay as they are.
    symbols_in_shape(symbols, bench->launch->block, found);
    for (int axis = 0; axis < 3; axis++) {
        const guint first = found->len;
        const uint32_t settled = setup.setting_count;
        symbols_in(symbols, bench->launch->grid[axis], found);
        for (guint i = first; i < found->len && setup.setting_count < MAX_SETTINGS; i++) {
            Symbol *symbol = found->pdata[i];
            if (make_ragged(symbols, bench->launch->grid[axis], symbol, strides))
                setup.settings[setup.setting_count++] = (Setting){symbol, symbol->value, false};
        }
        const guint count = found->len - first;
        has_size_per_side &= setup.setting_count - settled == (axis < 2);
        if (setup.setting_count > settled || count < 2 || settled + count > MAX_SETTINGS) continue;
        Symbol *const *factors = (Symbol *const *)found->pdata + first;
        if (!make_product_ragged(symbols, bench->launch->grid[axis], factors, count)) continue;
        for (guint i = 0; i < count; i++)
            setup.settings[setup.setting_count++] = (Setting){factors[i], factors[i]->value, false};
    }
    symbols_untry_since(symbols, mark);
    if (setup.setting_count) run_setup(series, &setup, NULL);
    if (has_size_per_side && !strides) run_corners(series, &setup);
}

// A tensor's row that is kept in shared memory may end anywhere. If the kernel then overruns something else
// too, it counts on whole tiles throughout, which its callers may well see to.
static void run_short_row(Series *series) {
    static const int64_t SHORTFALL = 24;
    const Bench *bench = series->bench;
    Symbols *symbols = bench->host->symbols;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in_shape(symbols, bench->launch->block, found);
    const guint first = found->len;
    symbols_in(symbols, bench->launch->shared_bytes, found);
    Setup setup = {.blocks = BLOCKS_FIRST};
    for (guint i = first; i < found->len && !setup.setting_count; i++) {
        Symbol *size = found->pdata[i];
        if (size->dimensions && !size->is_fixed && symbol_is_free(size) && size->value > SHORTFALL)
            setup.settings[setup.setting_count++] = (Setting){size, size->value - SHORTFALL, false};
    }
    if (!setup.setting_count) return;
    Series *aside = series_new(bench, series->block);
    run_setup(aside, &setup, NULL);
    const Hazard *hazard = aside->hazards->len == 1 ? aside->hazards->pdata[0] : NULL;
    if (hazard && hazard->kind == HAZARD_OVERRUN && buffer_is_dynamic_shared(&hazard->buffer))
        g_ptr_array_add(series->hazards, (void *)hazard);
    series_free(aside);
}

static bool is_written(const GArray *footprints, uint32_t region, const Span *read) {
    for (guint i = 0; i < footprints->len; i++) {
        const Footprint *footprint = &g_array_index(footprints, Footprint, i);
        for (uint32_t j = 0; footprint->region == region && j < footprint->span_count; j++) {
            const Span *span = &footprint->spans[j];
            if (span->kind != ACCESS_READ && read->bytes <= span->bytes &&
                read->start - span->start <= (uint64_t)(span->bytes - read->bytes))
                return true;
        }
    }
    return false;
}

static bool is_changed(const GArray *footprints, const Footprint *footprint) {
    for (guint i = 0; i < footprints->len; i++) {
        const Footprint *other = &g_array_index(footprints, Footprint, i);
        for (uint32_t j = 0; other->region == footprint->region && j < other->span_count; j++)
            if (other->spans[j].kind == ACCESS_WRITE && extents_meet(other->extent, footprint->extent))
                return true;
    }
    return false;
}

static bool reads_beside_writes(const GArray *footprints, const Footprint *footprint) {
    bool reads_more = false;
    for (uint32_t i = 0; i < footprint->span_count; i++)
        reads_more |= footprint->spans[i].kind == ACCESS_READ &&
                      !is_written(footprints, footprint->region, &footprint->spans[i]);
    return reads_more && is_changed(footprints, footprint);
}

// A block that works in place, and reads more than it writes, may read what its neighbour writes.
// And a last block that has nothing to do is no rival for the first.
static void run_neighbours(Series *series) {
    const GArray *footprints = series->effects->footprints;
    bool reads_more = false;
    for (guint i = 0; i < footprints->len; i++)
        reads_more |= reads_beside_writes(footprints, &g_array_index(footprints, Footprint, i));
    const bool *writes = series->effects->writes_common_word;
    if ((reads_more || (writes[0] && !writes[1])) && series->grid[0].number > 2 &&
        !(series->grid[0].sizes & GUESSED_SIZE) && !series->effects->waits)
        run_setup(series, &(Setup){.names_block = true, .block = {1, 0, 0}}, NULL);
    // A flag or a counter may serve only neighbours, or one row of the grid.
    for (int axis = 0; axis < 3 && series->effects->waits; axis++) {
        Setup setup = {.names_block = true};
        setup.block[axis] = 1;
        if (series->grid[axis].number > 1 && amounts_product(series->grid) > 2)
            run_setup(series, &setup, NULL);
    }
}

static void find_continue(const IrNode *node, void *is_found) {
    *(bool *)is_found |= (node->traits & TRAIT_CONTINUES) != 0;
}

// The sizes that were tried may keep a loop over the grid from going round, and so from using its shared
// arrays again. It is the second block that takes a `continue`, which may skip a barrier.
static void run_more_rounds(Series *series) {
    bool continues = false;
    ir_walk(series->bench->launch->kernel->body, find_continue, &continues);
    run_setup(series, &(Setup){.blocks = continues ? BLOCKS_BOTH : BLOCKS_FIRST, .is_open = true}, NULL);
}

void run_variations(Series *series) {
    const Bench *bench = series->bench;
    const KernelProfile *profile = bench->profile;
    if (profile->reads_grid_size) run_block_at_end(series);
    if (series_is_worth_a_look(series)) run_neighbours(series);
    if (!bench->tried) return;
    if (!(series->block_sizes & GUESSED_SIZE)) run_ragged(series);
    if (!(series->block_sizes & GUESSED_SIZE) && has_matrix(series->effects->fact) &&
        series_is_worth_a_look(series))
        run_reversed(series);
    if (!(series->block_sizes & GUESSED_SIZE)) run_awkward_sizes(series);
    if (series_is_worth_a_look(series)) run_short_row(series);
    if (profile->shared_arrays && profile->reads_grid_size && bench->tried->len &&
        series_is_worth_a_look(series))
        run_more_rounds(series);
}
