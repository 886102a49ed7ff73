// 64 blocks of 16 KiB; counting every thread would give 256 MiB.
__global__ void per_block(int *out) {
  __shared__ int *table;
  if (threadIdx.x == 0) table = new int[4096];
  __syncthreads();
  if (!table) return;
  table[threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 0) {
    out[blockIdx.x] = table[255];
    delete[] table;
  }
}

int main() {
  int *out;
  cudaMalloc(&out, 64 * sizeof(int));
  per_block<<<64, 256>>>(out);
  return cudaDeviceSynchronize();
}
