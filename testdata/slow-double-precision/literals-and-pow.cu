__device__ float damped(float x) { return x * 0.9 + 0.1; }  // expect: slow-double-precision

__global__ void relax(float *values, int rounds) {
    float x = values[threadIdx.x], energy = 0;
    for (int round = 0; round < rounds; round++) {
        x = damped(x);
        energy += pow(x, 1.5);  // expect: slow-double-precision #2
    }
    values[threadIdx.x] = energy;
}

void relax_all(float *values, int rounds) { relax<<<1, 256>>>(values, rounds); }
