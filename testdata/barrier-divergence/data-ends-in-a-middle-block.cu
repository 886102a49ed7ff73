__global__ void twice(float *x, int n) {
  for (int i = blockIdx.x * 128 + threadIdx.x; i < n; i += gridDim.x * 128) {  // expect: barrier-divergence
    x[i] *= 2;
    __syncthreads();  // expect: barrier-divergence
  }
}
void run(float *x) { twice<<<32, 128>>>(x, 1000003); }
