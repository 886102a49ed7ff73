// What library functions do: the CUDA runtime, device intrinsics, and the parts of C and C++ that move
// pointers and sizes around. Their bodies are never evaluated.
#pragma once

#include "analyzer/ir/ir.h"

typedef enum {
    SPACE_UNKNOWN,
    SPACE_PAGEABLE,
    SPACE_PINNED,
    SPACE_REGISTERED,
    SPACE_MANAGED,
    SPACE_DEVICE,
    SPACE_DEVICE_HEAP,
    SPACE_CONSTANT,
    SPACE_SHARED,
    SPACE_LOCAL,
    // What other pointers point to.
    SPACE_CODE,
    SPACE_STREAM,
    SPACE_EVENT,
    SPACE_HANDLE, // A library's, such as cuBLAS's or a cuFFT plan.
} MemorySpace;

// Memory must be released by a function of the family that allocated it.
typedef enum {
    FAMILY_NONE,
    FAMILY_MALLOC,
    FAMILY_NEW,
    FAMILY_DEVICE,
    FAMILY_PINNED,
    FAMILY_ARRAY,
    FAMILY_HANDLE
} AllocatorFamily;

// The values of cudaMemcpyKind.
typedef enum { COPY_HOST_TO_HOST, COPY_TO_DEVICE, COPY_TO_HOST, COPY_ON_DEVICE, COPY_INFERRED } CopyKind;

typedef enum {
    // Replaced while lowering.
    CALL_OPERATOR,
    CALL_MULTIPLY_24,
    CALL_DIVIDE_UP,
    CALL_IDENTITY,
    CALL_KERNEL_HANDLE, // A handle stands for the kernel's address.
    CALL_ADDRESS_OF,
    CALL_LOAD,
    CALL_STORE,
    CALL_SWAP,
    CALL_EXCHANGE,
    CALL_TRAP,
    CALL_BUILTIN, // For a thread block; other groups have methods of the same names.
    CALL_MAKE_SMART_POINTER,
    CALL_LAUNCH,
    CALL_LAUNCH_WITH_CONFIG,
    CALL_LAUNCH_BY_DRIVER,
    CALL_INVOKE,
    // Memory, on the host or the device.
    CALL_ALLOCATE,
    CALL_RELEASE,
    CALL_COPY,
    CALL_FILL,
    CALL_COPY_STRING,
    CALL_STRING_LENGTH,
    CALL_STRING_TEXT,
    CALL_READ_RANGE,
    CALL_WRITE_RANGE,
    CALL_ALGORITHM, // Reads from its first argument up to its second, and may then do anything.
    CALL_PRINT,     // The source is the format.
    CALL_CONTAINER,
    CALL_MAP,
    CALL_TENSOR,  // PyTorch's.
    CALL_ROUTINE, // See routines.h.
    // Callables. See analyzer/host/closures.c.
    CALL_BIND,
    CALL_START_THREAD,
    CALL_JOIN_THREAD,
    // The runtime API.
    CALL_REGISTER,
    CALL_INSPECT,
    CALL_DEVICE_ALIAS,
    CALL_SYMBOL_ADDRESS,
    CALL_CREATE,
    CALL_RECORD_EVENT,
    CALL_WAIT_EVENT,
    CALL_SYNCHRONIZE,
    CALL_POLL,
    CALL_ENQUEUE, // Takes its turn on the stream that is its last argument, and changes no data.
    CALL_BEGIN_CAPTURE,
    CALL_END_CAPTURE,
    CALL_CREATE_GRAPH,
    CALL_KERNEL_NODE,   // Adds a node to the graph `target`, or with none changes the node `source`.
    CALL_COPY_NODE,     // The same for a copy,
    CALL_FILL_NODE,     // a memset,
    CALL_ALLOCATE_NODE, // an allocation,
    CALL_RELEASE_NODE,  // a release,
    CALL_CHILD_NODE,    // another graph,
    CALL_EMPTY_NODE,    // nothing,
    CALL_OPAQUE_NODE,   // or work that isn't followed.
    CALL_ADD_EDGES,
    CALL_UPDATE_GRAPH,
    CALL_ASK_CAPTURE,
    CALL_CAPTURE_MODE,
    CALL_INSTANTIATE_GRAPH,
    CALL_LAUNCH_GRAPH,
    CALL_SUGGEST_BLOCK,
    CALL_SET_DEVICE, // With no `value`, to one that is unknown.
    CALL_GET_DEVICE,
    CALL_COUNT_DEVICES,
    CALL_ASK_PEER,
    CALL_ALLOW_PEER, // To the device `value`; or, if it `is_async`, to a pool.
    CALL_RESET_DEVICE,
    CALL_SET_LIMIT,
    CALL_THREAD_NUMBER, // OpenMP's.
    CALL_AT_EXIT,
    CALL_SET_ATTRIBUTE,
    CALL_LAST_ERROR,
    CALL_QUERY, // Writes its out-parameters, and neither waits nor touches buffers.
    // Device code.
    CALL_BARRIER,
    CALL_WARP,
    CALL_ATOMIC,
    CALL_FENCE,
    CALL_GROUP,
    CALL_PRIVATE, // Touches what it is given, but synchronises nothing.
} CallEffect;

typedef enum {
    WARP_SYNC,
    WARP_VOTE,
    WARP_MATCH,
    WARP_ACTIVE_MASK,
    WARP_SHUFFLE,
    WARP_SHUFFLE_UP,
    WARP_SHUFFLE_DOWN,
    WARP_SHUFFLE_XOR,
} WarpOperation;

typedef enum {
    GROUP_THIS_BLOCK,
    GROUP_THIS_GRID,
    GROUP_PARTITION,
    GROUP_RANK,
    GROUP_SIZE,
    GROUP_META_RANK,
    GROUP_META_SIZE,
    GROUP_SYNC,
    GROUP_REDUCE,
    GROUP_COLLECTIVE,
} GroupOperation;

typedef enum {
    TENSOR_SIZE,
    TENSOR_SIZES,
    TENSOR_STRIDE,
    TENSOR_STRIDES,
    TENSOR_COUNT,
    TENSOR_RANK,
    TENSOR_ELEMENT_BYTES,
    TENSOR_BYTES,
    TENSOR_TYPE,
    TENSOR_IS_DEFINED,
    TENSOR_IS_CUDA,
    TENSOR_IS_CONTIGUOUS,
    TENSOR_PROPERTY, // Says nothing of the layout, and changes nothing.
    TENSOR_DATA,
    TENSOR_ACCESSOR,
    TENSOR_UNDEFINED,
    TENSOR_SAME, // Gives its object.
    TENSOR_CONTIGUOUS,
    TENSOR_RESHAPE,
    TENSOR_CONVERT,
    TENSOR_WRITE,
    TENSOR_EMPTY,
    TENSOR_EMPTY_LIKE,
    TENSOR_FILLED,
    TENSOR_FILLED_LIKE,
    TENSOR_OTHER,
    TENSOR_OPTION, // Any but the type.
    TENSOR_LIST,
    TENSOR_LIST_ITEM,
    TENSOR_LIST_LAST,
    TENSOR_LIST_LENGTH,
    TENSOR_CURRENT_STREAM,
    TENSOR_DEFAULT_STREAM,
    TENSOR_WAIT,
    TENSOR_GUARD,
    TENSOR_EXPORT,
} TensorOperation;

// How CALL_BIND keeps an argument. A number above 0 is a placeholder's.
enum { BIND_COPY = 0, BIND_REFERENCE = -1, BIND_UNKNOWN = -2 };

// A cooperative group is one number: a tile's size, or one of these.
enum { GROUP_IS_BLOCK = 0, GROUP_IS_GRID = -1, GROUP_IS_CLUSTER = -2 };

// The sizes and pointers of a call are given by position, counting from 1. 0 means that it has none.
struct CallModel {
    const char *name;
    CallEffect effect;
    union {
        IrOperator op;
        IrBuiltin builtin;
        WarpOperation warp;
        GroupOperation group;
        TensorOperation tensor;
        const struct Routine *routine;
        CopyKind direction; // Of a copy that `is_directed`.
    };
    MemorySpace space;
    AllocatorFamily family;
    uint8_t out;            // Receives the new pointer; otherwise it is the result.
    uint8_t target, source; // What is written or released, and what is read.
    uint8_t bytes, rows;    // The size is their product.
    uint8_t unit;           // The bytes in each of what `bytes` counts, if it is not one.
    uint8_t target_pitch, source_pitch;
    uint8_t symbol, offset; // Which of target and source is a symbol, and the offset into it.
    uint8_t value, kind, stream, event, flags;
    bool is_async;
    bool is_directed; // Its name says which way it copies.
    bool spans_devices;
    bool is_tagged;  // A graph node's parameters may be of any kind, and start by saying which.
    bool is_runtime; // Returns a cudaError_t or a CUresult.
};

// NULL for a function that isn't modelled. `name` is qualified, without inline namespaces or template
// arguments.
const CallModel *call_model_find(const char *name);

// Whether such a name lies in one of PyTorch's namespaces.
bool is_torch_name(const char *name);

// For storing a model, within one build of cudalint. NULL is 0, as is any number that no model has.
size_t call_model_number(const CallModel *model);
const CallModel *call_model_numbered(size_t number);

// The macros of cuBLAS and of the driver add a version to the name that is written.
const char *written_name(const IrFunction *function);

const char *memory_space_name(MemorySpace space);
const char *copy_kind_name(CopyKind kind);

// Whether only the device can dereference such memory.
static inline bool space_is_device(MemorySpace space) {
    return space >= SPACE_DEVICE && space <= SPACE_CONSTANT;
}
static inline bool space_is_host(MemorySpace space) {
    return space >= SPACE_PAGEABLE && space <= SPACE_REGISTERED;
}
