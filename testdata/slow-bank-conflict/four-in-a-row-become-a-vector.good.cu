__global__ void sum_fours(float *out, const float *in) {
    __shared__ float values[1024];
    for (int i = threadIdx.x; i < 1024; i += 256) values[i] = in[blockIdx.x * 1024 + i];
    __syncthreads();
    float sum = values[0];
    for (int k = 0; k < 4; k++) sum += values[4 * threadIdx.x + k];
    out[blockIdx.x * 256 + threadIdx.x] = sum;
}

void sum_all(float *out, const float *in) { sum_fours<<<1024, 256>>>(out, in); }
