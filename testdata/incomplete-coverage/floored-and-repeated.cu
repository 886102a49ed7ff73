// Launching it again fills no more.
__global__ void square(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = float(i) * i;
}

void run(float *host) {
    const int n = 1000;
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    for (int round = 0; round < 20; round++) square<<<n / 256, 256>>>(out, n);  // expect: incomplete-coverage
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
