#include <cmath>

template <int THREADS> __global__ void lower(float *best, int n) {
  for (int i = threadIdx.x; i < n; i += THREADS) best[i] = fminf(best[i], i);
}

void run(float *best, int n, double scale) {
  const int threads = std::pow(2.0, std::floor(std::log(n * scale) / std::log(2.0)));
  switch (threads) {
  case 64: lower<64><<<1, threads>>>(best, n); break;
  case 16: lower<16><<<1, threads>>>(best, n); break;
  }
}
