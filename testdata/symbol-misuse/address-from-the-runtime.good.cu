__device__ float table[64];

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

void init() {
  float *address;
  cudaGetSymbolAddress((void **)&address, table);
  cudaMemset(address, 0, sizeof table);
  fill<<<1, sizeof table / sizeof table[0]>>>(address);
}
