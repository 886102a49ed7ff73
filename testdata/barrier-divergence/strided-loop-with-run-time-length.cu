__global__ void twice(float *x, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {  // expect: barrier-divergence
    x[i] *= 2;
    __syncthreads();  // expect: barrier-divergence
  }
}

void run(float *x, int n) { twice<<<(n + 1023) / 1024, 256>>>(x, n); }
