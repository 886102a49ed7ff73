// Nothing says that the writer expects more than 2^31 elements.
__global__ void clear(float *m, int rows, int cols) {
    const int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y;
    if (col < cols) m[row * cols + col] = 0;
}

float *zeros(int rows, int cols) {
    float *m;
    cudaMalloc(&m, rows * cols * sizeof(float));
    clear<<<dim3((cols + 255) / 256, rows), 256>>>(m, rows, cols);
    return m;
}
