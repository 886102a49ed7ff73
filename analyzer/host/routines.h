// A call of a routine from the libraries' tables.
#pragma once

#include "analyzer/cuda/routines.h"
#include "analyzer/host/path.h"

typedef struct {
    Path *path;
    const IrNode *node;
    const Value *operands;
    const Routine *routine;
} RoutineCall;

// The work that a call puts on a stream.
typedef struct {
    Path *path;
    Actor actor;
    Stream *stream;
    bool is_on_device; // Surely; otherwise the host may do it, and any memory will serve.
} Work;

// Bytes that such work touches.
typedef struct {
    Scalar start, bytes;
    Scalar dense_bytes; // From the start, with no hole.
    const IrType *type;
    OperandUse use;
} Stretch;

// A handle's region holds what has been set for it. A value that is missing is unknown.
typedef enum {
    SETTING_STREAM,
    SETTING_POINTER_MODE,
    SETTING_TYPE,
    SETTING_INPUTS,
    SETTING_OUTPUTS
} HandleSetting;

// routine_calls.c. Each function that gives a bool gives false, having done nothing, for a call that it can't
// follow.
bool path_routine_call(Path *path, const IrNode *node, const Value *operands, Scalar *result);

// routines.c
void handle_note_created(Path *path, Scalar handle);
void handle_set(Path *path, Scalar handle, HandleSetting setting, Scalar value);
Scalar handle_get(const Path *path, Scalar handle, HandleSetting setting);
const IrNode *routine_node(const RoutineCall *call, const char *parameter); // NULL if it has none.
Scalar routine_argument(const RoutineCall *call, const char *parameter, int64_t otherwise);
// An object that is passed by value, such as an iterator of Thrust's or CUB's own, arrives as its address.
bool is_object_argument(const IrNode *argument);
void escape_pointed(Path *path, const Region *holder); // But not the holder itself.
Work work_begin(const RoutineCall *call, Scalar stream, const IrNode *stream_argument);
Work work_on_handle(const RoutineCall *call);
void work_touch(const Work *work, Stretch stretch);

// operands.c
bool operands_are_valid(const RoutineCall *call);
void operands_touch(const RoutineCall *call, const Work *work);

// transforms.c
void transform_plan(const RoutineCall *call);
void transform_run(const RoutineCall *call);

// scratch.c
bool scratch_call(const RoutineCall *call);

// thrust.c
bool thrust_call(const RoutineCall *call, Scalar *result);

// volumes.c
void volume_allocate(const RoutineCall *call);
void volume_fill(const RoutineCall *call);
bool volume_copy(const RoutineCall *call);
bool volume_copy_by_driver(const RoutineCall *call);
void volume_copy_matrix(const RoutineCall *call);
