__global__ void mark_blocks(int *per_block) {
  if (threadIdx.x == 0) per_block[blockIdx.x] = 1;  // expect: out-of-bounds
}

int main() {
  const int n = 5000, threads = 256;
  int *per_block;
  cudaMalloc(&per_block, n / threads * sizeof(int));  // expect: out-of-bounds
  mark_blocks<<<(n + threads - 1) / threads, threads>>>(per_block);  // expect: out-of-bounds
  return cudaDeviceSynchronize();
}
