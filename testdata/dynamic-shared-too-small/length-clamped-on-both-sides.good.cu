#include <algorithm>

constexpr int kMaxCached = 1024;

__global__ void sum_head(const float *in, float *out, int n) {
  extern __shared__ float head[];
  const int cached = min(n, kMaxCached);
  for (int i = threadIdx.x; i < cached; i += blockDim.x) head[i] = in[i];
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < cached; ++i) sum += head[i];
  out[threadIdx.x] = sum;
}

void run(const float *in, float *out, int n) { sum_head<<<1, 64, std::min(n, kMaxCached) * sizeof(float)>>>(in, out, n); }
