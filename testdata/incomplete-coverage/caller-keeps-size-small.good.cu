// One block, and callers that are out of sight.
__global__ void square(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = float(i) * i;
}

void run(float *host, int n) {
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    square<<<1, 256>>>(out, n);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
