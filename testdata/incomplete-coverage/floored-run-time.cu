// Nothing makes n a multiple of the block.
__global__ void square(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = float(i) * i;
}

void run(float *host, int n) {
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    square<<<n / 256, 256>>>(out, n);  // expect: incomplete-coverage
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
