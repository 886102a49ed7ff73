__global__ void stage(float *scratch, float value) { scratch[threadIdx.x] = value; }

int main() {
  float *scratch;
  cudaStream_t streams[4];
  cudaMalloc(&scratch, 64 * sizeof(float));
  for (int s = 0; s < 4; ++s) cudaStreamCreate(streams + s);
  for (int s = 0; s < 4; ++s) stage<<<1, 64, 0, streams[s]>>>(scratch, s);  // expect: stream-race
  return cudaDeviceSynchronize();
}
