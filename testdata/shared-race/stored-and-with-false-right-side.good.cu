// The last lane of each warp never looks at its right neighbour, whatever the count is.
__global__ void __launch_bounds__(256) neighbours(const int *count, int *out) {
    __shared__ int cells[256];
    int t = threadIdx.x + threadIdx.y * blockDim.x;
    bool looks_right = t < *count - 1 && (~t & 31) != 0;
    cells[t] = out[t];
    __syncwarp();
    if (looks_right) out[t] = cells[t + 1];
}
