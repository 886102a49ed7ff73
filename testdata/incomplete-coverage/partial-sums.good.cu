// The buffer has room for more blocks than are launched.
__global__ void firsts(const float *in, float *out) {
    if (threadIdx.x == 0) out[blockIdx.x] = in[blockIdx.x * blockDim.x];
}

void run(const float *in, float *host, int n) {
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    firsts<<<n / 256, 256>>>(in, out);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
