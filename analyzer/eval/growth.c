#include "analyzer/eval/growth.h"

// No one dimension is made larger, since the code may well count on each to fit in 32 bits.
enum { LARGEST_DIMENSION = 1 << 26, MAX_GROWN_ALONE = 4 };

static bool try_value(const Growth *growth, Symbol *size, int64_t value) {
    const guint mark = symbols_mark(growth->symbols);
    if (symbols_try(growth->symbols, size, value) && growth->is_allowed(growth->context)) return true;
    symbols_untry_since(growth->symbols, mark);
    return false;
}

static void make_small(const Growth *growth, Symbol *size) {
    for (int64_t value = LEAST_SIZE; !size->is_fixed && value < size->value; value *= 2)
        if (try_value(growth, size, value)) return;
}

static bool grow(const Growth *growth, Symbol *const *sizes, guint count) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (guint i = 0; i < count; i++) {
            if (growth->overflows(growth->context)) return true;
            const int64_t value = sizes[i]->value;
            has_grown |= value > 0 && value < LARGEST_DIMENSION && try_value(growth, sizes[i], 2 * value);
        }
    }
    return false;
}

bool grow_sizes(const Growth *growth) {
    for (guint i = 0; i < growth->all->len; i++) make_small(growth, growth->all->pdata[i]);
    const guint mark = symbols_mark(growth->symbols);
    Symbol *const *sizes = (Symbol *const *)growth->growing->pdata;
    const guint count = growth->growing->len;
    if (!grow(growth, sizes, count)) return false;
    if (growth->is_witness(growth->context)) return true;
    // The buffer may grow much faster with some of them than the offset does.
    for (guint i = 0; count > 1 && i < MIN(count, MAX_GROWN_ALONE); i++) {
        symbols_untry_since(growth->symbols, mark);
        if (grow(growth, sizes + i, 1) && growth->is_witness(growth->context)) return true;
    }
    return false;
}
