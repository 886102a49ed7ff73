// The "user's" kernels that the harness samples launch. A sample finds its lines by their `@` labels.
#include <cuda_runtime.h>

#define T 256 // A harness must survive macros and names that are also its own.
constexpr int kBlock = T;
int clean = 0;
void defined_in_another_file();

__global__ void stencil(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i + 1] - in[i]; // @stencil
}

__global__ void shift_left(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i - 1]; // @shift_left
}

namespace tiles {
template <typename Item, int Tile> __global__ void sum(const Item *items, int n, Item *out) {
    __shared__ Item tile[Tile];
    Item total = 0;
    for (int base = 0; base < n; base += Tile) {
        tile[threadIdx.x] = items[base + threadIdx.x]; // @sum
        __syncthreads();
        for (int k = 0; k < Tile; k++) total += tile[k]; // @sum
    }
    out[blockIdx.x * blockDim.x + threadIdx.x] = total;
}
} // namespace tiles

__global__ void fold(int *out, bool waits) {
    __shared__ volatile int part[kBlock];
    part[threadIdx.x] = threadIdx.x; // @fold
    if (waits) __syncwarp();
    out[threadIdx.x] = part[threadIdx.x ^ 1]; // @fold
}

__global__ void accumulate(const int *in, int *total, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) *total += in[i]; // @accumulate
}

__global__ void count_up(int amount, int *out) {
    __shared__ int running;
    atomicAdd(&running, amount); // @count_up
    __syncthreads();
    if (threadIdx.x == 0) out[blockIdx.x] = running;
}

__global__ void guarded_barrier(float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        __syncthreads(); // @guarded_barrier
        out[i] = 1;
    }
}

__global__ void warp_sum(const int *in, int n, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int value = in[i];
    for (int d = 16; d > 0; d /= 2) value += __shfl_down_sync(~0u, value, d); // @warp_sum
    if (threadIdx.x % 32 == 0) atomicAdd(out, value);
}

__global__ void half_mask(int *out) {
    __syncwarp(0xffff); // @half_mask
    out[threadIdx.x] = 1;
}

__global__ void half_votes(unsigned *out) {
    unsigned votes = 0;
    if (threadIdx.x % 32 < 16) votes = __ballot_sync(~0u, 1); // @half_votes
    __syncthreads();
    out[threadIdx.x] = votes;
}

__global__ void scatter(char *out, int stride, int divisor) {
    out[int(threadIdx.x * stride) / divisor] = 1; // @scatter
}

int main() {
    defined_in_another_file();
}
