// The user may ask for more than 64 blocks cover.
#include <cstdlib>
__global__ void square(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = float(i) * i;
}

int main(int, char **argv) {
    const int n = atoi(argv[1]);
    float *host = (float *)malloc(n * sizeof(float));
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    square<<<64, 256>>>(out, n);  // expect: incomplete-coverage
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}
