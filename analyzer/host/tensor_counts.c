// A count of a tensor's elements that the host keeps in 32 bits, and gives to a kernel.
#include "analyzer/host/tensors.h"

#include "analyzer/device/trials/wraps.h"
#include "analyzer/eval/growth.h"
#include "analyzer/ir/query.h"

static const int64_t SMALLEST_ELEMENT = 2;

typedef struct {
    Path *path;
    const Launch *launch;
    const Product *product;
    GPtrArray *sizes; // Of the product.
    Tensor *tensor;   // That they are the extents of.
} Count;

static Tensor *tensor_measured(const Path *path, const GPtrArray *sizes) {
    for (guint i = 0; sizes->len && i < path->torch->tensors->len; i++) {
        Tensor *tensor = path->torch->tensors->pdata[i];
        bool has_all = tensor->is_argument && tensor_may_be_large(path, tensor->elements);
        for (guint j = 0; j < sizes->len; j++) {
            const Symbol *size = sizes->pdata[j];
            has_all &= size->dimensions == &tensor->shape->dimensions && !size->is_stride;
        }
        if (has_all) return tensor;
    }
    return NULL;
}

// The length of the whole, or of one item of a batch. A product of the first few extents only counts rows.
static bool spans_inner_extents(const Count *count) {
    const TensorShape *shape = count->tensor->shape;
    g_autoptr(GPtrArray) all = g_ptr_array_copy(count->sizes, NULL, NULL);
    for (uint32_t axis = 0; axis < MAX_RANK; axis++) {
        if (axis && shape->asked >> axis & 1)
            symbols_in(count->path->symbols, shape->dimensions.extents[axis], all);
        if (shape->asked_from_end >> axis & 1) symbols_in(count->path->symbols, shape->from_end[axis], all);
    }
    return count->sizes->len > 1 && all->len == count->sizes->len;
}

static Hazard *overflow_of_product(const Count *count) {
    Path *path = count->path;
    if (!spans_inner_extents(count)) return NULL;
    const int64_t element_bytes = MAX(tensor_element_bytes(path, count->tensor), SMALLEST_ELEMENT);
    const TensorShape *shape = count->tensor->shape;
    Scalar bytes = scalar_exact(element_bytes);
    for (uint32_t axis = 0; axis < MAX_RANK; axis++) {
        if (shape->asked >> axis & 1)
            bytes = path_binary(path, OP_MULTIPLY, bytes, shape->dimensions.extents[axis]);
        if (shape->asked_from_end >> axis & 1)
            bytes = path_binary(path, OP_MULTIPLY, bytes, shape->from_end[axis]);
    }
    Region buffer = *count->tensor->elements;
    buffer.size = bytes;
    return overflow_in_buffer(path, count->product, &buffer, element_bytes);
}

// Whether the scalar cuts the count into blocks or chunks while that still has its 64 bits.
static bool divides_whole(const Count *count, Scalar scalar) {
    Symbols *symbols = count->path->symbols;
    g_autoptr(GArray) terms = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    symbols_terms_in(symbols, scalar, terms);
    for (guint i = 0; i < terms->len; i++) {
        Derivation from;
        if (!symbols_derivation(symbols, (Scalar){.term = g_array_index(terms, uint32_t, i)}, &from))
            continue;
        symbols_in(symbols, from.left, sizes);
        const bool is_of_count = g_ptr_array_find(sizes, count->sizes->pdata[0], NULL);
        if (is_of_count && (from.to->size < IR_LONG.size || from.op == OP_DIVIDE))
            return from.to->size == IR_LONG.size;
        g_ptr_array_set_size(sizes, 0);
    }
    return false;
}

// `int n = x.numel()` may count on small tensors throughout. But a host that shares out the work by the whole
// count expects large ones. A loop over the chunks ends for any count, so its conditions bound none.
static Hazard *overflow_of_whole(const Count *count) {
    Path *path = count->path;
    Symbol *size = count->sizes->pdata[0];
    const int64_t too_many =
        (int64_t)(count->product->place.node->type->is_signed ? INT32_MAX : UINT32_MAX) + 1;
    if (count->sizes->len > 1 || size->is_fixed || !symbol_is_free(size) ||
        symbols_leaf(path->symbols, count->product->left) != size ||
        symbols_leaf(path->symbols, count->tensor->shape->count) != size)
        return NULL;
    bool is_shared_out = divides_whole(count, count->launch->grid[0]);
    for (guint i = 0; size->conditions && i < size->conditions->len; i++) {
        bool truth = false;
        const Scalar condition =
            symbols_condition(path->symbols, g_array_index(size->conditions, guint, i), &truth);
        g_autoptr(GPtrArray) sizes = g_ptr_array_new();
        symbols_in(path->symbols, condition, sizes);
        const bool is_of_chunks = sizes->len > 1 && divides_whole(count, condition);
        const Scalar value = symbols_value_at(path->symbols, condition, size, too_many);
        if (!is_of_chunks && (value.certainty == UNKNOWN || (value.number != 0) != truth)) return NULL;
        is_shared_out |= is_of_chunks;
    }
    if (!is_shared_out) return NULL;
    Arena *arena = path->analysis->facts->kernels.arena;
    const Assumption input = {.name = size->name, .value = too_many, .bit = UINT32_MAX};
    const Hazard hazard = {.kind = HAZARD_OVERFLOW,
                           .place = count->product->place,
                           .inputs = {arena_copy(arena, &input, sizeof input), 1},
                           .overflow = {.kind = SUSPECT_OVERFLOW,
                                        .place = count->product->place,
                                        .op = OP_CONVERT,
                                        .type = count->product->place.node->type,
                                        .left = too_many,
                                        .function = count->product->function}};
    return arena_copy(arena, &hazard, sizeof hazard);
}

static const IrVariable *variable_behind(const IrNode *address) {
    while (address->kind == IR_FIELD || address->kind == IR_INDEX || address->kind == IR_UNARY)
        address = address->children[0];
    return address->kind == IR_VARIABLE ? address->variable : NULL;
}

typedef struct {
    const IrNode *value;
    const IrVariable *variable; // That it is stored in.
    bool is_mentioned;
} Destination;

static void find_store(const IrNode *node, void *context) {
    Destination *destination = context;
    if (node->kind == IR_STORE && node->children[1] == destination->value &&
        node->children[0]->kind == IR_INDEX)
        destination->variable = variable_behind(node->children[0]);
}

static void find_mention(const IrNode *node, void *context) {
    Destination *destination = context;
    destination->is_mentioned |= node->kind == IR_VARIABLE && node->variable == destination->variable;
}

// A loop that fills a table leaves its entries unknown, so the source tells whether the launch gets them.
static bool fills_table_of(const Product *product, const Launch *launch) {
    Destination destination = {.value = product->place.node};
    ir_walk(product->function->body, find_store, &destination);
    if (destination.variable) ir_walk(launch->place.node, find_mention, &destination);
    return destination.is_mentioned;
}

// What has since been divided, or taken from, is no longer the count.
static bool is_among(const Product *product, const GArray *numbers) {
    for (guint i = SHAPE_NUMBERS; i < numbers->len; i++)
        if (g_array_index(numbers, Scalar, i).term == product->term) return true;
    return false;
}

static Hazard *overflow_of(Path *path, const Launch *launch, const GArray *numbers, const Product *product) {
    if (product->place.node->type->size != IR_INT.size) return NULL;
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    symbols_in(path->symbols, (Scalar){.term = product->term}, sizes);
    const Count count = {path, launch, product, sizes, tensor_measured(path, sizes)};
    if (!count.tensor || !(is_among(product, numbers) || fills_table_of(product, launch))) return NULL;
    return product->place.node->op == OP_CONVERT ? overflow_of_whole(&count) : overflow_of_product(&count);
}

void tensor_check_counts(Path *path, const Launch *launch) {
    GHashTable *overflowing = path->analysis->overflowing;
    if (g_hash_table_contains(overflowing, launch->kernel->pattern)) return;
    const HostView view = path_view(path);
    g_autoptr(GArray) numbers = launch_numbers(&view, launch);
    const GArray *products = path->machine->products;
    for (guint i = 0; i < products->len; i++) {
        Hazard *hazard = overflow_of(path, launch, numbers, &g_array_index(products, Product, i));
        if (!hazard) continue;
        overflow_record(path, hazard, launch->place.node);
        g_hash_table_add(overflowing, launch->kernel->pattern);
        return;
    }
}
