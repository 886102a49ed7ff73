// The function may well refuse a size that is no multiple.
void validate(int n);

__global__ void square(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = float(i) * i;
}

void run(float *host, int n) {
    validate(n);
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    square<<<n / 256, 256>>>(out, n);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
