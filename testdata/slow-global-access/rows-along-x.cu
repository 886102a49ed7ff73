__global__ void multiply(const float *a, const float *b, float *c, int n) {
    const int row = blockIdx.x * 32 + threadIdx.x, column = blockIdx.y * 32 + threadIdx.y;
    if (row >= n || column >= n) return;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];  // expect: slow-global-access
    c[row * n + column] = sum;
}

void product(const float *a, const float *b, float *c, int n) {
    multiply<<<dim3((n + 31) / 32, (n + 31) / 32), dim3(32, 32)>>>(a, b, c, n);
}
