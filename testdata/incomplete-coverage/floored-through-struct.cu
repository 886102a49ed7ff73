// The buffer reaches the kernel in a struct.
struct Span {
    float *data;
    int size;
};

__global__ void square(Span out) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < out.size) out.data[i] = float(i) * i;
}

void run(float *host, int n) {
    Span out = {nullptr, n};
    cudaMalloc(&out.data, n * sizeof(float));
    square<<<n / 256, 256>>>(out);  // expect: incomplete-coverage
    cudaMemcpy(host, out.data, n * sizeof(float), cudaMemcpyDeviceToHost);
}
