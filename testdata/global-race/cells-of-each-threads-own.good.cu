// Each thread bins into a row of its own, which starts where a table or its index says.
__global__ void by_table(const float *x, const int *starts, float *cells, float width, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) cells[starts[i] + (int)(x[i] / width)] += 1;
}

__global__ void by_index(const float *x, float *cells, float width, int row_length, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float *row = cells + (size_t)i * row_length;
    row[(int)(x[i] / width)] += 1;
}

void bin_all(const float *x, const int *starts, float *cells, float width, int row_length, int n) {
    by_table<<<(n + 127) / 128, 128>>>(x, starts, cells, width, n);
    by_index<<<(n + 127) / 128, 128>>>(x, cells, width, row_length, n);
}
