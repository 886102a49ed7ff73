// Looks for shapes that a function's checks let through, and for which no GPU would start its launch.
#include "analyzer/host/tensors.h"

#include "analyzer/device/trials/sizes.h"
#include "analyzer/eval/growth.h"

typedef struct {
    Path *path;
    const Launch *launch;
    int axis;            // Of the grid; or -1 for the block's threads.
    int64_t shared_room; // For dynamic shared memory, with no opt-in.
} Limit;

static int64_t number_of(const Limit *limit, Scalar extent) {
    const Scalar value = symbols_value(limit->path->symbols, extent);
    return value.certainty == UNKNOWN ? 0 : value.number;
}

static bool is_exceeded(void *context) {
    const Limit *limit = context;
    if (limit->axis >= 0) return number_of(limit, limit->launch->grid[limit->axis]) > MAX_GRID_YZ;
    int64_t threads = 1;
    for (int axis = 0; axis < 3; axis++)
        threads = saturating_product(threads, number_of(limit, limit->launch->block[axis]));
    return threads > MAX_BLOCK_THREADS;
}

static bool has_blocks(void *context) {
    const Limit *limit = context;
    for (int axis = 0; axis < 3; axis++) {
        const Scalar extents[] = {limit->launch->grid[axis], limit->launch->block[axis]};
        for (size_t i = 0; i < G_N_ELEMENTS(extents); i++) {
            const Scalar value = symbols_value(limit->path->symbols, extents[i]);
            if (value.certainty != UNKNOWN && value.number < 1) return false;
        }
    }
    return true;
}

static bool tensors_fit(void *context) {
    const Limit *limit = context;
    const GPtrArray *tensors = limit->path->torch->tensors;
    for (guint i = 0; i < tensors->len; i++)
        if (number_of(limit, ((const Tensor *)tensors->pdata[i])->elements->size) > LARGEST_BUFFER)
            return false;
    return true;
}

static const LaunchFact *describe(const Limit *limit, const GPtrArray *sizes) {
    Path *path = limit->path;
    const HostView view = path_view(path);
    const Probe probe = device_probe(path->analysis->device, &view, limit->launch);
    LaunchFact *launch = launch_describe(probe.facts->arena, &view, limit->launch, probe.profile);
    const Inputs inputs = inputs_of(sizes);
    inputs_fix(path->symbols, &inputs);
    launch->assumptions = conditions_among(probe.facts->arena, sizes);
    return launch;
}

static void record(const Limit *limit, const GPtrArray *sizes, TensorFact fact) {
    fact.launch = describe(limit, sizes);
    fact.axis = limit->axis;
    tensor_record(limit->path, &fact);
}

static bool are_extents(const GPtrArray *sizes) {
    for (guint i = 0; i < sizes->len; i++) {
        const Symbol *size = sizes->pdata[i];
        if (!size->is_fixed && !size->dimensions) return false;
    }
    return true;
}

// An extent that may be bounded out of sight can't be made large, but may stay small beside those that can.
static void spare_lost_extents(GPtrArray *growing, GPtrArray *minor) {
    for (guint i = growing->len; i-- > 0;) {
        const Symbol *size = growing->pdata[i];
        if (size->is_lost && size->dimensions && !g_ptr_array_find(minor, size, NULL))
            g_ptr_array_remove_index(growing, i);
    }
}

static void check_growth(Limit *limit, TensorFact fact) {
    Symbols *symbols = limit->path->symbols;
    const Launch *launch = limit->launch;
    g_autoptr(GPtrArray) growing = g_ptr_array_new();
    g_autoptr(GPtrArray) minor = g_ptr_array_new();
    for (int axis = 0; axis < 3; axis++) {
        if (limit->axis >= 0 && axis != limit->axis) continue;
        const Scalar extent = limit->axis < 0 ? launch->block[axis] : launch->grid[axis];
        if (extent.marks & (MARK_GUESS | MARK_DATA | MARK_OPAQUE)) return;
        symbols_in(symbols, extent, growing);
        symbols_minor_in(symbols, extent, minor);
    }
    g_autoptr(GPtrArray) named = g_ptr_array_copy(growing, NULL, NULL);
    spare_lost_extents(growing, minor);
    if (!growing->len || named->len > MAX_INPUTS || !symbols_are_free(growing)) return;
    // A number that the caller gives beside the tensors may well be a setting, such as the block's size.
    if (limit->axis < 0 && !are_extents(growing)) return;
    fact.is_up_to_shapes = are_extents(growing);
    for (guint i = 0; i < minor->len; i++) g_ptr_array_remove(growing, minor->pdata[i]);
    const HostView view = path_view(limit->path);
    g_autoptr(GPtrArray) all = launch_sizes(&view, launch);
    if (grow_sizes(&(Growth){symbols, growing, all, has_blocks, is_exceeded, tensors_fit, limit})) {
        for (guint i = 0; i < growing->len; i++)
            symbol_lower(symbols, growing->pdata[i], 1, is_exceeded, limit);
        fact.problem = limit->axis < 0 ? TENSOR_BLOCK_GROWS : TENSOR_GRID_GROWS;
        record(limit, named, fact);
    }
    symbols_untry(symbols);
}

static void check_empty(Limit *limit, TensorFact fact) {
    Symbols *symbols = limit->path->symbols;
    const Scalar extent = limit->launch->grid[limit->axis];
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    symbols_in(symbols, extent, sizes);
    fact.problem = TENSOR_GRID_EMPTY;
    for (guint i = 0; symbols_are_free(sizes) && i < sizes->len; i++) {
        Symbol *size = sizes->pdata[i];
        if (!size->dimensions || size->is_stride || !symbols_try(symbols, size, 0)) continue;
        const Scalar blocks = symbols_value(symbols, extent);
        if (blocks.certainty != UNKNOWN && blocks.number == 0) record(limit, sizes, fact);
        symbols_untry(symbols);
    }
}

static bool has_valid_block(void *context) {
    return has_blocks(context) && !is_exceeded(context);
}

static bool lacks_shared_room(void *context) {
    const Limit *limit = context;
    return number_of(limit, limit->launch->shared_bytes) > limit->shared_room;
}

static void check_shared_growth(Path *path, const Launch *launch, const TensorFact *fact) {
    Symbols *symbols = path->symbols;
    g_autoptr(GPtrArray) growing = g_ptr_array_new();
    symbols_in(symbols, launch->shared_bytes, growing);
    if (!growing->len || !symbols_are_free(growing) || !are_extents(growing) || path->ran_unseen_code ||
        launch->shared_bytes.marks & (MARK_GUESS | MARK_DATA | MARK_OPAQUE) ||
        symbols_settle(symbols, launch->shared_bytes).certainty == EXACT ||
        g_hash_table_contains(path->opt_ins, launch->kernel) ||
        !path_is_news(path, hash_mix(DEFAULT_SHARED_BYTES, (uintptr_t)launch->kernel), launch->place))
        return;
    Limit limit = {path, launch, -1, DEFAULT_SHARED_BYTES - fact->launch->static_shared_bytes};
    const HostView view = path_view(path);
    g_autoptr(GPtrArray) all = launch_sizes(&view, launch);
    if (grow_sizes(
            &(Growth){symbols, growing, all, has_valid_block, lacks_shared_room, tensors_fit, &limit})) {
        for (guint i = 0; i < growing->len; i++)
            symbol_lower(symbols, growing->pdata[i], 1, lacks_shared_room, &limit);
        // Python calls an exported function with nothing in between that could opt in.
        const Allowance allowance = {.launch = describe(&limit, growing),
                                     .may_opt_in = !launch->kernel->is_internal && !fact->is_exported,
                                     .is_for_shape = true,
                                     .validates = fact->validates};
        g_array_append_val(path->analysis->facts->allowances, allowance);
    }
    symbols_untry(symbols);
}

void tensor_check_limits(Path *path, const Launch *launch, TensorFact fact) {
    check_shared_growth(path, launch, &fact);
    if (!path_is_news(path, hash_mix(TENSOR_GRID_GROWS, (uintptr_t)fact.entry), launch->place)) return;
    for (int axis = -1; axis < 3; axis++) {
        Limit limit = {.path = path, .launch = launch, .axis = axis};
        if (axis != 0) check_growth(&limit, fact);
        if (axis >= 0) check_empty(&limit, fact);
    }
}
