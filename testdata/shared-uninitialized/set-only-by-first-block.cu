__global__ void scale(float *x, const float *factor) {
  __shared__ float cached;  // expect: shared-uninitialized
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0) cached = *factor;
  __syncthreads();
  x[i] *= cached;  // expect: shared-uninitialized
}

void run(float *x, const float *factor) { scale<<<4, 64>>>(x, factor); }
