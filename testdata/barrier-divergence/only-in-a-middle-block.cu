// The count is a whole block in the first and the last, and less in some between.
__global__ void rows(float *out) {
    __shared__ float row[64];
    const int count = 64 - blockIdx.x * 5 % 9;
    row[threadIdx.x] = threadIdx.x;
    if (threadIdx.x < count) __syncthreads(); // expect: barrier-divergence
    out[blockIdx.x * 64 + threadIdx.x] = row[threadIdx.x];
}

int main() {
    float *out;
    cudaMalloc(&out, 19 * 64 * sizeof(float));
    rows<<<19, 64>>>(out);
    cudaFree(out);
}
