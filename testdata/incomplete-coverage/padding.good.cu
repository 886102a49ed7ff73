// The buffer has spare elements, which are only copied.
__global__ void number(float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = threadIdx.x; }

void run(float *host) {
    const int n = 1024 + 32;
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    number<<<4, 256>>>(out);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
