// The second kernel covers what the first left out.
__global__ void square(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = float(i) * i;
}

__global__ void negate(const float *in, float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = -in[i];
}

void run(float *result, int n) {
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    square<<<n / 256, 256>>>(out, n);  // expect: incomplete-coverage
    negate<<<(n + 127) / 128, 128>>>(out, result, n);
}
