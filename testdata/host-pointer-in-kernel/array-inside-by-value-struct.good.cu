struct Taps {
  float values[8];
  __device__ const float *begin() const { return values; }
};

__global__ void copy_taps(Taps taps, float *out) { out[threadIdx.x] = taps.begin()[threadIdx.x]; }

void run(float *out) {
  Taps taps = {};
  void *args[] = {&taps, &out};
  cudaLaunchKernel((void *)copy_taps, 1, 8, args, 0, nullptr);
}
