// The same with a branch.
__global__ void square(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = float(i) * i;
}

void run(float *host, int n) {
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    int blocks = (n + 255) / 256;
    if (blocks > 65535) blocks = 65535;
    square<<<blocks, 256>>>(out, n);  // expect: incomplete-coverage
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
