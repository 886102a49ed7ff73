// The index reaches n only where n is a multiple of 7.
#include <cstdlib>

__global__ void weeks(const float *in, float *out, int n) {
    const int i = threadIdx.x + blockIdx.x * blockDim.x;
    if (i < n) out[i] = in[(i + 1) / 7 * 7]; // expect: out-of-bounds
}

int main(int, char **argv) {
    const int n = atoi(argv[1]);
    float *in, *out;
    cudaMalloc(&in, n * sizeof(float));
    cudaMalloc(&out, n * sizeof(float));
    weeks<<<(n + 63) / 64, 64>>>(in, out, n);
    cudaFree(in);
    cudaFree(out);
}
