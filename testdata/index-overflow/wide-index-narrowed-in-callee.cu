// The kernel keeps its row in 64 bits, and the helper takes it as an int.
__device__ float first_of(const float *m, int row, int cols) { return m[row * cols]; }  // expect: index-overflow

__global__ void firsts(const float *m, float *out, int cols) {
    const long long row = gridDim.x - 1 - blockIdx.x;
    out[row] = first_of(m, row, cols) + m[row * cols + 1];
}

void run(float *out, int rows, int cols) {
    float *m;
    cudaMalloc(&m, 1LL * rows * cols * sizeof(float));
    firsts<<<rows, 1>>>(m, out, cols);
}
