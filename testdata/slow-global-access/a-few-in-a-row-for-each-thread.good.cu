__global__ void halve(float *values, int each) {
    const int first = (blockIdx.x * blockDim.x + threadIdx.x) * each;
    for (int k = 0; k < each; k++) values[first + k] /= 2;
}

void halve_all(float *values) { halve<<<1024, 256>>>(values, 8); }
