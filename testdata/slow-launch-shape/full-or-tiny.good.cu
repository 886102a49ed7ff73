__global__ void scale(float *x, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) x[i] *= 2;
}

void scale_all(float *x) {
    scale<<<1000, 128>>>(x, 100000);
    scale<<<1, 10>>>(x, 10);
    scale<<<1000, 256, 40000>>>(x, 256000);
}
