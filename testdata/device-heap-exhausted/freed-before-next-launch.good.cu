__global__ void acquire(float **slots) { slots[threadIdx.x] = new float[1024]; }
__global__ void release(float **slots) { delete[] slots[threadIdx.x]; }

int main() {
  float **slots;
  cudaMalloc(&slots, 256 * sizeof(float *));
  for (int frame = 0; frame < 1000; ++frame) {
    acquire<<<1, 256>>>(slots);
    release<<<1, 256>>>(slots);
  }
  return cudaDeviceSynchronize();
}
