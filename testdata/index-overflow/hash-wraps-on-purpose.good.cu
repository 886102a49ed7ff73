__global__ void scatter(unsigned *table, unsigned long long *seeds) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned hash = i * 2654435761u;
  atomicAdd(&table[hash >> 22], 1u);
  atomicAdd(&table[(i * 0x9e3779b9u) % 1024], 1u);
  seeds[i] = hash * 1664525u + 1013904223u;
}

int main() {
  unsigned *table;
  unsigned long long *seeds;
  cudaMalloc(&table, 1024 * sizeof *table);
  cudaMalloc(&seeds, 4096 * sizeof *seeds);
  scatter<<<16, 256>>>(table, seeds);
  return cudaDeviceSynchronize();
}
