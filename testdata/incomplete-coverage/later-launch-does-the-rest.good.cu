// A second launch takes the remainder.
__global__ void square(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = float(i) * i;
}

void run(float *host, int n) {
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    square<<<n / 256, 256>>>(out, n);
    if (n % 256) square<<<1, 256>>>(out + n / 256 * 256, n % 256);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
