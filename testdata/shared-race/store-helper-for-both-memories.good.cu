__device__ void put(float *address, float value) { *address = value; }

__global__ void mirror(float *out, const float *in, int rounds) {
  __shared__ float tile[64];
  float sum = 0;
  for (int round = 0; round < rounds; round++) {
    put(&tile[threadIdx.x], in[round * 64 + threadIdx.x]);
    __syncthreads();
    sum += tile[63 - threadIdx.x];
    __syncthreads();
  }
  put(&out[blockIdx.x * 64 + threadIdx.x], sum);
}

void run(const float *in, int n, int rounds) {
  float *out;
  cudaMalloc(&out, (n + 63) / 64 * 64 * sizeof(float));
  mirror<<<(n + 63) / 64, 64>>>(out, in, rounds);
}
