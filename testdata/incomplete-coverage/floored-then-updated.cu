// The second kernel adds to what the first left out.
__global__ void square(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = float(i) * i;
}

__global__ void bump(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] += 1;
}

void run(float *host, int n) {
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    square<<<n / 256, 256>>>(out, n);  // expect: incomplete-coverage
    bump<<<(n + 255) / 256, 256>>>(out, n);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
