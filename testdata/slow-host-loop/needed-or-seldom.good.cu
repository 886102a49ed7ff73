#include <cstdio>

__global__ void advance(float *x) { x[blockIdx.x * 256 + threadIdx.x] = 1; }

void reads_results(float *managed, int steps) {
    for (int step = 0; step < steps; step++) {
        advance<<<64, 256>>>(managed);
        cudaDeviceSynchronize();
        printf("%f\n", managed[0]);
    }
}

void now_and_then(float *x, int steps) {
    for (int step = 0; step < steps; step++) {
        advance<<<64, 256>>>(x);
        if (step % 100 == 0) cudaDeviceSynchronize();
    }
}

void few_rounds(float *x) {
    for (int step = 0; step < 3; step++) {
        advance<<<64, 256>>>(x);
        cudaDeviceSynchronize();
    }
}
