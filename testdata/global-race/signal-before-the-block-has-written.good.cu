__device__ unsigned finished;

__global__ void sum(const float *in, float *partials, float *total) {
  __shared__ bool is_last;
  partials[blockIdx.x * 64 + threadIdx.x] = in[blockIdx.x * 64 + threadIdx.x];
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) is_last = atomicAdd(&finished, 1) == gridDim.x - 1;
  __syncthreads();
  if (!is_last) return;
  __threadfence();
  float result = 0;
  for (int b = 0; b < gridDim.x; ++b) result += partials[b * 64 + threadIdx.x];
  total[threadIdx.x] = result;
}

void run(const float *in, float *partials, float *total) { sum<<<16, 64>>>(in, partials, total); }
