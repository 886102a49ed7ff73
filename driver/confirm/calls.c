// The code for each allocator, stream and operation that a witness can name.
#include "driver/confirm/calls.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *name, *memory, *releaser, *code;
} Allocator;

static const Allocator allocators[] = {
    {"cudaMalloc", "device", "cudaFree", "SETUP(cudaMalloc(&pointer, bytes));"},
    {"cudaMallocManaged", "managed", "cudaFree", "SETUP(cudaMallocManaged(&pointer, bytes));"},
    {"cudaMallocHost", "pinned", "cudaFreeHost", "SETUP(cudaMallocHost(&pointer, bytes));"},
    {"cudaHostAlloc", "pinned", "cudaFreeHost",
     "SETUP(cudaHostAlloc(&pointer, bytes, cudaHostAllocDefault));"},
    {"cudaHostRegister", "registered", "cudaHostUnregister",
     "SETUP(cudaHostRegister(pointer = malloc(bytes), bytes, cudaHostRegisterMapped));"},
    {"cudaMallocAsync", "device", "cudaFreeAsync",
     "SETUP(cudaMallocAsync(&pointer, bytes, 0));\n    SETUP(cudaStreamSynchronize(0));"},
    {"cudaMallocPitch", "device", "cudaFree",
     "size_t pitch;\n    SETUP(cudaMallocPitch(&pointer, &pitch, bytes, 1));"},
    {"cudaMallocArray", "device", "cudaFreeArray",
     "cudaChannelFormatDesc format = cudaCreateChannelDesc<char>();\n"
     "    SETUP(cudaMallocArray((cudaArray_t *)&pointer, &format, 1024, (bytes + 1023) / 1024));"},
    {"cudaMalloc3DArray", "device", "cudaFreeArray",
     "cudaChannelFormatDesc format = cudaCreateChannelDesc<char>();\n"
     "    SETUP(cudaMalloc3DArray((cudaArray_t *)&pointer, &format, make_cudaExtent(32, 32, 32)));"},
    {"malloc", "pageable", "free", "pointer = malloc(bytes);"},
    {"calloc", "pageable", "free", "pointer = calloc(bytes, 1);"},
    {"realloc", "pageable", "free", "pointer = realloc(nullptr, bytes);"},
    {"aligned_alloc", "pageable", "free", "pointer = aligned_alloc(64, (bytes + 63) / 64 * 64);"},
    {"new", "pageable", "delete", "pointer = ::operator new(bytes);"},
    {"new[]", "pageable", "delete[]", "pointer = new char[bytes];"},
};

static const struct {
    const char *name, *code;
} releasers[] = {
    {"cudaFree", "return cudaFree(pointer);"},
    {"cudaFreeHost", "return cudaFreeHost(pointer);"},
    {"cudaHostUnregister", "return cudaHostUnregister(pointer);"},
    {"cudaFreeArray", "return cudaFreeArray((cudaArray_t)pointer);"},
    {"cudaFreeAsync", "cudaError_t queued = cudaFreeAsync(pointer, 0);\n    return queued ? queued : "
                      "cudaStreamSynchronize(0);"},
    {"free", "free(pointer);\n    return cudaSuccess;"},
    {"delete", "::operator delete(pointer);\n    return cudaSuccess;"},
    {"delete[]", "delete[] (char *)pointer;\n    return cudaSuccess;"},
};

static const Allocator *find_allocator(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(allocators); i++)
        if (strcmp(name, allocators[i].name) == 0 || strcmp(name, allocators[i].memory) == 0)
            return &allocators[i];
    return &allocators[0];
}

void calls_allocator(Program *program, const char *function, const char *allocator) {
    program_define(program,
                   "\nstatic void *%s(size_t bytes) {\n    void *pointer;\n    %s\n    return pointer;\n}",
                   function, find_allocator(allocator)->code);
}

void calls_releaser(Program *program, const char *function, const char *releaser) {
    const char *code = releasers[0].code;
    for (size_t i = 0; i < G_N_ELEMENTS(releasers); i++)
        if (strcmp(releaser, releasers[i].name) == 0) code = releasers[i].code;
    program_define(program, "\nstatic cudaError_t %s(void *volatile pointer) {\n    %s\n}", function, code);
}

const char *calls_right_releaser(const char *allocator) {
    return find_allocator(allocator)->releaser;
}

const char *calls_stream(const char *kind) {
    if (strcmp(kind, "legacy") == 0) return "cudaStreamLegacy";
    if (strcmp(kind, "per-thread") == 0) return "cudaStreamPerThread";
    if (strcmp(kind, "blocking") == 0) return "new_stream(cudaStreamDefault)";
    return "new_stream(cudaStreamNonBlocking)";
}

void calls_device_heap(Program *program, const json_t *witness, int64_t bytes) {
    program_element(program, witness_text(witness, "element_type", NULL), bytes);
    program_define(program, "constexpr long long kBytes = %" PRId64 ", kCount = kBytes / sizeof(Element);\n",
                   bytes);
    const char *take = "new Element[kCount]";
    const char *give_back = "delete[] block";
    if (witness_is(witness, "allocator", "malloc") || witness_is(witness, "allocator", "cudaMalloc")) {
        take = "(Element *)malloc(kBytes)";
        give_back = "free(block)";
    } else if (witness_is(witness, "allocator", "new")) {
        program_define(program, "struct Object { Element fields[kCount]; };");
        take = "(Element *)new Object";
        give_back = "delete (Object *)block";
    }
    program_define(program, "__device__ __noinline__ Element *take() { return %s; }", take);
    program_define(program, "__device__ __noinline__ void give_back(Element *block) { %s; }", give_back);
}

const char *calls_transfer(const json_t *witness, const char *path) {
    bool queued = witness_mentions(witness, path, "Async");
    if (witness_mentions(witness, path, "Memset"))
        return queued ? "WATCH(cudaMemsetAsync(pointer, 1, kBytes));"
                      : "WATCH(cudaMemset(pointer, 1, kBytes));";
    if (witness_is(witness, "role", "source"))
        return queued ? "WATCH(cudaMemcpyAsync(other, pointer, kBytes, cudaMemcpyDefault));"
                      : "WATCH(cudaMemcpy(other, pointer, kBytes, cudaMemcpyDefault));";
    return queued ? "WATCH(cudaMemcpyAsync(pointer, other, kBytes, cudaMemcpyDeviceToDevice));"
                  : "WATCH(cudaMemcpy(pointer, other, kBytes, cudaMemcpyDeviceToDevice));";
}

void calls_operation(Program *program, const char *function, const json_t *operation, int fill_byte) {
    g_autofree char *fill = g_strdup_printf("SETUP(cudaMemsetAsync(data, %d, bytes, stream));", fill_byte);
    bool writes = witness_flag(operation, "writes", true);
    const char *code = writes ? "move<<<32, 256, 0, stream>>>(data, other, bytes);"
                              : "move<<<32, 256, 0, stream>>>(other, data, bytes);";
    // Before an allocation and after a release the bytes are another owner's, whose write stands for the
    // call.
    if (witness_is(operation, "kind", "memset") || witness_is(operation, "kind", "allocation") ||
        witness_is(operation, "kind", "release"))
        code = fill;
    else if (witness_is(operation, "kind", "copy"))
        code = writes ? "SETUP(cudaMemcpyAsync(data, other, bytes, cudaMemcpyDefault, stream));"
                      : "SETUP(cudaMemcpyAsync(other, data, bytes, cudaMemcpyDefault, stream));";
    program_define(
        program,
        "\nstatic void %s(cudaStream_t stream, char *data, char *other, long long bytes) {\n    %s\n}",
        function, code);
}
