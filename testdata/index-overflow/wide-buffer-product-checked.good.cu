// The host refuses a matrix whose offsets would not fit.
__global__ void clear(float *m, int rows, int cols) {
    const int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y;
    if (col < cols) m[row * cols + col] = 0;
}

float *zeros(int rows, int cols) {
    if (size_t(rows) * cols > 2147483647) return nullptr;
    float *m;
    cudaMalloc(&m, size_t(rows) * cols * sizeof(float));
    clear<<<dim3((cols + 255) / 256, rows), 256>>>(m, rows, cols);
    return m;
}
