__global__ void shade(float *pixels) {
  float *samples = new float[64];  // expect: device-heap-exhausted
  samples[0] = threadIdx.x;
  pixels[threadIdx.x] = samples[0];
}

int main() {
  float *pixels;
  cudaMalloc(&pixels, 256 * sizeof(float));
  for (int frame = 0; frame < 1000; ++frame) shade<<<1, 256>>>(pixels);  // expect: device-heap-exhausted
  return cudaDeviceSynchronize();
}
