// With no guard it might be padding, but the host reads it.
__global__ void number(float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = threadIdx.x; }

float run(float *host) {
    const int n = 1000;
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    number<<<n / 256, 256>>>(out);  // expect: incomplete-coverage
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
    float sum = 0;
    for (int i = 0; i < n; i++) sum += host[i];
    return sum;
}
