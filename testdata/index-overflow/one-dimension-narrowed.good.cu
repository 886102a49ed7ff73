// A length that is merely narrowed is no offset that overflows.
#include <vector>
__global__ void scale(float *x, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] *= 2;
}
void run(std::vector<float> &v, size_t count, float *device) {
    int n = v.size();
    int other = count;
    cudaMemcpy(device, v.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    scale<<<(n + 255) / 256, 256>>>(device + other, n);
    v[n - 1] = v[other];
}
