// The remainder is uploaded.
__global__ void square(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = float(i) * i;
}

void run(float *host) {
    const int n = 1000;
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    square<<<n / 256, 256>>>(out, n);
    cudaMemcpy(out + 768, host, (n - 768) * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
