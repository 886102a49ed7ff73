// The caller gets a buffer whose end is garbage.
__global__ void square(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = float(i) * i;
}

float *squares(int n) {
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    square<<<n / 256, 256>>>(out, n);  // expect: incomplete-coverage
    return out;
}
