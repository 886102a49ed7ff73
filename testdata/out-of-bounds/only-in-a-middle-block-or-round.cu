// Neither the first nor the last block or round goes wrong, and no test singles out the one that does.
__global__ void scatter(float *out) {
    out[blockIdx.x * 37 % 100 * 32 + threadIdx.x] = 1; // expect: out-of-bounds
}

__global__ void cycle(float *out) {
    __shared__ float ring[96];
    for (int step = 0; step < 50000; step++) ring[step / 1000 * 7 % 50 + threadIdx.x + 16] = step; // expect: out-of-bounds #2
    out[threadIdx.x] = 0;
}

int main() {
    float *out;
    cudaMalloc(&out, 99 * 32 * sizeof(float));
    scatter<<<50, 32>>>(out);
    cycle<<<1, 32>>>(out);
    cudaFree(out);
}
