__device__ unsigned finished;

__global__ void sum(const float *in, float *partials, float *total) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    partials[blockIdx.x] = in[blockIdx.x];
    __threadfence();
    is_last = atomicInc(&finished, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (is_last && threadIdx.x == 0) {
    float result = 0;
    for (int b = 0; b < gridDim.x; ++b) result += partials[b];
    *total = result;
    finished = 0;
  }
}

void run(const float *in, float *partials, float *total) { sum<<<16, 64>>>(in, partials, total); }
