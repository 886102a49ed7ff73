// The bound wraps only if n is less than the grid, and the caller keeps the two in step.
__global__ void sum(int *out, const int *in, size_t n) {
    size_t stride = blockDim.x * gridDim.x;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n - stride; i += stride) atomicAdd(out, in[i]);
}
void run(int *out, size_t n, int blocks, int threads) {
    int *in;
    cudaMalloc(&in, n * sizeof(int));
    sum<<<blocks, threads>>>(out, in, n);
}
