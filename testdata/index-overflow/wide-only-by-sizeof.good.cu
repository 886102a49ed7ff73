// The 64 bits come from sizeof, and not from the writer.
__global__ void clear(float *m, int rows, int cols) {
    const int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y;
    if (col < cols) m[row * cols + col] = 0;
}

float *zeros(int rows, int cols) {
    float *m;
    cudaMalloc(&m, sizeof(float) * rows * cols);
    clear<<<dim3((cols + 255) / 256, rows), 256>>>(m, rows, cols);
    return m;
}
