// The host refuses a size that the grid would not cover.
#include <cstdlib>
__global__ void square(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = float(i) * i;
}

int main(int, char **argv) {
    const int n = atoi(argv[1]);
    float *host = (float *)malloc(n * sizeof(float));
    if (n > 64 * 256) return 1;
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    square<<<64, 256>>>(out, n);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
