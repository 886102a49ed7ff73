// The extents of tensors. While the rank is unknown, the count of elements is the product of the extents that
// have been asked for, and of one more size that stands for the rest.
#include "analyzer/host/tensors.h"

#include <inttypes.h>

// Small enough that the product of five fits in an `int`.
enum { FIRST_EXTENT = 64, FIRST_RANK = 4 };

static const char *name_for(Path *path, const TensorShape *shape, const char *question) {
    g_autofree char *name =
        g_strconcat(shape->dimensions.name ? shape->dimensions.name : "a tensor", question, NULL);
    return arena_text(path->analysis->facts->kernels.arena, name);
}

Scalar shape_new_size(Path *path, TensorShape *shape, const char *question) {
    return symbols_add(path->symbols,
                       (Symbol){.name = name_for(path, shape, question),
                                .type = &IR_LONG,
                                .value = FIRST_EXTENT,
                                .is_size = true,
                                .is_lost = !shape->is_given,
                                .dimensions = &shape->dimensions},
                       0);
}

TensorShape *shape_new(Path *path, const char *name, bool is_given) {
    TensorShape *shape = ARENA_NEW(path_torch(path)->arena, TensorShape);
    *shape = (TensorShape){.dimensions = {.name = name, .symbols = path->symbols}, .is_given = is_given};
    shape->rank = symbols_add(
        path->symbols,
        (Symbol){.name = name_for(path, shape, ".dim()"), .type = &IR_LONG, .value = FIRST_RANK}, 0);
    return shape;
}

static Scalar product_of_extents(Path *path, const TensorShape *shape) {
    Scalar product = scalar_exact(1);
    for (uint32_t axis = 0; axis < MAX_RANK; axis++) {
        if (shape->asked >> axis & 1)
            product = path_binary(path, OP_MULTIPLY, product, shape->dimensions.extents[axis]);
        if (shape->asked_from_end >> axis & 1)
            product = path_binary(path, OP_MULTIPLY, product, shape->from_end[axis]);
    }
    return product;
}

TensorShape *shape_of_extents(Path *path, const Scalar *extents, uint32_t rank) {
    TensorShape *shape = ARENA_NEW(path_torch(path)->arena, TensorShape);
    *shape = (TensorShape){
        .dimensions.rank = rank, .is_closed = true, .rank = scalar_exact(rank), .asked = (1U << rank) - 1};
    for (uint32_t axis = 0; axis < rank; axis++) shape->dimensions.extents[axis] = extents[axis];
    shape->count = product_of_extents(path, shape);
    return shape;
}

static Scalar new_extent(Path *path, TensorShape *shape, int64_t axis) {
    g_autofree char *question = g_strdup_printf(".size(%" PRId64 ")", axis);
    const Scalar extent = shape_new_size(path, shape, question);
    if (shape->is_given && path->is_exported) symbols_leaf(path->symbols, extent)->source = SOURCE_EXTENT;
    if (shape->rest && !shape->rest->is_fixed) {
        const Scalar rest = shape_new_size(path, shape, "'s other extents");
        symbols_leaf(path->symbols, rest)->value = 1;
        symbols_define(path->symbols, shape->rest, path_binary(path, OP_MULTIPLY, extent, rest));
        shape->rest = symbols_leaf(path->symbols, rest);
    }
    return extent;
}

bool shape_close(Path *path, TensorShape *shape) {
    const Scalar rank = symbols_settle(path->symbols, shape->rank);
    if (shape->is_closed || rank.certainty != EXACT || rank.number < 1 || rank.number > MAX_RANK)
        return shape->is_closed;
    for (int64_t axis = 0; axis < rank.number; axis++) {
        const int64_t back = rank.number - 1 - axis;
        const bool is_asked_from_end = shape->asked_from_end >> back & 1;
        Scalar *extent = &shape->dimensions.extents[axis];
        if (!(shape->asked >> axis & 1))
            *extent = is_asked_from_end ? shape->from_end[back] : new_extent(path, shape, axis);
        else if (is_asked_from_end)
            symbols_require(path->symbols, path_binary(path, OP_EQUAL, *extent, shape->from_end[back]), true);
    }
    if (shape->rest && !shape->rest->is_fixed) symbols_define(path->symbols, shape->rest, scalar_exact(1));
    shape->rest = NULL;
    shape->asked = (1U << rank.number) - 1;
    shape->asked_from_end = 0;
    shape->dimensions.rank = (uint32_t)rank.number;
    shape->count = product_of_extents(path, shape);
    shape->is_closed = true;
    return true;
}

bool shape_axis(Path *path, TensorShape *shape, Scalar index, int64_t *axis) {
    const bool is_closed = shape_close(path, shape);
    const int64_t rank = is_closed ? shape->dimensions.rank : MAX_RANK;
    Scalar known = symbols_settle(path->symbols, index);
    // As in `x.size(x.dim() - 1)`.
    if (known.certainty != EXACT) {
        const uint64_t from_end = index.fingerprint - shape->rank.fingerprint;
        if (!fingerprint_is_constant(from_end) || (int64_t)from_end >= 0) return false;
        known = scalar_exact((int64_t)from_end);
    }
    if (known.number < -rank || known.number >= rank) return false;
    *axis = is_closed && known.number < 0 ? known.number + rank : known.number;
    return true;
}

Scalar shape_extent(Path *path, TensorShape *shape, int64_t axis) {
    const int64_t slot = axis < 0 ? -1 - axis : axis;
    uint32_t *asked = axis < 0 ? &shape->asked_from_end : &shape->asked;
    Scalar *extent = axis < 0 ? &shape->from_end[slot] : &shape->dimensions.extents[slot];
    if (!(*asked >> slot & 1)) *extent = new_extent(path, shape, axis);
    *asked |= 1U << slot;
    return *extent;
}

Scalar shape_count(Path *path, TensorShape *shape) {
    if (shape_close(path, shape) || shape->rest) return shape->count;
    const bool has_extents = shape->asked || shape->asked_from_end;
    const Scalar rest = shape_new_size(path, shape, has_extents ? "'s other extents" : ".numel()");
    shape->rest = symbols_leaf(path->symbols, rest);
    shape->rest->is_count = !has_extents;
    shape->count = has_extents ? path_binary(path, OP_MULTIPLY, product_of_extents(path, shape), rest) : rest;
    return shape->count;
}

Torch *path_torch(Path *path) {
    if (!path->torch) {
        path->torch = g_new(Torch, 1);
        *path->torch = (Torch){.arena = arena_new(),
                               .tensors = g_ptr_array_new(),
                               .unwaited = g_array_new(false, false, sizeof(TensorFact))};
    }
    return path->torch;
}
