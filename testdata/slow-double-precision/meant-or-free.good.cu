__global__ void relax(float *values, int rounds) {
    float x = values[threadIdx.x] * 0.3;
    double total = 0;
    for (int round = 0; round < rounds; round++) {
        x = x * 0.5;
        x = x * 0.9f + 0.1f;
        x *= sqrtf(2.0f / 3.14159);
        if (x > 0.0) total += x * 0.1;
        x = x - total * 0.1;
    }
    values[threadIdx.x] = x;
}

void relax_all(float *values, int rounds) { relax<<<1, 256>>>(values, rounds); }
