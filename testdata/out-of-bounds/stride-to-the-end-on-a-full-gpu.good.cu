__global__ void clear(float *values, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        values[i] = 0;
}

float *make_zeros(int n) {
    float *values;
    cudaMalloc(&values, n * sizeof(float));
    cudaDeviceProp gpu;
    cudaGetDeviceProperties(&gpu, 0);
    clear<<<4 * gpu.multiProcessorCount, 128>>>(values, n);
    return values;
}
