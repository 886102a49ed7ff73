// Only blocks that lie 24 apart write the same row.
__global__ void fold(float *out) {
    out[blockIdx.x % 24 * 32 + threadIdx.x] = blockIdx.x; // expect: global-race
}

int main() {
    float *out;
    cudaMalloc(&out, 24 * 32 * sizeof(float));
    fold<<<30, 32>>>(out);
    cudaFree(out);
}
