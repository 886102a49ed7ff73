__global__ void clear(char *data, size_t n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) data[i] = 0; // expect: index-overflow
}

void run(char *data) { clear<<<1024, 256>>>(data, (size_t)3 << 30); }
