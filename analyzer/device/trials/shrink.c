#include "analyzer/device/trials/shrink.h"

#include "analyzer/device/trials/run.h"
#include "analyzer/eval/inputs.h"

typedef struct {
    const Series *series;
    const Hazard *original;
    Hazard *smallest;
    int64_t steps;
} Replay;

// What setting up a run costs, however little its blocks do.
enum { REPLAY_STEPS = 20000 };

static bool is_same_fault(const Hazard *a, const Hazard *b) {
    return a->kind == b->kind && a->place.node == b->place.node && a->buffer.id == b->buffer.id &&
           (a->first.offset.number < 0) == (b->first.offset.number < 0) &&
           (a->buffer.size.number > 0) == (b->buffer.size.number > 0);
}

static bool shows_fault(void *context) {
    Replay *replay = context;
    const Bench *bench = replay->series->bench;
    if (replay->steps > bench->facts->budgets.shrink_steps) return false;
    Scalar block[3];
    for (int axis = 0; axis < 3; axis++) {
        const Scalar grid = symbols_value(bench->host->symbols, bench->launch->grid[axis]);
        const Scalar *usual = &replay->series->block[axis];
        block[axis] = usual->sizes & GUESSED_SIZE
                          ? *usual
                          : symbols_value(bench->host->symbols, bench->launch->block[axis]);
        if (grid.certainty != UNKNOWN && grid.number < 1) return false;
    }
    // The replay must not use up the budgets of the launch that it only describes.
    const int64_t before = bench->facts->steps;
    Series *series = series_new(bench, block);
    run_setup(series, &(Setup){.is_replay = true}, NULL);
    replay->steps += bench->facts->steps - before + REPLAY_STEPS;
    bench->facts->steps = before;
    guint i = 0;
    while (i < series->hazards->len && !is_same_fault(series->hazards->pdata[i], replay->original)) i++;
    const bool is_shown = i < series->hazards->len;
    if (is_shown) replay->smallest = series->hazards->pdata[i];
    series_free(series);
    return is_shown;
}

static bool can_shrink(const Hazard *hazard) {
    const bool names_sizes = hazard->kind == HAZARD_OVERRUN || hazard->kind == HAZARD_UNINITIALIZED ||
                             hazard->kind == HAZARD_BARRIER || hazard->kind == HAZARD_WARP;
    return names_sizes && hazard->sizes & ~GUESSED_SIZE && !hazard->launch->from_device;
}

// A condition on two sizes may allow one value only once the other has been given.
static void restore_sizes(Symbols *symbols, const GPtrArray *tried, Assumptions assumptions) {
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < assumptions.count; i++)
            symbols_try(symbols, tried->pdata[i], assumptions.at[i].value);
}

static Hazard *shrink(const Series *series, Hazard *hazard) {
    const GPtrArray *tried = series->bench->tried;
    Symbols *symbols = series->bench->host->symbols;
    const Assumptions assumptions = hazard->launch->assumptions;
    const guint mark = symbols_mark(symbols);
    restore_sizes(symbols, tried, assumptions);
    Replay replay = {series, hazard, hazard, 0};
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    for (uint32_t i = assumptions.count; i-- > 0;) {
        Symbol *symbol = tried->pdata[i];
        if (symbol->is_size && symbol->bit & hazard->sizes && !symbol_describes_gpu(symbol))
            g_ptr_array_add(sizes, symbol);
    }
    // One size may have to stay above another, so those that can be 1 go first.
    for (guint i = 0; i < sizes->len; i++) {
        const guint before = symbols_mark(symbols);
        Symbol *size = sizes->pdata[i];
        if (size->value > 1 && symbols_try(symbols, size, 1) && !shows_fault(&replay))
            symbols_untry_since(symbols, before);
    }
    for (guint i = 0; i < sizes->len; i++) symbol_lower(symbols, sizes->pdata[i], 1, shows_fault, &replay);
    symbols_untry_since(symbols, mark);
    if (replay.smallest == hazard) return hazard;
    replay.smallest->as_found = hazard;
    replay.smallest->sizes |= hazard->sizes;
    replay.smallest->is_certain = false;
    return replay.smallest;
}

void shrink_hazards(Series *series) {
    for (guint i = 0; series->bench->tried && i < series->hazards->len; i++)
        if (can_shrink(series->hazards->pdata[i]))
            series->hazards->pdata[i] = shrink(series, series->hazards->pdata[i]);
}
