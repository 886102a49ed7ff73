// The host sums all of a managed buffer.
__global__ void square(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = float(i) * i;
}

float total(int n) {
    float *out, sum = 0;
    cudaMallocManaged(&out, n * sizeof(float));
    square<<<n / 256, 256>>>(out, n);  // expect: incomplete-coverage
    cudaDeviceSynchronize();
    for (int i = 0; i < n; i++) sum += out[i];
    return sum;
}
