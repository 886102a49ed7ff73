// The text of the helpers in generated programs.
#include "driver/confirm/support.h"

#include <string.h>

typedef struct {
    const char *used_as; // A program whose text holds this needs `code`.
    const char *code;
} Helper;

// A helper may use those above it.
static const Helper helpers[] = {
    {"clean(", R"cuda(
#define END(status, ...) (printf(__VA_ARGS__), puts(""), fflush(stdout), _exit(status))
#define clean(...) END(0, "clean: " __VA_ARGS__)
#define symptom(...) END(1, "symptom: " __VA_ARGS__)
)cuda"},
    {"SETUP(",
     "#define SETUP(call) \\\n"
     "    do { if (cudaError_t e = (call)) END(2, \"failed: %s: %s\", #call, cudaGetErrorName(e)); } "
     "while (0)\n"},
    {"WATCH(",
     "#define WATCH(call) \\\n"
     "    do { if (cudaError_t e = (call)) symptom(\"%s returned %s\", #call, cudaGetErrorName(e)); } "
     "while (0)\n"},
    {"watch_for_crash(", R"cuda(
static void watch_for_crash() {
    for (int number : {SIGSEGV, SIGBUS, SIGABRT})
        signal(number, [](int got) {
            const char *text = got == SIGABRT ? "symptom: the host process aborted\n"
                                              : "symptom: the host process crashed on a bad address\n";
            _exit(write(STDOUT_FILENO, text, strlen(text)) > 0 ? 1 : 2);
        });
}
)cuda"},
    {"pause_ms(", R"cuda(
__device__ void pause_ms(int milliseconds) {
    for (long long end = clock64() + milliseconds * 1500000LL; clock64() < end;) {
#if __CUDA_ARCH__ >= 700
        __nanosleep(1000);
#endif
    }
}
)cuda"},
    {"stay_busy<<<", R"cuda(
__global__ void stay_busy() { pause_ms(100); }
)cuda"},
    {"move<<<", R"cuda(
__global__ void move(char *to, const char *from, long long bytes) {
    for (long long i = blockIdx.x * blockDim.x + threadIdx.x; i < bytes; i += gridDim.x * blockDim.x)
        to[i] = from[i];
}
)cuda"},
    {"touch<", R"cuda(
// Writes, or reads, each Element of `bytes` bytes. Returns the last one's value.
template <class Element> __host__ __device__ Element touch(void *start, long long bytes, bool writes) {
    volatile Element *element = (Element *)start;
    Element last = 1;
    for (long long i = 0; i < bytes / (long long)sizeof(Element); i++)
        if (writes) element[i] = last;
        else last = element[i];
    return last;
}
)cuda"},
    {"thread_rank(", R"cuda(
__device__ int thread_rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
)cuda"},
    {"new_stream(", R"cuda(
static cudaStream_t new_stream(unsigned flags) {
    cudaStream_t stream;
    SETUP(cudaStreamCreateWithFlags(&stream, flags));
    return stream;
}
)cuda"},
    {"zeroed<", R"cuda(
template <class T> T *zeroed(size_t count = 1) {
    T *pointer;
    SETUP(cudaMalloc(&pointer, count * sizeof(T)));
    SETUP(cudaMemset(pointer, 0, count * sizeof(T)));
    SETUP(cudaDeviceSynchronize());
    return pointer;
}
)cuda"},
    {"fetch(", R"cuda(
template <class T> T fetch(const T *pointer) {
    T value;
    SETUP(cudaMemcpy(&value, pointer, sizeof value, cudaMemcpyDefault));
    return value;
}
)cuda"},
    {"wait_for_gpu(", R"cuda(
static cudaError_t wait_for_gpu() {
    cudaError_t launched = cudaGetLastError();
    return launched ? launched : cudaDeviceSynchronize();
}
)cuda"},
    {"allowance(", R"cuda(
// The driver's own record of how many bytes the allocation at `pointer` has; 0 if there is none.
static long long allowance(void *pointer) {
    auto range = (int (*)(void **, size_t *, void *))dlsym(dlopen("libcuda.so.1", RTLD_NOW),
                                                           "cuMemGetAddressRange_v2");
    if (!range) END(2, "failed: the driver has no cuMemGetAddressRange");
    void *base;
    size_t bytes;
    return range(&base, &bytes, pointer) == 0 ? bytes : 0;
}
)cuda"},
    {"fill_shared<<<", R"cuda(
__global__ void fill_shared(int bytes, char value) {
    extern __shared__ char whole[];
    for (int i = threadIdx.x; i < bytes; i += blockDim.x) ((volatile char *)whole)[i] = value;
}
)cuda"},
    {"leave_in_shared(", R"cuda(
// Runs a kernel that leaves `value` in all the shared memory of every multiprocessor.
static void leave_in_shared(char value) {
    cudaDeviceProp gpu;
    SETUP(cudaGetDeviceProperties(&gpu, 0));
    int bytes = gpu.sharedMemPerBlockOptin;
    SETUP(cudaFuncSetAttribute(fill_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    fill_shared<<<4 * gpu.multiProcessorCount, 256, bytes>>>(bytes, value);
}
)cuda"},
};

static const Helper includes[] = {
    {"std::max_element", "algorithm"},
    {"HUGE_VAL", "cmath"},
    {"signal(", "csignal"},
    {"printf(", "cstdio"},
    {"", "cstdlib"},
    {"mem", "cstring"},
    {"std::not_equal_to", "functional"},
    {"dlopen(", "dlfcn.h"},
    {"for (int number : {", "initializer_list"},
    {"mmap(", "sys/mman.h"},
    {"std::", "type_traits"},
    {"alarm(", "unistd.h"},
    {"std::vector", "vector"},
};

void support_prepend_helpers(GString *code, unsigned seconds, bool may_be_fixed) {
    bool runs = strstr(code->str, "clean(") != NULL;
    for (size_t i = G_N_ELEMENTS(helpers); i-- > 0;)
        if (strstr(code->str, helpers[i].used_as)) g_string_prepend(code, helpers[i].code);
    if (runs) {
        g_autofree char *watchdog = g_strdup_printf("static const unsigned watchdog = alarm(%u);\n", seconds);
        g_string_prepend(code, watchdog);
    }
    g_string_prepend(code, may_be_fixed ? "constexpr bool kFixed = CUDALINT_CONTROL;\n"
                                        : "constexpr bool kFixed = false;\n");
    g_string_prepend(code, "\n#ifndef CUDALINT_CONTROL\n#define CUDALINT_CONTROL 0\n#endif\n");
}

void support_append_includes(GString *source, const char *code) {
    for (size_t i = 0; i < G_N_ELEMENTS(includes); i++)
        if (strstr(code, includes[i].used_as))
            g_string_append_printf(source, "#include <%s>\n", includes[i].code);
}
