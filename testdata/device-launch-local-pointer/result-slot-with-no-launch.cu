__global__ void count(const int *in, int *total) { atomicAdd(total, in[threadIdx.x]); }

__global__ void parent(const int *in, int *out) {
  int total = 0;
  count<<<1, 32>>>(in, &total);  // expect: device-launch-local-pointer
  out[blockIdx.x * blockDim.x + threadIdx.x] = total;
}
