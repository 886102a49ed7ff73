// Picks values for the run-time sizes of a launch.
#include "analyzer/device/run.h"

static bool overflows(Symbols *symbols, Scalar scalar) {
    const Scalar value = symbols_value(symbols, scalar);
    return value.certainty == UNKNOWN && value.sizes;
}

void choose_sizes(const HostView *host, const Launch *launch) {
    // A product of several sizes overflows unless each is smaller.
    static const int64_t SMALLER[] = {512, 64};
    symbols_untry(host->symbols);
    for (size_t i = 0; i < G_N_ELEMENTS(SMALLER); i++) {
        g_autoptr(GPtrArray) found = g_ptr_array_new();
        bool fits = true;
        for (uint32_t j = 0; j < launch->argument_count + 3; j++) {
            const Scalar given = j < 3 ? launch->grid[j] : launch->arguments[j - 3];
            const Region *region = memory_region(host->memory, given.region);
            symbols_in(host->symbols, region ? region->size : given, found);
            fits &= !overflows(host->symbols, region ? region->size : given);
        }
        if (fits) return;
        symbols_try_each(host->symbols, found, SMALLER[i]);
    }
}

int64_t grown_block(const HostView *host, const Launch *launch) {
    static const int64_t LARGE = ((int64_t)1 << 26) + 1;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(host->symbols, launch->block[0], found);
    int64_t grown = 0;
    for (guint i = 0; i < found->len && !grown; i++) {
        Symbol *symbol = found->pdata[i];
        const int64_t old = symbol->value;
        if (!symbol->is_size || !symbols_try(host->symbols, symbol, LARGE)) continue;
        const Scalar block = symbols_value(host->symbols, launch->block[0]);
        const Scalar grid = symbols_value(host->symbols, launch->grid[0]);
        const int64_t excess = saturating_product(block.number, grid.number) - LARGE;
        const bool grows = block.certainty == TRIED && grid.certainty != UNKNOWN && grid.number >= 8 &&
                           block.number > MAX_BLOCK_THREADS && excess >= 0 && excess <= grid.number;
        grown = grows ? block.number : 0;
        symbols_try(host->symbols, symbol, old);
    }
    return grown;
}

bool steer_extent(Symbols *symbols, Scalar extent, int64_t wanted) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(symbols, extent, found);
    for (guint i = found->len; i-- > 0;) {
        Symbol *symbol = found->pdata[i];
        const int64_t old = symbol->value;
        for (int64_t value = 4 * wanted; value > 0; value /= 2) {
            if (!symbols_try(symbols, symbol, value)) continue;
            const Scalar reached = symbols_value(symbols, extent);
            if (reached.certainty != UNKNOWN && reached.number == wanted) return true;
        }
        symbols_try(symbols, symbol, old);
    }
    return false;
}

// A grid that is rounded up says that the size need not be a multiple of the block. One that isn't says
// nothing.
bool make_ragged(Symbols *symbols, Scalar extent, Symbol *symbol, bool strides) {
    // Multiples of 8 come first, since a kernel may load several elements at once.
    static const int64_t EXCESSES[] = {40, 4, 1};
    static const int64_t SHORTFALL = 24;
    const int64_t old = symbol->value;
    const Scalar before = symbols_value(symbols, extent);
    // A size that is already at its limit is made shorter.
    const bool is_capped = !symbols_try(symbols, symbol, old + 1);
    const int64_t base = is_capped ? old / 2 : old;
    const Scalar round = symbols_try(symbols, symbol, base) ? symbols_value(symbols, extent) : size_unknown();
    for (size_t i = 0; i < G_N_ELEMENTS(EXCESSES) && round.certainty == TRIED; i++) {
        const int64_t value = base + EXCESSES[i];
        const Scalar after =
            symbols_try(symbols, symbol, value) ? symbols_value(symbols, extent) : size_unknown();
        if (after.certainty != TRIED || after.number >= value ||
            saturating_product(after.number, base) <= saturating_product(round.number, value))
            continue;
        // Where threads stride over the data, its end falls in the last block only if the grid stays as it
        // was.
        if (strides && (!symbols_try(symbols, symbol, old - SHORTFALL) ||
                        symbols_value(symbols, extent).number != before.number))
            symbols_try(symbols, symbol, value);
        return true;
    }
    symbols_try(symbols, symbol, old);
    return false;
}
