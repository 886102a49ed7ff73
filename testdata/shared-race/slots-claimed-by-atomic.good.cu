__global__ void compact(const int *in, int *out) {
  __shared__ int kept[128], count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  if (in[threadIdx.x] > 0) kept[atomicAdd(&count, 1)] = in[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < count) out[threadIdx.x] = kept[threadIdx.x];
}

void run(const int *in, int *out) { compact<<<1, 128>>>(in, out); }
