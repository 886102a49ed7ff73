// A grid that is rounded up from `n` says that the data ends inside the last block, however large the buffers
// are. So one block is run with `n` filling it, and again with `n` filling half. If each access that follows
// the block's index is made by as many threads both times, there is no guard; if by just one item's threads
// too many, the guard is off by one. Whatever else the kernel does shows that it has thought of the end.
#include "analyzer/device/trials/surplus.h"

#include "analyzer/device/trials/sizes.h"
#include "analyzer/device/trials/tallies.h"
#include "analyzer/eval/inputs.h"

enum { LONGEST_PERIOD = 1 << 20, FAR_BLOCKS = 64 };

typedef struct {
    const Probe *probe;
    Symbols *symbols;
    GPtrArray *shaping; // The sizes that the grid and the block follow from.
    int axis;
    Symbol *size;
    int64_t period; // How much more of the size takes one more block.
    int64_t full;   // The most that one block is launched for.
} Rounding;

static int64_t blocks_for(const Rounding *rounding, int64_t value) {
    const Scalar grid = rounding->probe->launch->grid[rounding->axis];
    const Scalar blocks = symbols_value_at(rounding->symbols, grid, rounding->size, value);
    return blocks.certainty == UNKNOWN ? INT64_MAX : blocks.number;
}

static int64_t first_size_for(const Rounding *rounding, int64_t blocks) {
    int64_t below = 0;
    for (int64_t step = 2 * (int64_t)LONGEST_PERIOD; step > 0; step /= 2)
        if (blocks_for(rounding, below + step) < blocks) below += step;
    return below + 1;
}

static bool find_period(Rounding *rounding) {
    if (blocks_for(rounding, USUAL_SIZE) == blocks_for(rounding, LONGEST_PERIOD)) return false;
    const int64_t second = first_size_for(rounding, 2);
    const int64_t third = first_size_for(rounding, 3);
    const int64_t period = rounding->period = third - second;
    rounding->full = MIN(second - 1, period);
    return period > 0 && period % 2 == 0 && second >= period && second <= period + MAX(period / 4, 1) &&
           rounding->full > period / 2 && blocks_for(rounding, rounding->full - period / 2) == 1 &&
           blocks_for(rounding, second) == 2 && blocks_for(rounding, third) <= 4;
}

static void make_least(const Rounding *rounding, const GPtrArray *sizes) {
    g_autoptr(GPtrArray) spared = g_ptr_array_new();
    g_ptr_array_add(spared, rounding->size);
    symbols_in_shape(rounding->symbols, rounding->probe->launch->block, spared);
    for (guint i = 0; i < sizes->len; i++) {
        Symbol *symbol = sizes->pdata[i];
        if (!symbol->is_size || g_ptr_array_find(spared, symbol, NULL)) continue;
        for (int64_t value = 1; value < symbol->value; value *= 2)
            symbols_try(rounding->symbols, symbol, value);
    }
}

// A product of sizes, as they are first tried, is more than the grid's later axes can hold.
static void make_grid_valid(const Rounding *rounding) {
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    for (int axis = 1; axis < 3; axis++) {
        const Scalar extent = rounding->probe->launch->grid[axis];
        if (axis != rounding->axis && symbols_number(rounding->symbols, extent) > MAX_GRID_YZ)
            symbols_in(rounding->symbols, extent, sizes);
    }
    make_least(rounding, sizes);
}

// Runs the last block along the axis. NULL if the path rules the value out.
static Tallies *run_with(const Rounding *rounding, int64_t value, TallyRun run) {
    Symbols *symbols = rounding->symbols;
    const guint mark = symbols_mark(symbols);
    Tallies *tallies = NULL;
    if (symbols_try(symbols, rounding->size, value)) {
        const Inputs inputs = inputs_of(rounding->shaping);
        LaunchFact *fact = inputs_fix(symbols, &inputs) ? probe_describe(rounding->probe) : NULL;
        if (fact) tallies = tally_last_block(rounding->probe, fact, rounding->axis, run);
    }
    symbols_untry_since(symbols, mark);
    return tallies;
}

typedef enum { GUARD_PRESENT, GUARD_MISSING, GUARD_OFF_BY_ONE } Guard;

static Guard guard_of(const Rounding *rounding, int64_t full_lanes, int64_t half_lanes) {
    if (half_lanes == full_lanes) return GUARD_MISSING;
    const int64_t item = MAX(full_lanes / rounding->period, 1);
    // `n / 256 + 1` blocks are just right for `i <= n`.
    return rounding->full == rounding->period && 2 * (half_lanes - item) == full_lanes ? GUARD_OFF_BY_ONE
                                                                                       : GUARD_PRESENT;
}

static bool is_given(const Rounding *rounding) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    const Launch *launch = rounding->probe->launch;
    for (uint32_t i = 0; i < launch->argument_count; i++)
        symbols_in(rounding->symbols, launch->arguments[i], found);
    return g_ptr_array_find(found, rounding->size, NULL);
}

static Guard judge(const Rounding *rounding, const Tallies *full, const Tallies *half) {
    const Guard verdict = guard_of(rounding, lanes_count(&full->lanes), lanes_count(&half->lanes));
    uint32_t buffer = 0;
    bool has_two_buffers = false;
    for (guint i = 0; i < half->all->len; i++) {
        const Tally *tally = half->all->pdata[i];
        const Tally *other = tallies_find(full, tally);
        if (!other) continue;
        // A clamp or a remainder lets every thread through, to half as many addresses.
        if (2 * tally->addresses <= other->addresses ||
            (verdict == GUARD_MISSING && tally->lanes < other->lanes))
            return GUARD_PRESENT;
        has_two_buffers |= buffer && buffer != tally->buffer.id;
        buffer = tally->buffer.id;
    }
    // A kernel that is not told the size, and has one array, may be setting up a state for each thread.
    if (verdict == GUARD_MISSING &&
        (!tallies_compare_alike(full, half) || !(has_two_buffers || is_given(rounding))))
        return GUARD_PRESENT;
    return verdict;
}

// The guard may be on other sizes, which the caller keeps in step. When those are least, it stops a far
// block.
static Tallies *run_far_block(const Rounding *rounding) {
    const guint mark = symbols_mark(rounding->symbols);
    g_autoptr(GPtrArray) sizes = launch_sizes(rounding->probe->host, rounding->probe->launch);
    make_least(rounding, sizes);
    Tallies *tallies = run_with(rounding, FAR_BLOCKS * rounding->period, TALLY_WHOLE);
    symbols_untry_since(rounding->symbols, mark);
    return tallies;
}

// Of a grid for `rows * width`, the guard may be on the row, which a long width keeps at 0.
static bool is_guarded_by_other_factor(const Rounding *rounding, const Tally *tally) {
    g_autoptr(GPtrArray) factors = g_ptr_array_new();
    symbols_in(rounding->symbols, rounding->probe->launch->grid[rounding->axis], factors);
    for (guint i = 0; i < factors->len; i++) {
        Rounding other = *rounding;
        other.size = factors->pdata[i];
        if (other.size == rounding->size || !other.size->is_size) continue;
        g_autoptr(Tallies) far = run_far_block(&other);
        if (far && !tallies_reach(far, tally)) return true;
    }
    return false;
}

static Hazard *describe(const Rounding *rounding, const Tallies *tallies, const Tally *tally, int64_t value,
                        int64_t lanes_wanted) {
    Arena *arena = rounding->probe->facts->arena;
    const guint mark = symbols_mark(rounding->symbols);
    symbols_try(rounding->symbols, rounding->size, value);
    const Inputs inputs = inputs_of(rounding->shaping);
    inputs_fix(rounding->symbols, &inputs);
    tallies->fact->assumptions = conditions_among(arena, rounding->shaping);
    tallies->fact->conditions = (Assumptions){0};
    symbols_untry_since(rounding->symbols, mark);

    // In a block with rows, only the last thread is sure to be one too many.
    const bool is_row = tallies->fact->block[0].number == amounts_product(tallies->fact->block);
    const Access access = g_array_index(tally->accesses, Access, is_row ? lanes_wanted : tally->lanes - 1);
    Hazard *hazard = ARENA_NEW(arena, Hazard);
    *hazard = (Hazard){.kind = HAZARD_OVERRUN,
                       .launch = tallies->fact,
                       .place = access.place,
                       .sizes = UINT32_MAX,
                       .first = access,
                       .buffer = tally->buffer,
                       .needed_bytes = access.offset.number + access.bytes,
                       .is_surplus = true};
    // The host may know the buffer only by a field such as `data`.
    for (uint32_t i = 0; i < tallies->fact->argument_count; i++) {
        const Argument *argument = &tallies->fact->arguments[i];
        if (argument->buffer.id == tally->buffer.id && !argument->value.fingerprint)
            hazard->buffer.provenance.name = argument->parameter->name;
    }
    if (access.offset.certainty != UNKNOWN) hazard->buffer.size = (Amount){access.offset.number, TRIED, 0};
    return hazard;
}

static Hazard *shortest_filling(const Rounding *rounding, const Tally *full) {
    for (int64_t value = MAX(rounding->period / full->lanes, 1); value <= rounding->period / 2; value *= 2) {
        g_autoptr(Tallies) tallies = run_with(rounding, value, TALLY_WHOLE);
        const Tally *tally = tallies ? tallies_find(tallies, full) : NULL;
        const int64_t wanted = (full->lanes * value + rounding->period - 1) / rounding->period;
        if (!tally) continue;
        if (tally->lanes > wanted) return describe(rounding, tallies, tally, value, wanted);
        // A branch may send some threads elsewhere, but the one that is as far on as the data is long is too
        // many.
        if (tallies->fact->block[0].number == rounding->period &&
            g_array_index(tally->accesses, Access, tally->lanes - 1).thread[0] == value)
            return describe(rounding, tallies, tally, value, tally->lanes - 1);
    }
    return NULL;
}

// With as many of the sizes at their least as still show it.
static Hazard *smallest_case(const Rounding *rounding, const Tally *full) {
    g_autoptr(GPtrArray) all = launch_sizes(rounding->probe->host, rounding->probe->launch);
    const GPtrArray *const lowered[] = {all, rounding->shaping};
    for (size_t i = 0; i < G_N_ELEMENTS(lowered); i++) {
        const guint mark = symbols_mark(rounding->symbols);
        make_least(rounding, lowered[i]);
        Hazard *hazard = shortest_filling(rounding, full);
        symbols_untry_since(rounding->symbols, mark);
        if (hazard) return hazard;
    }
    return shortest_filling(rounding, full);
}

// An output whose rows are just as long as the data has no padding for surplus threads to fill.
static bool has_tight_rows(const Rounding *rounding, const Tally *store) {
    const int64_t value = rounding->full - rounding->period / 2;
    g_autoptr(Tallies) next = store->kind == ACCESS_WRITE ? run_with(rounding, value, TALLY_NEXT_ROW) : NULL;
    const Tally *below = next ? tallies_find(next, store) : NULL;
    if (!below) return false;
    const Access *first = &g_array_index(below->accesses, Access, 0);
    return first->offset.certainty == EXACT && first->offset.number == value * first->bytes;
}

// Slices of one allocation that start later as the block fills are packed with no padding between them.
static bool is_packed_slice(const LaunchFact *full, const LaunchFact *half, const Buffer *buffer) {
    for (uint32_t i = 0; i < full->argument_count; i++) {
        const Argument *arguments[] = {&full->arguments[i], &half->arguments[i]};
        if (arguments[0]->buffer.id == buffer->id && arguments[0]->value.certainty != UNKNOWN &&
            arguments[0]->value.number > arguments[1]->value.number &&
            arguments[0]->buffer.size.number > arguments[1]->buffer.size.number)
            return true;
    }
    return false;
}

static Hazard *compare_fillings(const Rounding *rounding) {
    g_autoptr(Tallies) half = run_with(rounding, rounding->full - rounding->period / 2, TALLY_UNTIL_HALVED);
    if (!half || half->was_halved || !half->all->len) return NULL;
    g_autoptr(Tallies) full = run_with(rounding, rounding->full, TALLY_WHOLE);
    if (!full || judge(rounding, full, half) == GUARD_PRESENT) return NULL;
    g_autoptr(Tallies) far = run_far_block(rounding);
    const Tally *blamed = NULL;
    bool may_be_padding = false;
    for (guint i = 0; far && i < full->all->len; i++) {
        const Tally *tally = full->all->pdata[i];
        if (!tallies_find(half, tally)) continue;
        if (!tallies_reach(far, tally)) {
            may_be_padding = true;
            continue;
        }
        const bool is_worse = !blamed || (blamed->kind == ACCESS_READ && tally->kind != ACCESS_READ);
        if (is_worse && (tally->buffer.size.certainty == UNKNOWN ||
                         is_packed_slice(full->fact, half->fact, &tally->buffer)))
            blamed = tally;
    }
    if (!blamed || (may_be_padding && !has_tight_rows(rounding, blamed))) return NULL;
    return is_guarded_by_other_factor(rounding, blamed) ? NULL : smallest_case(rounding, blamed);
}

static Hazard *try_axis(Rounding *rounding) {
    Symbols *symbols = rounding->symbols;
    const Launch *launch = rounding->probe->launch;
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    symbols_in_shape(symbols, launch->block, sizes);
    const guint first = sizes->len;
    symbols_in(symbols, launch->grid[rounding->axis], sizes);
    for (guint i = first; i < sizes->len; i++) {
        rounding->size = sizes->pdata[i];
        if (!rounding->size->is_size || rounding->size->is_fixed || rounding->size->is_lost ||
            symbol_describes_gpu(rounding->size))
            continue;
        const guint mark = symbols_mark(symbols);
        make_least(rounding, sizes);
        make_grid_valid(rounding);
        const bool is_rounded_up = find_period(rounding);
        Hazard *hazard = is_rounded_up ? compare_fillings(rounding) : NULL;
        symbols_untry_since(symbols, mark);
        if (is_rounded_up) return hazard;
    }
    return NULL;
}

static bool has_buffer_out_of_sight(const Probe *probe) {
    for (uint32_t i = 0; i < probe->launch->argument_count; i++) {
        const Region *region = memory_region(probe->host->memory, probe->launch->arguments[i].region);
        if (region && (probe->launch->kernel->parameters[i]->object || probe->launch->arguments[i].term ||
                       symbols_value(probe->host->symbols, region->size).certainty == UNKNOWN))
            return true;
    }
    return false;
}

Hazard *find_surplus(const Probe *probe) {
    g_autoptr(GPtrArray) shaping = g_ptr_array_new();
    Rounding rounding = {.probe = probe, .symbols = probe->host->symbols, .shaping = shaping};
    for (int axis = 0; axis < 3; axis++) {
        symbols_in(rounding.symbols, probe->launch->grid[axis], shaping);
        symbols_in(rounding.symbols, probe->launch->block[axis], shaping);
    }
    if (shaping->len > MAX_INPUTS || !has_buffer_out_of_sight(probe)) return NULL;
    Hazard *hazard = NULL;
    for (; !hazard && rounding.axis < 3; rounding.axis++)
        if (probe->profile->uses_block_axis[rounding.axis]) hazard = try_axis(&rounding);
    return hazard;
}
