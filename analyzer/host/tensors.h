// PyTorch's tensors on one path. A tensor's handle points to a region of its own, which leads to another for
// its elements. The sizes of one from out of sight become run-time sizes as the code asks for them.
#pragma once

#include "analyzer/host/path.h"

// Tensors of one shape share it.
typedef struct {
    Dimensions dimensions; // `rank` is 0, and `extents` are those asked for, until the shape is closed.
    bool is_closed;        // Its rank is known, and so is each extent.
    Scalar rank;
    Scalar from_end[MAX_RANK]; // Extents asked for by a negative axis.
    uint32_t asked, asked_from_end;
    Scalar count;
    Symbol *rest;  // The factor of `count` that no extent stands for; NULL if no count was asked for.
    bool is_given; // By the entry's caller, so that any extents are fair.
} TensorShape;

typedef enum { LAYOUT_UNASKED, LAYOUT_ASKED, LAYOUT_DENSE } TensorLayout;

struct Tensor {
    const char *name;
    Region *handle, *elements;
    TensorShape *shape;
    Scalar type, is_defined, is_contiguous;
    Scalar strides[MAX_RANK * 2]; // From the start, then from the end; those asked for have a term.
    TensorLayout layout;
    int64_t element_bytes;  // 0 while unknown.
    bool is_argument;       // The entry was given this very tensor.
    bool is_callers;        // Or one that it is derived from.
    const IrNode *taken_at; // Where its raw pointer was first taken.
};

struct Torch {
    Arena *arena;
    GPtrArray *tensors;
    Scalar stream;    // The current one.
    bool validates;   // The code asks where a tensor is, or for its rank, so its checks are in sight.
    bool sets_device; // By a guard or a call.
    bool has_waited;  // For the GPU, explicitly.
    GArray *unwaited; // Of TensorFact: work on the default stream that began after a wait, and needs another.
};

// tensor_shapes.c
Torch *path_torch(Path *path);
TensorShape *shape_new(Path *path, const char *name, bool is_given);
TensorShape *shape_of_extents(Path *path, const Scalar *extents, uint32_t rank);
bool shape_close(Path *path, TensorShape *shape); // Whether its rank is known.
// An axis below zero counts from the end. False if it is unknown.
bool shape_axis(Path *path, TensorShape *shape, Scalar index, int64_t *axis);
Scalar shape_extent(Path *path, TensorShape *shape, int64_t axis);
Scalar shape_count(Path *path, TensorShape *shape);
Scalar shape_new_size(Path *path, TensorShape *shape, const char *question);

// tensors.c
extern const IrType SCALAR_TYPE;
Tensor *tensor_new(Path *path, TensorShape *shape, Scalar type);
Tensor *tensor_at(Path *path, Scalar handle);
Tensor *tensor_behind(const Path *path, Scalar pointer);
Scalar tensor_unknown_type(Path *path);
bool tensor_is_dense(Path *path, const Tensor *tensor);
Scalar tensor_stride(Path *path, Tensor *tensor, int64_t axis);
int64_t tensor_element_bytes(Path *path, const Tensor *tensor); // 0 if unknown.
void tensor_record(Path *path, const TensorFact *fact);

// tensor_limits.c
void tensor_check_limits(Path *path, const Launch *launch, TensorFact fact);

// tensor_counts.c
void tensor_check_counts(Path *path, const Launch *launch);

// tensor_launches.c
