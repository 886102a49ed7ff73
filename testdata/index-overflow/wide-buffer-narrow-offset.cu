// The buffer is sized in 64 bits, and the kernel finds its way in it with 32.
__global__ void clear(float *m, int rows, int cols) {
    const int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y;
    if (col < cols) m[row * cols + col] = 0;  // expect: index-overflow
}

float *zeros(int rows, int cols) {
    float *m;
    cudaMalloc(&m, size_t(rows) * cols * sizeof(float));
    clear<<<dim3((cols + 255) / 256, rows), 256>>>(m, rows, cols);
    return m;
}
