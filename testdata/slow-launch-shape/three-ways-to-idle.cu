__global__ void scale(float *x, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) x[i] *= 2;
}

void scale_all(float *x) {
    scale<<<1000, 100>>>(x, 100000);  // expect: slow-launch-shape
    scale<<<1, 256>>>(x, 1 << 20);  // expect: slow-launch-shape #2
    scale<<<1000, 32, 40000>>>(x, 32000);  // expect: slow-launch-shape #3
}
