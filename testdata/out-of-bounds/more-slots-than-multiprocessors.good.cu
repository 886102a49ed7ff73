// No GPU has 1,024 multiprocessors.
__global__ void partial_sums(const float *in, float *sums, int n) {
    float sum = 0;
    for (int i = blockIdx.x; i < n; i += gridDim.x) sum += in[i];
    sums[blockIdx.x] = sum;
}

void sum_all(const float *in, int n) {
    int processors = 0;
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    float *sums;
    cudaMalloc(&sums, 1024 * sizeof(float));
    partial_sums<<<processors, 1>>>(in, sums, n);
    cudaFree(sums);
}
