__global__ void halve_until_small(float *x) {
  float value = x[threadIdx.x];
  while (__syncthreads_or(value > 1)) {
    value /= 2;
    __syncthreads();
  }
  x[threadIdx.x] = value;
}

void run(float *x) { halve_until_small<<<1, 128>>>(x); }
