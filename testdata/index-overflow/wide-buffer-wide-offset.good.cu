// Both are in 64 bits.
__global__ void clear(float *m, int rows, int cols) {
    const int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y;
    if (col < cols) m[size_t(row) * cols + col] = 0;
}

float *zeros(int rows, int cols) {
    float *m;
    cudaMalloc(&m, size_t(rows) * cols * sizeof(float));
    clear<<<dim3((cols + 255) / 256, rows), 256>>>(m, rows, cols);
    return m;
}
