#include <cstdio>

__global__ void advance(float *x) { x[blockIdx.x * 256 + threadIdx.x] = 1; }

void waits(float *x, int steps) {
    for (int step = 0; step < steps; step++) {
        advance<<<64, 256>>>(x);
        cudaDeviceSynchronize();  // expect: slow-host-loop
    }
}

void allocates() {
    for (int step = 0; step < 1000; step++) {
        float *x;
        cudaMalloc(&x, 64 * 256 * sizeof(float));  // expect: slow-host-loop #2
        advance<<<64, 256>>>(x);
        cudaFree(x);
    }
}

void copies(float *x) {
    float error = 1;
    while (error > 0.1f) {
        advance<<<64, 256>>>(x);
        cudaMemcpy(&error, x, sizeof error, cudaMemcpyDeviceToHost);  // expect: slow-host-loop #3
    }
}
