__global__ void put_on_diagonal(float *matrix, const float *values, int side, int total) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > total) return;
    if (i % side == i / side)
        matrix[i] = values[i / side];  // expect: out-of-bounds
    else
        matrix[i] = 0;  // expect: out-of-bounds
}

void make_diagonal(float *matrix, const float *values, int side, int total) {
    put_on_diagonal<<<(total + 255) / 256, 256>>>(matrix, values, side, total);
}
