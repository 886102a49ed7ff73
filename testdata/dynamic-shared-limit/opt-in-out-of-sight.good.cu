void allow_large_shared(const void *kernel);

__global__ void touch(float *out) {
  extern __shared__ float pool[];
  pool[threadIdx.x] = 1;
  out[threadIdx.x] = pool[threadIdx.x];
}

int main() {
  float *out;
  cudaMalloc(&out, 64 * sizeof(float));
  allow_large_shared((const void *)touch);
  touch<<<1, 64, 96 << 10>>>(out);
  return cudaDeviceSynchronize();
}
