#include <algorithm>
// With more than 65536 * 8 items a warp goes round twice, and nothing
// separates the reads of `window` in one round from the write in the next.
__global__ void lookup(long items, const int *keys, int *out) {
    __shared__ int window[256];
    int sum = 0;
    for (long i = (blockIdx.x * 256 + threadIdx.x) / 32; i < items; i += 8 * gridDim.x) {
        window[threadIdx.x] = keys[i + threadIdx.x]; // expect: shared-race
        __syncwarp();
        sum += window[threadIdx.x ^ 16];
    }
    atomicAdd(out, sum);
}
void go(long items, const int *keys, int *out) {
    size_t blocks = std::min<size_t>((items - 1) / 8 + 1, 65536);
    lookup<<<blocks, 256>>>(items, keys, out);
}
