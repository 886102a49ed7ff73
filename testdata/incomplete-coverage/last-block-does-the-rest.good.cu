// The grid is rounded down, and its last block runs on to the end.
__global__ void square(float *out, int n) {
    const int start = blockIdx.x * blockDim.x, end = blockIdx.x == gridDim.x - 1 ? n : min(n, start + blockDim.x);
    for (int i = start + threadIdx.x; i < end; i += blockDim.x) out[i] = float(i) * i;
}

void run(float *host, int n) {
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    square<<<n / 256, 256>>>(out, n);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
