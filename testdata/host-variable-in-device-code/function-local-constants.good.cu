__device__ float tap(int k) {
  constexpr float taps[3] = {0.25f, 0.5f, 0.25f};
  static const int order[3] = {2, 1, 0};
  return taps[order[k]];
}

__global__ void fill(float *out) { out[threadIdx.x] = tap(threadIdx.x % 3); }

void run(float *out) { fill<<<1, 32>>>(out); }
