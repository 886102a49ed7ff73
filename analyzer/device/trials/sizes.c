#include "analyzer/device/trials/sizes.h"

// In 32 bits that makes it unknown. In 64 a product of many sizes is just absurd.
static bool overflows(Symbols *symbols, Scalar scalar) {
    enum { MANY_SIZES = 4, ABSURD_BITS = 48 };
    const Scalar value = symbols_value(symbols, scalar);
    if (value.certainty == UNKNOWN) return value.sizes;
    return __builtin_popcount(value.sizes) >= MANY_SIZES &&
           (!value.number || (uint64_t)value.number >> ABSURD_BITS);
}

// A kernel mostly finds its way in a buffer with an `int`, however that was sized. A slice of one is far
// smaller.
static bool has_vast_buffer(const HostView *host, const Launch *launch) {
    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const Region *region = memory_region(host->memory, launch->arguments[i].region);
        if (!region || launch->arguments[i].fingerprint) continue;
        const Scalar size = symbols_value(host->symbols, region->size);
        if (size.certainty == TRIED && __builtin_popcount(size.sizes) > 1 && size.number > INT32_MAX)
            return true;
    }
    return false;
}

// The grid, then each argument; for a pointer, the size of its buffer.
static GArray *lengths_of(const HostView *host, const Launch *launch) {
    GArray *lengths = g_array_append_vals(g_array_new(false, false, sizeof(Scalar)), launch->grid, 3);
    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const Region *region = memory_region(host->memory, launch->arguments[i].region);
        g_array_append_vals(lengths, region ? &region->size : &launch->arguments[i], 1);
        for (uint32_t j = 0; region && launch->kernel->parameters[i]->object && j < region->cell_count; j++)
            if (!region->cells[j].value.one.region) g_array_append_val(lengths, region->cells[j].value.one);
    }
    return lengths;
}

GPtrArray *launch_sizes(const HostView *host, const Launch *launch) {
    g_autoptr(GArray) lengths = lengths_of(host, launch);
    GPtrArray *sizes = g_ptr_array_new();
    for (guint i = 0; i < lengths->len; i++)
        symbols_in(host->symbols, g_array_index(lengths, Scalar, i), sizes);
    for (guint i = sizes->len; i-- > 0;)
        if (!((const Symbol *)sizes->pdata[i])->is_size) g_ptr_array_remove_index(sizes, i);
    return sizes;
}

// Each value is a multiple of a quarter of `usual`, and so of any tile that the code may want to divide it.
static void vary(Symbols *symbols, const GPtrArray *sizes, int64_t usual) {
    static const int64_t QUARTERS[] = {4, 3, 2, 5, 6, 7, 8, 1};
    for (guint i = 0; i < sizes->len; i++) {
        Symbol *symbol = sizes->pdata[i];
        if (!symbols_try(symbols, symbol, usual / 4 * QUARTERS[i % G_N_ELEMENTS(QUARTERS)]))
            symbols_try(symbols, symbol, MIN(usual, symbol->value));
    }
}

// A stride, a window or a padding is far smaller than what it is taken from.
static void set_minor_sizes(Symbols *symbols, const GArray *lengths, const GPtrArray *shaping,
                            GPtrArray *sizes) {
    static const int64_t SMALL[] = {2, 8, 4, 16, 32};
    g_autoptr(GPtrArray) minor = g_ptr_array_new();
    for (guint i = 0; i < lengths->len; i++)
        symbols_minor_in(symbols, g_array_index(lengths, Scalar, i), minor);
    for (guint i = 0; i < minor->len; i++)
        if (((Symbol *)minor->pdata[i])->is_size &&
            !g_ptr_array_find((GPtrArray *)shaping, minor->pdata[i], NULL) &&
            symbols_try(symbols, minor->pdata[i], SMALL[i % G_N_ELEMENTS(SMALL)]))
            g_ptr_array_remove(sizes, minor->pdata[i]);
}

void choose_sizes(const HostView *host, const Launch *launch) {
    // A product of several sizes overflows unless each is smaller.
    static const int64_t USUAL[] = {USUAL_SIZE, 512, 128, 32};
    Symbols *symbols = host->symbols;
    symbols_untry(symbols);
    g_autoptr(GArray) lengths = lengths_of(host, launch);
    g_autoptr(GPtrArray) sizes = launch_sizes(host, launch);
    g_autoptr(GPtrArray) shaping = g_ptr_array_new();
    symbols_in_shape(symbols, launch->block, shaping);
    set_minor_sizes(symbols, lengths, shaping, sizes);
    bool fits = false;
    for (size_t i = 0; !fits && i < G_N_ELEMENTS(USUAL); i++) {
        vary(symbols, sizes, USUAL[i]);
        fits = !has_vast_buffer(host, launch);
        for (guint j = 0; j < lengths->len; j++)
            fits &= !overflows(symbols, g_array_index(lengths, Scalar, j));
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

// Multiples of 8 come first, since a kernel may load several elements at once.
static const int64_t EXCESSES[] = {40, 4, 1};

// A grid that is rounded up says that the size need not be a multiple of the block. One that isn't says
// nothing.
bool make_ragged(Symbols *symbols, Scalar extent, Symbol *symbol, bool strides) {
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

bool make_product_ragged(Symbols *symbols, Scalar extent, Symbol *const *factors, guint count) {
    const Scalar before = symbols_value(symbols, extent);
    for (size_t i = 0; i < G_N_ELEMENTS(EXCESSES) && before.certainty == TRIED; i++) {
        const guint mark = symbols_mark(symbols);
        double in_proportion = (double)before.number;
        for (guint j = 0; j < count; j++) {
            const int64_t old = factors[j]->value;
            if (factors[j]->is_size && old > 0 && symbols_try(symbols, factors[j], old + EXCESSES[i]))
                in_proportion *= (double)factors[j]->value / (double)old;
        }
        const Scalar after = symbols_value(symbols, extent);
        const double surplus = (double)after.number - in_proportion;
        if (after.certainty == TRIED && surplus > 1e-4 && surplus < 1) return true;
        symbols_untry_since(symbols, mark);
    }
    return false;
}
