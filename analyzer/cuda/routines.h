// How the libraries' tables describe a routine: by the names of its parameters, and the buffers among them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    // On the stream of the `handle`, `generator` or `plan` that comes first.
    ROUTINE_COMPUTE,
    ROUTINE_SET_STREAM,
    ROUTINE_SET_POINTER_MODE,
    // cuBLAS's copies of a vector or a matrix.
    ROUTINE_UPLOAD,
    ROUTINE_DOWNLOAD,
    ROUTINE_PLAN_TRANSFORM,
    ROUTINE_TRANSFORM,
    // CUB's: says how much temporary storage it needs if it is given none, and otherwise runs.
    ROUTINE_TWO_CALLS,
    ROUTINE_THRUST_ALGORITHM,
    ROUTINE_THRUST_POLICY,
    ROUTINE_THRUST_REFERENCE,
    // Memory that is described by a struct.
    ROUTINE_ALLOCATE_3D,
    ROUTINE_COPY_3D,
    ROUTINE_FILL_3D,
    ROUTINE_DRIVER_COPY_2D,
    ROUTINE_FIND_KERNEL,
} RoutineKind;

typedef enum {
    SHAPE_SCALAR,  // In host or device memory, as the handle's pointer mode says.
    SHAPE_VECTOR,  // `length` elements, `step` apart.
    SHAPE_MATRIX,  // `length` rows and `other_length` columns, which are `step` apart.
    SHAPE_SQUARE,  // The same with `length` of each.
    SHAPE_UNKNOWN, // How many elements is up to the data.
} OperandShape;

typedef enum { OPERAND_UNUSED, OPERAND_READ, OPERAND_WRITTEN, OPERAND_UPDATED } OperandUse;

// Each text is a parameter's name. A routine that has no such parameter does without: a length is then 1. A
// batched routine has `batchCount` or `batchSize` of each operand that has a `stride` or is a table of
// pointers.
typedef struct {
    const char *name;
    OperandUse use;
    OperandShape shape;
    const char *length, *other_length, *step;
    const char *choice; // Unless it is 0, the two lengths change places.
    const char *stride;
    const char *type;   // A cudaDataType, for a pointer to void.
    const char *factor; // A scalar; where it is 0, the operand is not read.
} Operand;

// How CUB's temporary storage grows with the items, from least to most.
typedef enum { SCRATCH_UNKNOWN, SCRATCH_BOUNDED, SCRATCH_PER_TILE, SCRATCH_PER_ITEM } ScratchGrowth;

typedef struct Routine {
    RoutineKind kind;
    // With a space between each two, as in the library's header. For Thrust see thrust_calls.def.
    const char *parameters;
    const Operand *operands; // Ends with one that has no name.
    const struct Routine *overload;
    ScratchGrowth scratch;
    int transform_type; // A cufftType.
    bool may_allocate;  // And so wait for the whole device.
} Routine;

// Counts from 1. 0 if the routine has no such parameter, or `name` is NULL.
uint32_t routine_position(const Routine *routine, const char *name);
uint32_t routine_parameter_count(const Routine *routine);

// Of one element of a cudaDataType; 0 if that is unknown, or less than a byte.
int64_t data_type_bytes(int64_t type);
