// Decides which of a kernel's 32-bit offsets are tried with large sizes: those into a buffer that the code
// itself sizes, or strides through, in 64 bits.
#include "analyzer/host/tensors.h"

#include "analyzer/device/trials/wraps.h"

// A stride of 64 bits, with a buffer from out of sight. If one launch gives it whole and another cuts it down
// to 32, the first shows that the buffer may be too large for the second.
typedef struct {
    bool is_given_whole;
    Launch *narrowing; // That waits for it to be; or NULL.
    WrapQuestion question;
} Stride;

static void stride_free(void *stride) {
    g_free(((Stride *)stride)->narrowing);
    g_free(stride);
}

GHashTable *strides_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, stride_free);
}

// The one size of 64 bits that an argument follows from, if its parameter has `bytes`; or NULL.
static const Symbol *wide_size_in(const Path *path, const Launch *launch, uint32_t position, int64_t bytes) {
    const IrType *type = launch->kernel->parameters[position]->type;
    if (type->kind != TYPE_INTEGER || type->size != bytes || !launch->arguments[position].term) return NULL;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(path->symbols, launch->arguments[position], found);
    const Symbol *size = found->len == 1 ? found->pdata[0] : NULL;
    return size && size->type->size == IR_LONG.size ? size : NULL;
}

static bool is_narrowed(const Path *path, const Launch *launch, const Symbol *size) {
    for (uint32_t i = 0; i < launch->argument_count; i++)
        if (wide_size_in(path, launch, i, IR_INT.size) == size) return true;
    return false;
}

static Stride *stride_of(const Path *path, uint32_t buffer, const Symbol *size) {
    void *key = hash_key(hash_mix(size->fingerprint, buffer));
    Stride *stride = g_hash_table_lookup(path->strides, key);
    if (!stride) g_hash_table_insert(path->strides, key, stride = g_new0(Stride, 1));
    return stride;
}

static void ask(Path *path, const Launch *launch, const WrapQuestion *question) {
    Analysis *analysis = path->analysis;
    if (g_hash_table_contains(analysis->overflowing, launch->kernel->pattern)) return;
    const HostView view = path_view(path);
    const Probe probe = device_probe(analysis->device, &view, launch);
    Hazard *hazard = find_wrap(&probe, question);
    symbols_untry(path->symbols);
    if (!hazard) return;
    g_ptr_array_add(probe.facts->hazards, hazard);
    g_hash_table_add(analysis->overflowing, launch->kernel->pattern);
}

// A struct that is passed by value is gone after the launch.
static bool can_wait(const Launch *launch) {
    for (uint32_t i = 0; i < launch->argument_count; i++)
        if (launch->kernel->parameters[i]->object) return false;
    return true;
}

static bool has_extent(const Factor *factor) {
    for (uint32_t i = 0; i < factor->sizes.count; i++)
        if (factor->sizes.symbols[i]->dimensions) return true;
    return false;
}

// Only a slice of something else has a large stride, if its checks leave a tensor one long axis at most.
static bool strides_through_narrow_tensor(Path *path, const WrapQuestion *question) {
    static const int64_t LONG_EXTENT = 1 << 16;
    const Inputs *sizes = &question->of_size.sizes;
    const Tensor *tensor = question->buffer->usage->tensor;
    bool has_stride = false;
    for (uint32_t i = 0; i < sizes->count; i++) has_stride |= sizes->symbols[i]->is_stride;
    int long_axes = 0, short_axes = 0;
    for (uint32_t i = 0; has_stride && i < 2 * MAX_RANK; i++) {
        const TensorShape *shape = tensor->shape;
        const Scalar extent = i < MAX_RANK ? shape->dimensions.extents[i] : shape->from_end[i - MAX_RANK];
        Symbol *size = extent.term ? symbols_leaf(path->symbols, extent) : NULL;
        if (size) *(symbols_try(path->symbols, size, LONG_EXTENT) ? &long_axes : &short_axes) += 1;
        symbols_untry(path->symbols);
    }
    return short_axes && long_axes < 2;
}

static void weigh(Path *path, const Launch *launch, const WrapQuestion *question, bool is_widened) {
    const Region *buffer = question->buffer;
    if (has_extent(&question->of_size) && tensor_may_be_large(path, buffer)) {
        if (!strides_through_narrow_tensor(path, question)) ask(path, launch, question);
        return;
    }
    if (is_sized_at_run_time(buffer) && (is_widened || is_sized_in_64_bits(path, buffer)))
        ask(path, launch, question);
    const Inputs *sizes = &question->of_size.sizes;
    for (uint32_t i = 0; buffer->space == SPACE_UNKNOWN && i < sizes->count; i++) {
        if (!is_narrowed(path, launch, sizes->symbols[i])) continue;
        Stride *stride = stride_of(path, buffer->id, sizes->symbols[i]);
        if (is_widened || stride->is_given_whole) {
            ask(path, launch, question);
        } else if (!stride->narrowing && can_wait(launch)) {
            stride->narrowing = g_memdup2(launch, sizeof *launch);
            stride->question = *question;
        }
    }
}

static void note_whole_strides(Path *path, const Launch *launch) {
    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const Symbol *size = wide_size_in(path, launch, i, IR_LONG.size);
        for (uint32_t j = 0; size && j < launch->argument_count; j++) {
            const Region *buffer = path_region(path, launch->arguments[j]);
            if (!buffer || buffer->space != SPACE_UNKNOWN) continue;
            Stride *stride = stride_of(path, buffer->id, size);
            stride->is_given_whole = true;
            g_autofree Launch *narrowing = g_steal_pointer(&stride->narrowing);
            if (narrowing) ask(path, narrowing, &stride->question);
        }
    }
}

void strides_check_launch(Path *path, const Launch *launch, const Effects *effects) {
    const GArray *products = effects->products;
    if (products->len && path_is_news(path, (uintptr_t)effects, launch->place) &&
        !path->machine->doubt.guessed) {
        const HostView view = path_view(path);
        const Probe probe = device_probe(path->analysis->device, &view, launch);
        g_autofree WrapQuestion *questions = g_new(WrapQuestion, products->len);
        for (guint i = 0; i < products->len; i++)
            questions[i] = wrap_question(&probe, effects, &g_array_index(products, IndexProduct, i));
        for (guint i = 0; i < products->len; i++)
            weigh(path, launch, &questions[i], g_array_index(products, IndexProduct, i).product.is_widened);
    }
    note_whole_strides(path, launch);
}
