// The host's own overflows that need large run-time sizes. Such sizes are fair only where the code shows that
// it expects them: it sizes the same buffer in 64 bits, and then finds its way in it with 32.
#include "analyzer/host/path.h"

#include "analyzer/eval/growth.h"

#include <math.h>

// Operands first.
static GPtrArray *products_in(const Path *path, Scalar scalar) {
    g_autoptr(GArray) terms = g_array_new(false, false, sizeof(uint32_t));
    GPtrArray *products = g_ptr_array_new();
    symbols_terms_in(path->symbols, scalar, terms);
    for (guint i = 0; i < terms->len; i++) {
        Product *product = machine_product_of(path->machine, g_array_index(terms, uint32_t, i));
        if (product) g_ptr_array_add(products, product);
    }
    return products;
}

static bool is_wide(const Product *product) {
    return product->place.node->type->size == IR_LONG.size;
}

bool is_sized_at_run_time(const Region *region) {
    return region && region->size.term && region->provenance.family >= FAMILY_DEVICE;
}

bool is_sized_in_64_bits(const Path *path, const Region *buffer) {
    g_autoptr(GPtrArray) products = products_in(path, buffer->size);
    for (guint i = 0; i < products->len; i++)
        if (is_wide(products->pdata[i])) return true;
    return false;
}

typedef struct {
    Symbols *symbols;
    const Product *product;
    const GPtrArray *sizes;
    Scalar buffer_bytes;
    int64_t element_bytes; // 0 if the product is part of the buffer's own size.
    int64_t left, right;
    double exact;
} Search;

static bool has_operands(void *context) {
    Search *search = context;
    const Scalar left = symbols_value(search->symbols, search->product->left);
    const Scalar right = symbols_value(search->symbols, search->product->right);
    search->left = left.number;
    search->right = right.number;
    return left.certainty != UNKNOWN && right.certainty != UNKNOWN;
}

static bool overflows(void *context) {
    Search *search = context;
    const IrNode *node = search->product->place.node;
    if (!has_operands(search)) return false;
    search->exact = (double)search->left;
    if (node->op == OP_MULTIPLY) search->exact *= (double)search->right;
    if (node->op == OP_SHIFT_LEFT) search->exact = ldexp(search->exact, (int)CLAMP(search->right, 0, 64));
    return search->exact > (node->type->is_signed ? INT32_MAX : UINT32_MAX);
}

static bool buffer_fits(void *context) {
    Search *search = context;
    Symbols *symbols = search->symbols;
    Symbol *last = search->sizes->pdata[search->sizes->len - 1];
    symbol_lower(symbols, last, LEAST_SIZE, overflows, search);
    const guint mark = symbols_mark(symbols);
    // A size that overflows is judged by the last that doesn't, and a shift then doubles it.
    const bool is_own = !search->element_bytes;
    for (int64_t step = 1; is_own && step < last->value && overflows(search); step *= 2)
        symbols_try(symbols, last, last->value - step);
    const Scalar bytes = symbols_value(symbols, search->buffer_bytes);
    symbols_untry_since(symbols, mark);
    const int64_t largest = LARGEST_BUFFER >> (is_own && search->product->place.node->op == OP_SHIFT_LEFT);
    return overflows(search) && bytes.certainty != UNKNOWN && bytes.number <= largest &&
           search->exact * (double)search->element_bytes <= (double)bytes.number;
}

static Hazard *describe(Path *path, const Search *search, const Region *buffer) {
    KernelFacts *facts = &path->analysis->facts->kernels;
    const Product *product = search->product;
    const IrNode *node = product->place.node;
    Hazard *hazard = ARENA_NEW(facts->arena, Hazard);
    *hazard = (Hazard){.kind = HAZARD_OVERFLOW,
                       .place = product->place,
                       .buffer = buffer_of(path->symbols, buffer),
                       .overflow = {.kind = SUSPECT_OVERFLOW,
                                    .place = product->place,
                                    .op = node->op,
                                    .type = node->type,
                                    .left = search->left,
                                    .right = search->right,
                                    .function = product->function}};
    const Inputs inputs = inputs_of(search->sizes);
    inputs_fix(path->symbols, &inputs);
    hazard->inputs = conditions_among(facts->arena, search->sizes);
    return hazard;
}

// NULL if no sizes are found, or the product has been tried before. `buffer` is NULL if it is yet to be
// allocated.
static Hazard *try_product(Path *path, const Product *product, const Region *buffer, Search search) {
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    symbols_in(path->symbols, product->left, sizes);
    symbols_in(path->symbols, product->right, sizes);
    g_autoptr(GPtrArray) all = g_ptr_array_copy(sizes, NULL, NULL);
    symbols_in(path->symbols, search.buffer_bytes, all);
    const bool is_one_dimension = product->place.node->op == OP_CONVERT && sizes->len < 2;
    if (is_one_dimension || !symbols_are_free(all) || path->machine->doubt.guessed ||
        (product->left.marks | product->right.marks) & MARK_DATA ||
        !path_is_news(path, hash_mix(hash_mix(HAZARD_OVERFLOW, sizes->len), buffer != NULL),
                      (Place){.node = product->place.node}))
        return NULL;
    // A small divisor would make the buffer large.
    g_autoptr(GPtrArray) minor = g_ptr_array_new();
    symbols_minor_in(path->symbols, search.buffer_bytes, minor);
    for (guint i = 0; i < minor->len; i++)
        if (!g_ptr_array_find(sizes, minor->pdata[i], NULL)) g_ptr_array_remove(all, minor->pdata[i]);
    search.symbols = path->symbols;
    search.product = product;
    search.sizes = sizes;
    const guint mark = symbols_mark(path->symbols);
    for (guint i = 0; i < all->len; i++) symbols_try(path->symbols, all->pdata[i], LEAST_SIZE);
    Hazard *hazard =
        grow_sizes(&(Growth){path->symbols, sizes, all, has_operands, overflows, buffer_fits, &search})
            ? describe(path, &search, buffer)
            : NULL;
    symbols_untry_since(path->symbols, mark);
    return hazard;
}

Hazard *overflow_in_buffer(Path *path, const Product *product, const Region *buffer, int64_t element_bytes) {
    return try_product(path, product, buffer,
                       (Search){.buffer_bytes = buffer->size, .element_bytes = MAX(element_bytes, 1)});
}

void overflow_record(const Path *path, Hazard *hazard, const IrNode *use) {
    if (!hazard) return;
    hazard->use = use;
    g_ptr_array_add(path->analysis->facts->kernels.hazards, hazard);
}

void overflow_check_offset(Path *path, const IrNode *use, Scalar base, Scalar count, int64_t element_bytes) {
    const Region *buffer = path_region(path, base);
    if (!count.term || !is_sized_at_run_time(buffer) ||
        !path_is_news(path, hash_mix(HAZARD_OVERFLOW, count.fingerprint), (Place){.node = use}))
        return;
    g_autoptr(GPtrArray) products = products_in(path, count);
    for (guint i = 0; i < products->len; i++) {
        const Product *product = products->pdata[i];
        if (!is_wide(product) && (product->place.node->op == OP_CONVERT || is_sized_in_64_bits(path, buffer)))
            overflow_record(path, overflow_in_buffer(path, product, buffer, element_bytes), use);
    }
}

void overflow_check_allocation(Path *path, const IrNode *use, Scalar bytes) {
    if (!bytes.term || !path->is_main) return;
    g_autoptr(GPtrArray) products = products_in(path, bytes);
    for (guint i = 0; i < products->len; i++)
        if (((const Product *)products->pdata[i])->is_widened)
            overflow_record(
                path, try_product(path, products->pdata[i], NULL, (Search){.buffer_bytes = bytes}), use);
}
