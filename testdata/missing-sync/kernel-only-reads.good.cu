__global__ void copy(const int *in, int *out) { out[threadIdx.x] = in[threadIdx.x]; }

int main() {
  int *managed, *device;
  cudaMallocManaged(&managed, 32 * sizeof(int));
  cudaMalloc(&device, 32 * sizeof(int));
  for (int i = 0; i < 32; ++i) managed[i] = i;
  copy<<<1, 32>>>(managed, device);
  const int last = managed[31];
  cudaDeviceSynchronize();
  return last != 31;
}
