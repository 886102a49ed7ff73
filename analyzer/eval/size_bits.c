// Which symbols stand behind the bits of Scalar.sizes.
#include "analyzer/eval/terms.h"

const GPtrArray *symbols_reset_bits(Symbols *symbols) {
    for (guint i = 0; i < symbols->with_bits->len; i++) ((Symbol *)symbols->with_bits->pdata[i])->bit = 0;
    g_ptr_array_set_size(symbols->with_bits, 0);
    symbols->valuation++;
    return symbols->with_bits;
}

uint32_t symbols_lost_bits(const Symbols *symbols) {
    uint32_t bits = 0;
    for (guint i = 0; i < symbols->with_bits->len; i++) {
        const Symbol *symbol = symbols->with_bits->pdata[i];
        if (symbol->is_lost) bits |= symbol->bit;
    }
    return bits;
}

bool symbols_may_multiply_to(const Symbols *symbols, uint32_t parts, uint32_t whole) {
    bool has_count = false, has_extent = false;
    for (guint i = 0; i < symbols->with_bits->len; i++) {
        const Symbol *symbol = symbols->with_bits->pdata[i];
        has_count |= symbol->bit & whole && symbol->is_count;
        has_extent |= symbol->bit & parts && symbol->dimensions;
    }
    return has_count && has_extent;
}

uint32_t symbols_zero_bits(const Symbols *symbols) {
    uint32_t bits = 0;
    for (guint i = 0; i < symbols->with_bits->len; i++) {
        const Symbol *symbol = symbols->with_bits->pdata[i];
        if (symbol->is_size && !symbol->value) bits |= symbol->bit;
    }
    return bits;
}

// The last bit is shared by all the symbols that came too late for their own.
enum { OWN_BITS = 31 };

bool symbols_are_loose_extents(const Symbols *symbols, uint32_t further, uint32_t given) {
    const Dimensions *first = NULL;
    bool is_one_tensor = true, are_compared = true;
    if ((further | given) >> OWN_BITS) return false;
    for (guint i = 0; i < symbols->with_bits->len; i++) {
        const Symbol *symbol = symbols->with_bits->pdata[i];
        if (!(symbol->bit & (further | given))) continue;
        if (!symbol->dimensions || (symbol->bit & further && symbol->source != SOURCE_EXTENT)) return false;
        if (!first) first = symbol->dimensions;
        is_one_tensor &= symbol->dimensions == first;
        are_compared &= symbol->dimensions->is_compared;
    }
    return is_one_tensor || are_compared;
}

uint32_t symbols_gpu_bits(const Symbols *symbols) {
    uint32_t bits = 0;
    for (guint i = 0; i < MIN(symbols->with_bits->len, OWN_BITS); i++) {
        const Symbol *symbol = symbols->with_bits->pdata[i];
        if (symbol->source == SOURCE_GPU) bits |= symbol->bit;
    }
    return bits;
}

uint32_t symbols_typed_in_bits(const Symbols *symbols, uint32_t others) {
    uint32_t earliest_free_age = 0;
    // Whatever came from out of sight may follow from the GPU, however early it came.
    bool has_unknown_source = false;
    for (guint i = 0; i < symbols->with_bits->len; i++) {
        const Symbol *symbol = symbols->with_bits->pdata[i];
        if (!(symbol->bit & others) || symbol->source == SOURCE_TYPED_IN || symbol->source == SOURCE_GPU)
            continue;
        earliest_free_age = MAX(earliest_free_age, symbol->age);
        has_unknown_source = true;
    }
    uint32_t bits = has_unknown_source ? 0 : symbols_gpu_bits(symbols);
    for (guint i = 0; i < MIN(symbols->with_bits->len, OWN_BITS); i++) {
        const Symbol *symbol = symbols->with_bits->pdata[i];
        if (symbol->source == SOURCE_TYPED_IN && symbol->age >= earliest_free_age) bits |= symbol->bit;
    }
    return bits;
}
