// What following the host code establishes.
#pragma once

#include "analyzer/device/facts.h"
#include "analyzer/host/options.h"

typedef enum {
    STREAM_LEGACY,
    STREAM_PER_THREAD,
    STREAM_BLOCKING,
    STREAM_NON_BLOCKING,
    STREAM_UNKNOWN
} StreamKind;

typedef enum {
    ACTOR_HOST,
    ACTOR_KERNEL,
    ACTOR_COPY,
    ACTOR_FILL,
    ACTOR_ALLOCATION,
    ACTOR_RELEASE,
    ACTOR_LIBRARY, // The kernels of a library's routine.
    ACTOR_CALL
} ActorKind;

// One launch of a graph.
typedef struct {
    const IrNode *launch; // NULL for work that is in no graph.
    uint32_t number;      // Among those of its path.
} GraphRun;

// Something that touches a buffer.
typedef struct {
    ActorKind kind;
    Place place;
    const char *call;       // The function's or the kernel's name; NULL for the host's own access.
    const CallModel *model; // Of the function.
    const LaunchFact *launch;
    StreamKind stream;
    const IrNode *stream_argument; // NULL if the call takes none.
    GraphRun graph;
    bool waits, signals; // A kernel, as in Effects.
} Actor;

typedef struct {
    Actor actor;
    Buffer buffer;
    Amount offset, bytes;
    const IrType *type; // Of the elements, as the user of the buffer sees them; may be NULL.
    bool writes;
    bool overruns;          // For certain, or for the sizes in `assumptions`.
    bool is_symbol_operand; // Where a symbol call takes the variable itself.
    bool is_symbol_pointer; // A pointer to the variable was given there instead.
    bool is_no_symbol;      // Something else altogether was.
    AllocatorFamily family; // Of a release.
    bool is_dereferenced;   // By a kernel, and not just passed to it.
    Access access;          // The kernel's first.
    Assumptions assumptions;
    Assumptions conditions; // Of an overrun: the run-time values that the path fixes.
} BufferUse;

typedef struct {
    Actor actor;
    CopyKind kind;
    Buffer target, source;
    Amount bytes;
    bool may_be_swapped; // Nothing was put in its source, so the pointers may be what is wrong.
} Copy;

typedef struct {
    Actor actor;
    const IrNode *value; // Before it is converted to int.
    bool is_real;
    double number;
    const IrType *element;
    Amount bytes;
} Fill;

typedef enum {
    REFUSED_PITCH,
    REFUSED_LEADING_DIMENSION,
    REFUSED_TRANSFORM_SIZE,
    REFUSED_TRANSFORM_TYPE,
    REFUSED_SCRATCH,
    REFUSED_REGISTRATION,
    REFUSED_LATE_LIMIT,
} RefusalKind;

// A call that returns an error for its arguments, and does nothing.
typedef struct {
    RefusalKind kind;
    Actor actor;
    const char *parameter, *bound; // The names of what is wrong and of what it contradicts; may be NULL.
    int64_t given, least;          // Their values, if `least` isn't 0.
    Place cause;                   // An earlier call or launch that takes part, if it has a node.
    Assumptions assumptions;
} Refusal;

typedef enum {
    CAPTURE_STREAM_WAIT,
    CAPTURE_EVENT_WAIT,
    CAPTURE_DEVICE_WAIT,
    CAPTURE_OTHER_WAIT,
    CAPTURE_LEGACY_STREAM,
    CAPTURE_ALLOCATION,
    CAPTURE_CALLBACK,
    CAPTURE_OUTSIDE_EVENT,
    CAPTURE_UNJOINED,
    CAPTURE_OF_LEGACY_STREAM,
    CAPTURE_DEAD_BUFFER,
} CaptureFaultKind;

// A call that invalidates a capture, or a copy in a graph whose host buffer is gone when it runs.
typedef struct {
    CaptureFaultKind kind;
    Actor actor;
    Place began;
    StreamKind stream; // That the capture began on.
    Place work;        // That is never joined.
    Buffer buffer;     // That is gone.
} CaptureFault;

// What a size was mistaken for.
typedef enum { SLIP_NONE, SLIP_ELEMENT_COUNT, SLIP_POINTER_SIZE } SizeSlip;

// Bytes that nothing wrote are read, and the host sees what comes of them.
typedef struct {
    Buffer buffer;
    Actor writer; // The last copy or fill, which falls short; it has no place if there was none.
    int64_t written_bytes;
    SizeSlip slip;
    const LaunchFact *launch; // The first that reads them; NULL if none does.
    Access read;
    bool accumulates;
    Place seen_at; // Has no node if the result is returned or given away.
    Assumptions assumptions;
} UnwrittenRead;

// Two uses of the same bytes, one of them a write, that nothing orders. `later` may be the host's.
typedef struct {
    BufferUse earlier, later;
} Clash;

typedef enum { ORDER_NONE, ORDER_EVENT, ORDER_HOST_WAIT, ORDER_LEGACY_STREAM, ORDER_CHILD_LAUNCH } Ordering;
typedef enum { ROUTE_ARGUMENT, ROUTE_MEMORY, ROUTE_DEVICE_VARIABLE } Route;

// A block of the device heap reaches a kernel on another stream than the one that allocated it.
typedef struct {
    Actor producer;
    BufferUse consumer;
    Ordering ordering;
    Route route;
    const IrNode *graph_launch; // If the consumer is part of a graph.
} Handover;

// What was allowed for a launch's dynamic shared memory.
typedef struct {
    const LaunchFact *launch;
    bool has_opt_in;
    bool has_opt_in_elsewhere; // On another device.
    bool may_opt_in;           // In code out of sight, or on another path.
    bool is_in_main;
    bool has_sibling;  // The path opts in for another instantiation, and so is where that is done.
    bool is_for_shape; // The bytes grow with a tensor's extent, for which the launch has a value that fails.
    bool validates;    // The function checks its tensors itself.
    Amount opt_in;
    const IrNode *opt_in_call;
} Allowance;

typedef enum {
    MISPLACED_BUFFER,
    MISPLACED_POOL,
    MISPLACED_VARIABLE,
    MISPLACED_STREAM,
    MISPLACED_EVENT,
    MISPLACED_TIMING,
    MISPLACED_HANDLE,
} MisplacementKind;

// Something that belongs to one device is used on another.
typedef struct {
    MisplacementKind kind;
    BufferUse use;
    Buffer other; // The stream or the event that it is used with, if that decides the device.
    int owner, user;
    const IrNode *selected_at; // The cudaSetDevice for `user`, if there is one;
    const IrNode *thread;      // or what started the thread that has made none.
    Place filled_at;           // Of a variable.
    bool is_certain;           // On any machine that gets there.
} Misplacement;

typedef enum { HANDLE_NONE, HANDLE_STREAM, HANDLE_EVENT, HANDLE_GRAPH, HANDLE_LIBRARY } HandleKind;

typedef enum {
    HANDLE_UNDEFINED,
    HANDLE_NULL,
    HANDLE_UNRECORDED,
    HANDLE_UNTIMED,
    HANDLE_RESET,
    HANDLE_AFTER_SHUTDOWN,
} HandleProblem;

// A call is given a handle that stands for nothing, or comes when the runtime has gone.
typedef struct {
    HandleProblem problem;
    HandleKind kind;
    Actor actor;
    const IrNode *argument;
    SourceRange cause;
    const IrNode *noticed_at; // The cudaGetLastError that gives the call's status, if it drops that itself.
    const char *owner;        // The static object that is being destroyed.
    bool is_fatal;            // At shutdown: the program then aborts.
} BadHandle;

// A host variable, or an undeclared name, in code that runs on the device.
typedef struct {
    IrHostUse use;
    const IrFunction *function;
} HostVariableUse;

typedef enum {
    TENSOR_ON_DEFAULT_STREAM,
    TENSOR_ON_ANY_DEVICE, // Nothing makes the tensor's device the current one.
    TENSOR_TAKEN_FOR_DENSE,
    TENSOR_GRID_GROWS,
    TENSOR_BLOCK_GROWS,
    TENSOR_GRID_EMPTY,
} TensorProblem;

// Work on a tensor that a function was given by a caller out of sight.
typedef struct {
    TensorProblem problem;
    const IrFunction *entry;
    Place place;
    const char *call, *tensor; // The kernel's or the function's name, and the tensor's, which may be NULL.
    const IrNode *taken_at;    // Where its raw pointer is taken.
    const LaunchFact *launch; // NULL for a copy or a memset. Has the shapes that a grid or a block fails for.
    StreamKind stream;
    int axis;
    bool is_exported;
    bool validates;       // The function checks its tensors itself.
    bool is_up_to_shapes; // No other argument takes part.
} TensorFact;

typedef struct {
    IrProgram *program;
    AnalysisOptions options;
    KernelFacts kernels;
    GArray *uses;                  // Of BufferUse, each distinct one once.
    GArray *copies;                // Of Copy.
    GArray *fills;                 // Of Fill.
    GArray *refusals;              // Of Refusal.
    GArray *capture_faults;        // Of CaptureFault.
    GArray *unwritten_reads;       // Of UnwrittenRead.
    GArray *clashes;               // Of Clash.
    GArray *handovers;             // Of Handover.
    GArray *allowances;            // Of Allowance.
    GArray *misplacements;         // Of Misplacement.
    GArray *bad_handles;           // Of BadHandle.
    GArray *leaks;                 // Of Buffer.
    GArray *host_variables;        // Of HostVariableUse.
    GPtrArray *unchecked_launches; // Of LaunchFact.
    GPtrArray *dropped_results;    // Of IR_CALL.
    GArray *tensors;               // Of TensorFact.
    bool guards_device;            // Some function sets the device for its tensors.
    int64_t paths, steps;
} Facts;

Facts *analyse_program(IrProgram *program, AnalysisOptions options);
void facts_free(Facts *facts);

const char *stream_kind_name(StreamKind kind);
