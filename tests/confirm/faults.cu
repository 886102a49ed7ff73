// One fault for each way in which a harness watches a kernel. Each host function is named for its test.
// With -DSOUND=1 the faults inside the kernels are gone and every place stays where it is, so a finding from
// the other build is a false alarm there.
#include <cuda_runtime.h>
#include <stdlib.h>

#ifndef SOUND
#define SOUND 0
#endif
#if SOUND
#define IF_SOUND(...) __VA_ARGS__
#else
#define IF_SOUND(...)
#endif

template <class T> static T *on_device(size_t count) {
    T *pointer;
    cudaMalloc(&pointer, count * sizeof(T));
    return pointer;
}

struct Row {
    float scale;
    float *cells;
    int count;
};
__global__ void struct_argument(Row row) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < row.count + !SOUND) row.cells[i] *= row.scale;
}
void run_struct_argument() { struct_argument<<<2, 64>>>(Row{0.5f, on_device<float>(100), 100}); }

namespace settings {
static __constant__ int last;
}
__global__ void symbol(int *out) {
    if (threadIdx.x + SOUND <= settings::last) out[threadIdx.x] = 1;
}
void run_symbol() {
    int count = 40;
    cudaMemcpyToSymbol(settings::last, &count, sizeof count);
    symbol<<<1, 64>>>(on_device<int>(count));
}

__global__ void pointer_table(int **rows) { rows[1][threadIdx.x + !SOUND] = 1; }
void run_pointer_table() {
    int *rows[2] = {on_device<int>(64), on_device<int>(32)}, **table = on_device<int *>(2);
    cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
    pointer_table<<<1, 32>>>(table);
}

__global__ void overloaded(char *out) { out[threadIdx.x] = 0; }
__global__ void overloaded(int *out, int count) {
    if (threadIdx.x + SOUND <= count) out[threadIdx.x] = 0;
}
void run_overloaded() {
    overloaded<<<1, 8>>>(on_device<char>(8));
    overloaded<<<1, 32>>>(on_device<int>(20), 20);
}

__device__ int cell(const int *row, int at) { return row[at]; }
__global__ void shared_array(int *out) {
    __shared__ int left[64], right[64];
    left[threadIdx.x] = right[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = cell(right, threadIdx.x) + cell(left, threadIdx.x + !SOUND);
}
void run_shared_array() { shared_array<<<1, 64>>>(on_device<int>(64)); }

__global__ void local_array(int *out) {
    int powers[4];
    for (int k = 0; k + SOUND <= 4; k++) powers[k] = threadIdx.x << k;
    out[threadIdx.x] = powers[threadIdx.x % 4];
}
void run_local_array() { local_array<<<1, 32>>>(on_device<int>(32)); }

__constant__ float weights[8];
__global__ void constant_array(float *out) { out[threadIdx.x] = weights[threadIdx.x % (9 - SOUND)]; }
void run_constant_array() { constant_array<<<1, 32>>>(on_device<float>(32)); }

__global__ void dynamic_size(int *out) {
    extern __shared__ int slots[];
    slots[threadIdx.x + !SOUND] = threadIdx.x;
    out[threadIdx.x] = 1;
}
void run_dynamic_size() { dynamic_size<<<1, 32, 32 * sizeof(int)>>>(on_device<int>(32)); }

__global__ void dynamic_alias(int *out) {
    extern __shared__ int lows[];
    extern __shared__ int highs[];
    lows[threadIdx.x] = 1;
    highs[threadIdx.x + 32 * SOUND] = 2;
    out[threadIdx.x] = lows[threadIdx.x] + highs[threadIdx.x + 32 * SOUND];
}
void run_dynamic_alias() { dynamic_alias<<<1, 32, 64 * sizeof(int)>>>(on_device<int>(32)); }

__global__ void shared_race(int *out) {
    __shared__ int row[64];
    row[threadIdx.x] = threadIdx.x;
    IF_SOUND(__syncthreads());
    out[threadIdx.x] = row[63 - threadIdx.x];
}
void run_shared_race() { shared_race<<<1, 64>>>(on_device<int>(64)); }

__global__ void atomic_race(int *out) {
    __shared__ int total;
    if (threadIdx.x == 40) total = 0;
    IF_SOUND(__syncthreads());
    if (threadIdx.x < 32) atomicAdd(&total, 1);
    __syncthreads();
    out[threadIdx.x] = total;
}
void run_atomic_race() { atomic_race<<<1, 64>>>(on_device<int>(64)); }

__global__ void global_race(int *stage, int *out) {
    stage[threadIdx.x] = threadIdx.x;
    IF_SOUND(__syncthreads());
    out[threadIdx.x] = stage[63 - threadIdx.x];
}
void run_global_race() { global_race<<<1, 64>>>(on_device<int>(64), on_device<int>(64)); }

__device__ int lock;
__global__ void race_of_blocks(volatile int *total) {
    IF_SOUND(while (atomicCAS(&lock, 0, 1)) {} __threadfence());
    *total += blockIdx.x;
    IF_SOUND(__threadfence(); atomicExch(&lock, 0));
}
void run_race_of_blocks() { race_of_blocks<<<4, 1>>>(on_device<int>(1)); }

__global__ void barrier(int *out, int count) {
    if (SOUND || threadIdx.x < count) {
        __syncthreads();
        out[threadIdx.x] = 1;
    }
}
void run_barrier() { barrier<<<1, 64>>>(on_device<int>(64), 32); }

__global__ void overflow(const char *in, char *out, int width) {
    out[blockIdx.x] = in[(blockIdx.x IF_SOUND(+ 0LL)) * width];
}
void run_overflow() { overflow<<<5, 1>>>(on_device<char>(5LL << 30), on_device<char>(5), 1 << 30); }

struct Node {
    int cells[1024];
    __device__ Node() { cells[0] = 1; }
};
__global__ void heap_loop(int rounds, int *out) {
    for (int round = 0; round < rounds; round++) {
        Node *node = new Node;
        *out += node->cells[0];
        IF_SOUND(delete node);
    }
}
void run_heap_loop() { heap_loop<<<1, 1>>>(5000, on_device<int>(1)); }

__global__ void heap_size(char **blocks) { blocks[threadIdx.x] = (char *)malloc(SOUND ? 64 : 1 << 20); }
void run_heap_size() { heap_size<<<1, 32>>>(on_device<char *>(32)); }

__global__ void host_pointer(const int *in, int *out) {
    if (!SOUND) out[threadIdx.x] = in[threadIdx.x];
}
void run_host_pointer() { host_pointer<<<1, 32>>>((int *)calloc(32, sizeof(int)), on_device<int>(32)); }

__global__ void null_argument(const int *in, int *out) {
    if (!SOUND) out[threadIdx.x] = in[threadIdx.x];
}
void run_null_argument() { null_argument<<<1, 32>>>(nullptr, on_device<int>(32)); }

__global__ void coverage(float *out, int count) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += SOUND ? blockDim.x : count) out[i] = 1;
}
void run_coverage(float *result) {
    float *out = on_device<float>(300);
    coverage<<<300 / 256, 256>>>(out, 300);
    cudaMemcpy(result, out, 300 * sizeof(float), cudaMemcpyDeviceToHost);
}

// Only here is the size of the heap known.
int main(int count, char **) { count > 1 ? run_heap_loop() : run_heap_size(); }
