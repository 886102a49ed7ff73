// Only the lower triangle is wanted.
__global__ void lower(float *out, int side) {
    const int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    if (row < side && col < row) out[row * side + col] = row - col;
}

void run(float *host) {
    const int side = 200, n = side * side;
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    lower<<<dim3(13, 13), dim3(16, 16)>>>(out, side);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
