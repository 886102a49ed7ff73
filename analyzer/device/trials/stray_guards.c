// The grid is rounded up from the extent, and some access stops where that ends. Another is guarded by the
// extent and the block's index too, and has an address for each of the block's items, but its guard lets
// through a block far beyond the data. So the kernel contradicts itself, however large its buffers are.
#include "analyzer/device/trials/stray_guards.h"

#include "analyzer/device/trials/sizes.h"
#include "analyzer/device/trials/tallies.h"
#include "analyzer/eval/inputs.h"

enum { LONG_EXTENT = 1 << 16, FEW_BLOCKS = 4, FAR_BLOCKS = 64, LEAST_PERIOD = 16 };

typedef struct {
    const Probe *probe;
    Symbols *symbols;
    const GPtrArray *shaping; // The sizes that the grid and the block follow from.
    int axis;
    Symbol *size;
    int64_t period; // How much more of the size takes one more block.
} Axis;

static int64_t blocks_for(const Axis *axis, int64_t value) {
    const Scalar blocks =
        symbols_value_at(axis->symbols, axis->probe->launch->grid[axis->axis], axis->size, value);
    return blocks.certainty == UNKNOWN ? 0 : blocks.number;
}

// Runs the last of so many blocks, whether or not the launch has that many. NULL if the path rules the value
// out.
static Tallies *run_with(const Axis *axis, int64_t value, int64_t blocks) {
    const guint mark = symbols_mark(axis->symbols);
    Tallies *tallies = NULL;
    if (symbols_try(axis->symbols, axis->size, value)) {
        const Inputs inputs = inputs_of(axis->shaping);
        LaunchFact *fact = inputs_fix(axis->symbols, &inputs) ? probe_describe(axis->probe) : NULL;
        if (fact) {
            fact->grid[axis->axis].number = blocks;
            fact->assumptions = conditions_among(axis->probe->facts->arena, axis->shaping);
            fact->conditions = (Assumptions){0};
            tallies = tally_last_block(axis->probe, fact, axis->axis, TALLY_WHOLE);
        }
    }
    symbols_untry_since(axis->symbols, mark);
    return tallies;
}

static int64_t lanes_in(const Tallies *tallies, const Tally *tally) {
    const Tally *same = tallies_find(tallies, tally);
    return same ? same->lanes : 0;
}

// With so little data, the guard does tell the first block from a far one.
static bool is_guarded(const Axis *axis, const Tally *tally) {
    for (int64_t value = axis->period; value <= 2 * axis->period; value += axis->period) {
        g_autoptr(Tallies) first = run_with(axis, value, 1);
        g_autoptr(Tallies) far = run_with(axis, value, FAR_BLOCKS);
        if (first && far && lanes_in(first, tally) > lanes_in(far, tally)) return true;
    }
    return false;
}

static Hazard *compare_fillings(const Axis *axis, const Tally *stray) {
    const int64_t whole = FEW_BLOCKS * axis->period;
    g_autoptr(Tallies) full = run_with(axis, whole, FEW_BLOCKS);
    g_autoptr(Tallies) half = run_with(axis, whole - axis->period / 2, FEW_BLOCKS);
    const Tally *tally = full && half ? tallies_find(half, stray) : NULL;
    if (!tally || tally->addresses < axis->period) return NULL;
    bool has_twin = false;
    for (guint i = 0; i < full->all->len; i++) {
        const Tally *other = full->all->pdata[i];
        has_twin |= 2 * lanes_in(half, other) == other->lanes;
    }
    const Access access = g_array_index(tally->accesses, Access, tally->lanes - 1);
    Hazard hazard = {.kind = HAZARD_OVERRUN,
                     .launch = half->fact,
                     .place = access.place,
                     .sizes = UINT32_MAX,
                     .first = access,
                     .buffer = tally->buffer,
                     .needed_bytes = access.offset.number + access.bytes,
                     .is_surplus = true};
    if (access.offset.certainty != UNKNOWN) hazard.buffer.size = (Amount){access.offset.number, TRIED, 0};
    return has_twin ? arena_copy(axis->probe->facts->arena, &hazard, sizeof hazard) : NULL;
}

static Hazard *try_axis(Axis *axis) {
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    symbols_in(axis->symbols, axis->probe->launch->grid[axis->axis], sizes);
    Symbol *size = axis->size = sizes->len == 1 ? sizes->pdata[0] : NULL;
    if (!size || !size->dimensions || size->is_fixed || !symbol_is_free(size)) return NULL;
    const int64_t blocks = blocks_for(axis, LONG_EXTENT);
    const int64_t period = axis->period = blocks > 0 ? LONG_EXTENT / blocks : 0;
    if (period < LEAST_PERIOD || blocks_for(axis, period) != 1 || blocks_for(axis, period + 1) != 2)
        return NULL;
    g_autoptr(Tallies) beyond = run_with(axis, FEW_BLOCKS * period, FAR_BLOCKS);
    for (guint i = 0; beyond && i < beyond->all->len; i++) {
        const Tally *tally = beyond->all->pdata[i];
        // Where the buffer's size is known, the bounds are checked as usual.
        if (tally->addresses >= period && tally->buffer.size.certainty == UNKNOWN)
            return is_guarded(axis, tally) ? compare_fillings(axis, tally) : NULL;
    }
    return NULL;
}

Hazard *find_stray_guard(const Probe *probe) {
    g_autoptr(GPtrArray) shaping = g_ptr_array_new();
    Axis axis = {.probe = probe, .symbols = probe->host->symbols, .shaping = shaping};
    for (int i = 0; i < 3; i++) {
        symbols_in(axis.symbols, probe->launch->grid[i], shaping);
        symbols_in(axis.symbols, probe->launch->block[i], shaping);
    }
    if (shaping->len > MAX_INPUTS) return NULL;
    choose_sizes(probe->host, probe->launch);
    Hazard *hazard = NULL;
    for (; !hazard && axis.axis < 3; axis.axis++)
        if (probe->profile->uses_block_axis[axis.axis]) hazard = try_axis(&axis);
    return hazard;
}
