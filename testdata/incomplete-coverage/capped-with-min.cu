// The grid stops growing, and the kernel has no loop.
__global__ void square(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = float(i) * i;
}

void run(float *host, int n) {
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    square<<<min((n + 255) / 256, 1024), 256>>>(out, n);  // expect: incomplete-coverage
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
