// The border is left out on purpose.
__global__ void smooth(const float *in, float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
    if (i < n - 1) out[i] = in[i - 1] + in[i + 1];
}

void run(const float *in, float *host, int n) {
    if (n < 3) return;
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    smooth<<<(n - 2 + 255) / 256, 256>>>(in, out, n);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
