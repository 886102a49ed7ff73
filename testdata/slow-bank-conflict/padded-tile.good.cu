__global__ void transpose(float *out, const float *in, int side) {
    __shared__ float tile[32][33];
    for (int row = threadIdx.y; row < 32; row += 8)
        tile[row][threadIdx.x] = in[(blockIdx.y * 32 + row) * side + blockIdx.x * 32 + threadIdx.x];
    __syncthreads();
    for (int row = threadIdx.y; row < 32; row += 8)
        out[(blockIdx.x * 32 + row) * side + blockIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][row];
}

void turn(float *out, const float *in) { transpose<<<dim3(32, 32), dim3(32, 8)>>>(out, in, 1024); }
