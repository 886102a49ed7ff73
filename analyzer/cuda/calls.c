// The table of library functions.
#include "analyzer/cuda/calls.h"

#include "analyzer/cuda/routines.h"

#include <string.h>

#define RUNTIME(name, ...) {name, __VA_ARGS__, .is_runtime = true}
#define DEVICE_MEMORY .space = SPACE_DEVICE, .family = FAMILY_DEVICE
#define PINNED_MEMORY .space = SPACE_PINNED, .family = FAMILY_PINNED
#define C_MEMORY .space = SPACE_PAGEABLE, .family = FAMILY_MALLOC
#define STREAM .space = SPACE_STREAM, .family = FAMILY_HANDLE
#define EVENT .space = SPACE_EVENT, .family = FAMILY_HANDLE
#define LIBRARY_HANDLE .space = SPACE_HANDLE, .family = FAMILY_HANDLE
#define SIGNATURE(what, ...) &(const Routine){.kind = what, .parameters = __VA_ARGS__}
#define ROUTINE(name, ...) RUNTIME(name, CALL_ROUTINE, .routine = SIGNATURE(__VA_ARGS__))
#define OPERANDS(...)                                                                                        \
    .operands = (const Operand[]) {                                                                          \
        __VA_ARGS__, {0}                                                                                     \
    }
#define COPY_1D .target = 1, .source = 2, .bytes = 3
#define COPY_2D                                                                                              \
    .target = 1, .target_pitch = 2, .source = 3, .source_pitch = 4, .bytes = 5, .rows = 6, .kind = 7
#define COPY_PEER .target = 1, .source = 3, .bytes = 5, .spans_devices = true
#define FILL_1D .target = 1, .value = 2, .bytes = 3
#define FILL_2D .target = 1, .target_pitch = 2, .value = 3, .bytes = 4, .rows = 5
#define ON_STREAM(position) .stream = (position), .is_async = true

// A name that ends in '*' is a prefix, and '?' stands for any letter. The first row that matches counts.
static const CallModel MODELS[] = {
#include "analyzer/cuda/blas_calls.def"
#include "analyzer/cuda/cub_calls.def"
#include "analyzer/cuda/driver_calls.def"
#include "analyzer/cuda/fft_calls.def"
#include "analyzer/cuda/graph_calls.def"
#include "analyzer/cuda/random_calls.def"
#include "analyzer/cuda/runtime_calls.def"
#include "analyzer/cuda/thrust_calls.def"

    {"malloc", CALL_ALLOCATE, C_MEMORY, .bytes = 1},
    {"calloc", CALL_ALLOCATE, C_MEMORY, .rows = 1, .bytes = 2},
    {"aligned_alloc", CALL_ALLOCATE, C_MEMORY, .bytes = 2},
    {"posix_memalign", CALL_ALLOCATE, C_MEMORY, .out = 1, .bytes = 3},
    {"free", CALL_RELEASE, .family = FAMILY_MALLOC, .target = 1},
    {"memcpy", CALL_COPY, COPY_1D},
    {"memmove", CALL_COPY, COPY_1D},
    {"memset", CALL_FILL, FILL_1D},
    {"strcpy", CALL_COPY_STRING, .target = 1, .source = 2},
    {"strlen", CALL_STRING_LENGTH, .source = 1},
    {"fread", CALL_WRITE_RANGE, .target = 1},
    {"fwrite", CALL_READ_RANGE, .source = 1},
    {"memcmp", CALL_READ_RANGE, .source = 1},
    {"printf", CALL_PRINT, .source = 1},
    {"fprintf", CALL_PRINT, .source = 2},
    {"puts", CALL_READ_RANGE, .source = 1},
    {"fputs", CALL_READ_RANGE, .source = 1},
    {"strcmp", CALL_READ_RANGE, .source = 1},
    {"atexit", CALL_AT_EXIT, .source = 1},
    {"omp_get_thread_num", .effect = CALL_THREAD_NUMBER},
    {"pthread_create", CALL_START_THREAD, .source = 3, .value = 4},
    {"pthread_join", CALL_JOIN_THREAD, .source = 1},
    {"__assert_fail", .effect = CALL_TRAP},
    {"__assertfail", .effect = CALL_TRAP},
    {"__trap", .effect = CALL_TRAP},
    {"__builtin_trap", .effect = CALL_TRAP},
    {"__builtin_unreachable", .effect = CALL_TRAP},
    {"__builtin_expect", .effect = CALL_IDENTITY},
    {"__builtin_assume_aligned", .effect = CALL_IDENTITY},

    {"move", .effect = CALL_IDENTITY},
    {"forward", .effect = CALL_IDENTITY},
    {"addressof", .effect = CALL_ADDRESS_OF},
    {"swap", .effect = CALL_SWAP},
    {"exchange", .effect = CALL_EXCHANGE},
    {"make_unique", .effect = CALL_MAKE_SMART_POINTER},
    {"make_shared", .effect = CALL_MAKE_SMART_POINTER},
    {"fill", CALL_WRITE_RANGE, .target = 1, .bytes = 2},
    {"iota", CALL_WRITE_RANGE, .target = 1, .bytes = 2},
    {"generate", CALL_WRITE_RANGE, .target = 1, .bytes = 2},
    {"sort", CALL_WRITE_RANGE, .target = 1, .bytes = 2},
    {"fill_n", CALL_WRITE_RANGE, .target = 1, .rows = 2},
    {"copy", CALL_READ_RANGE, .source = 1, .bytes = 2, .target = 3},
    {"count", CALL_READ_RANGE, .source = 1, .bytes = 2},
    {"count_if", CALL_READ_RANGE, .source = 1, .bytes = 2},
    {"accumulate", CALL_READ_RANGE, .source = 1, .bytes = 2},
    {"equal", CALL_READ_RANGE, .source = 1, .bytes = 2},
    {"all_of", CALL_READ_RANGE, .source = 1, .bytes = 2},
    {"min_element", CALL_READ_RANGE, .source = 1, .bytes = 2},
    {"max_element", CALL_READ_RANGE, .source = 1, .bytes = 2},
    {"for_each", .effect = CALL_ALGORITHM},
    {"transform", .effect = CALL_ALGORITHM},
    {"reduce", .effect = CALL_ALGORITHM},
    {"find", .effect = CALL_ALGORITHM},
    {"find_if", .effect = CALL_ALGORITHM},
    {"inner_product", .effect = CALL_ALGORITHM},
    {"partial_sum", .effect = CALL_ALGORITHM},
    {"reverse", .effect = CALL_ALGORITHM},
    {"stable_sort", .effect = CALL_ALGORITHM},
    {"any_of", .effect = CALL_ALGORITHM},
    {"none_of", .effect = CALL_ALGORITHM},
    {"basic_string::c_str", .effect = CALL_STRING_TEXT},
    {"basic_string::data", .effect = CALL_STRING_TEXT},
    {"vector::*", .effect = CALL_CONTAINER},
    {"map::*", .effect = CALL_MAP},
    {"unordered_map::*", .effect = CALL_MAP},
    {"_Rb_tree_*", .effect = CALL_MAP},
    {"__detail::_Node_iterator::*", .effect = CALL_MAP},
    {"__detail::_Node_const_iterator::*", .effect = CALL_MAP},
    {"invoke", .effect = CALL_INVOKE},
    {"function::operator()", .effect = CALL_INVOKE},
    {"_Bind::operator()", .effect = CALL_INVOKE},
    {"thread::join", .effect = CALL_JOIN_THREAD},
    {"future::get", .effect = CALL_JOIN_THREAD},
    {"__basic_future::wait", .effect = CALL_JOIN_THREAD},
    // Only the lowering calls these two.
    {"(bind)", .effect = CALL_BIND},
    {"(start thread)", .effect = CALL_START_THREAD},
    {"unique_ptr::*", .effect = CALL_CONTAINER},
    {"shared_ptr::*", .effect = CALL_CONTAINER},
    {"__shared_ptr*", .effect = CALL_CONTAINER},

    {"min", CALL_OPERATOR, .op = OP_MINIMUM},
    {"umin", CALL_OPERATOR, .op = OP_MINIMUM},
    {"fmin*", CALL_OPERATOR, .op = OP_MINIMUM},
    {"max", CALL_OPERATOR, .op = OP_MAXIMUM},
    {"umax", CALL_OPERATOR, .op = OP_MAXIMUM},
    {"fmax*", CALL_OPERATOR, .op = OP_MAXIMUM},
    {"gcd", CALL_OPERATOR, .op = OP_COMMON_DIVISOR},
    {"__gcd", CALL_OPERATOR, .op = OP_COMMON_DIVISOR},
    {"torch::ceil_div", .effect = CALL_DIVIDE_UP},
    {"torch::cuda::ATenCeilDiv", .effect = CALL_DIVIDE_UP},
    {"THCCeilDiv", .effect = CALL_DIVIDE_UP},
    {"cuda::ceil_div", .effect = CALL_DIVIDE_UP},
    {"cub::DivideAndRoundUp", .effect = CALL_DIVIDE_UP},
    {"__mul24", .effect = CALL_MULTIPLY_24},
    {"__umul24", .effect = CALL_MULTIPLY_24},
    {"pow", CALL_OPERATOR, .op = OP_POWER},
    {"powf", CALL_OPERATOR, .op = OP_POWER},
    {"ceil", CALL_OPERATOR, .op = OP_CEILING},
    {"ceilf", CALL_OPERATOR, .op = OP_CEILING},
    {"floor", CALL_OPERATOR, .op = OP_FLOOR},
    {"floorf", CALL_OPERATOR, .op = OP_FLOOR},
    {"abs", CALL_OPERATOR, .op = OP_ABSOLUTE},
    {"sqrt", CALL_OPERATOR, .op = OP_SQUARE_ROOT},
    {"sqrtf", CALL_OPERATOR, .op = OP_SQUARE_ROOT},
    {"log2", CALL_OPERATOR, .op = OP_LOG2},
    {"log2f", CALL_OPERATOR, .op = OP_LOG2},
    {"__popc", CALL_OPERATOR, .op = OP_COUNT_ONES},
    {"__ffs", CALL_OPERATOR, .op = OP_FIRST_ONE},
    {"__clz", CALL_OPERATOR, .op = OP_LEADING_ZEROS},
    {"__ldg", .effect = CALL_LOAD},
    {"__ldcg", .effect = CALL_LOAD},
    {"__ldcv", .effect = CALL_LOAD},
    {"__ldc*", .effect = CALL_LOAD},
    {"__ldlu", .effect = CALL_LOAD},
    {"__stc*", .effect = CALL_STORE},
    {"__stw*", .effect = CALL_STORE},

    {"__syncthreads*", .effect = CALL_BARRIER},
    {"__threadfence*", .effect = CALL_FENCE},
    {"atomic::*", .effect = CALL_FENCE},
    {"atomic_*", .effect = CALL_FENCE},
    {"__atomic*", .effect = CALL_FENCE},
    {"__nv_atomic_*", .effect = CALL_FENCE},
    {"atomic*", .effect = CALL_ATOMIC},
    {"__syncwarp", CALL_WARP, .warp = WARP_SYNC},
    {"__activemask", CALL_WARP, .warp = WARP_ACTIVE_MASK},
    {"__ballot_sync", CALL_WARP, .warp = WARP_VOTE},
    {"__any_sync", CALL_WARP, .warp = WARP_VOTE},
    {"__all_sync", CALL_WARP, .warp = WARP_VOTE},
    {"__reduce_*", CALL_WARP, .warp = WARP_VOTE},
    {"__match_*", CALL_WARP, .warp = WARP_MATCH},
    {"__shfl_sync", CALL_WARP, .warp = WARP_SHUFFLE},
    {"__shfl_up_sync", CALL_WARP, .warp = WARP_SHUFFLE_UP},
    {"__shfl_down_sync", CALL_WARP, .warp = WARP_SHUFFLE_DOWN},
    {"__shfl_xor_sync", CALL_WARP, .warp = WARP_SHUFFLE_XOR},

    // A thread waits only for its own asynchronous copies.
    {"__pipeline_memcpy_async", CALL_COPY, COPY_1D, .is_async = true},
    {"__pipeline_commit", .effect = CALL_PRIVATE},
    {"__pipeline_wait_prior", .effect = CALL_PRIVATE},
    {"cuda::init", .effect = CALL_PRIVATE},
    {"cuda::atomic*", .effect = CALL_FENCE},

    // A group's methods are looked up as if they were these functions.
    {"cooperative_groups::this_thread_block", CALL_GROUP, .group = GROUP_THIS_BLOCK},
    {"cooperative_groups::this_grid", CALL_GROUP, .group = GROUP_THIS_GRID},
    {"cooperative_groups::tiled_partition", CALL_GROUP, .group = GROUP_PARTITION},
    {"cooperative_groups::thread_rank", CALL_GROUP, .group = GROUP_RANK},
    {"cooperative_groups::size", CALL_GROUP, .group = GROUP_SIZE},
    {"cooperative_groups::num_threads", CALL_GROUP, .group = GROUP_SIZE},
    {"cooperative_groups::meta_group_rank", CALL_GROUP, .group = GROUP_META_RANK},
    {"cooperative_groups::meta_group_size", CALL_GROUP, .group = GROUP_META_SIZE},
    {"cooperative_groups::sync", CALL_GROUP, .group = GROUP_SYNC},
    {"cooperative_groups::reduce", CALL_GROUP, .group = GROUP_REDUCE},
    {"cooperative_groups::any", CALL_GROUP, .group = GROUP_REDUCE},
    {"cooperative_groups::all", CALL_GROUP, .group = GROUP_REDUCE},
    {"cooperative_groups::ballot", CALL_GROUP, .group = GROUP_REDUCE},
    {"cooperative_groups::shfl*", CALL_GROUP, .group = GROUP_COLLECTIVE},
    {"cooperative_groups::inclusive_scan", CALL_GROUP, .group = GROUP_COLLECTIVE},
    {"cooperative_groups::exclusive_scan", CALL_GROUP, .group = GROUP_COLLECTIVE},
    {"cooperative_groups::thread_index", CALL_BUILTIN, .builtin = BUILTIN_THREAD_INDEX},
    {"cooperative_groups::group_index", CALL_BUILTIN, .builtin = BUILTIN_BLOCK_INDEX},
    {"cooperative_groups::dim_threads", CALL_BUILTIN, .builtin = BUILTIN_BLOCK_SIZE},
    {"cooperative_groups::group_dim", CALL_BUILTIN, .builtin = BUILTIN_BLOCK_SIZE},
    {"cooperative_groups::plus*", .effect = CALL_PRIVATE},
    {"cooperative_groups::greater*", .effect = CALL_PRIVATE},
    {"cooperative_groups::less*", .effect = CALL_PRIVATE},

    // PyTorch's functions for kernels.
    {"torch::__ldg", .effect = CALL_LOAD},
    {"doLdg", .effect = CALL_LOAD},
    {"gpuAtomic*", .effect = CALL_ATOMIC},
    {"torch::native::fastAtomicAdd", .effect = CALL_ATOMIC},
    {"torch::headeronly::fastAtomicAdd", .effect = CALL_ATOMIC},

#define TORCH(name, operation) {name, CALL_TENSOR, .tensor = (operation)},
#include "analyzer/cuda/torch_calls.def"
#undef TORCH
};

static bool matches(const char *pattern, const char *name) {
    for (; *pattern && *name && (*pattern == *name || *pattern == '?'); pattern++) name++;
    return *pattern == '*' ? !pattern[1] : !*pattern && !*name;
}

// The driver's and the libraries' headers add these to a function's name, for a later version of it, for
// 64-bit sizes or for a stream of the thread's own.
static char *without_variant(const char *name) {
    static const char *const SUFFIXES[] = {"_ptds", "_ptsz", "_64", "_v2"};
    char *plain = g_strdup(name);
    for (size_t i = 0; i < G_N_ELEMENTS(SUFFIXES); i++)
        if (g_str_has_suffix(plain, SUFFIXES[i])) plain[strlen(plain) - strlen(SUFFIXES[i])] = '\0';
    return plain;
}

bool is_torch_name(const char *name) {
    return g_str_has_prefix(name, "at::") || g_str_has_prefix(name, "c10::") ||
           g_str_has_prefix(name, "torch::") || g_str_has_prefix(name, "caffe2::");
}

// PyTorch's namespaces show each other's names, and a class's methods are spread over its bases.
static char *plain_torch_name(const char *name) {
    static const char *const CLASSES[][2] = {{"TensorBase::", "Tensor::"},
                                             {"DeprecatedTypeProperties::", "Tensor::"},
                                             {"HeaderOnlyArrayRef::HeaderOnlyArrayRef", "ArrayRef::ArrayRef"},
                                             {"ArrayRef::HeaderOnlyArrayRef", "ArrayRef::ArrayRef"},
                                             {"HeaderOnlyArrayRef::", "ArrayRef::"}};
    name = strstr(name, "::") + strlen("::");
    for (size_t i = 0; i < G_N_ELEMENTS(CLASSES); i++)
        if (g_str_has_prefix(name, CLASSES[i][0]))
            return g_strconcat("torch::", CLASSES[i][1], name + strlen(CLASSES[i][0]), NULL);
    return g_strconcat("torch::", name, NULL);
}

const CallModel *call_model_find(const char *name) {
    g_autofree char *plain = is_torch_name(name) ? plain_torch_name(name) : NULL;
    if (g_str_has_prefix(name, "cu") && !g_str_has_prefix(name, "cuda")) plain = without_variant(name);
    if (plain) name = plain;
    // C's functions are also in std, and std is also in cuda.
    if (g_str_has_prefix(name, "cuda::std::")) name += strlen("cuda::");
    if (g_str_has_prefix(name, "std::")) name += strlen("std::");
    for (size_t i = 0; i < G_N_ELEMENTS(MODELS); i++)
        if (matches(MODELS[i].name, name)) return &MODELS[i];
    return NULL;
}

size_t call_model_number(const CallModel *model) {
    return model ? (size_t)(model - MODELS) + 1 : 0;
}

const CallModel *call_model_numbered(size_t number) {
    return number && number <= G_N_ELEMENTS(MODELS) ? &MODELS[number - 1] : NULL;
}

const char *written_name(const IrFunction *function) {
    const char *version = function->model ? strstr(function->name, "_v2") : NULL;
    g_autofree char *plain = version ? g_strndup(function->name, (gsize)(version - function->name)) : NULL;
    return plain ? g_intern_string(plain) : function->name;
}

const char *memory_space_name(MemorySpace space) {
    static const char *const NAMES[] = {"unknown", "pageable",    "pinned",   "registered", "managed",
                                        "device",  "device-heap", "constant", "shared",     "local",
                                        "code",    "stream",      "event",    "handle"};
    G_STATIC_ASSERT(G_N_ELEMENTS(NAMES) == SPACE_HANDLE + 1);
    return NAMES[space];
}

const char *copy_kind_name(CopyKind kind) {
    static const char *const NAMES[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                        "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice",
                                        "cudaMemcpyDefault"};
    return NAMES[kind];
}
