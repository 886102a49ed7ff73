#include <tuple>
__global__ void clear(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }  // expect: out-of-bounds
static std::pair<int, int> plan(int n) { return std::make_pair((n + 127) / 128, 128); }
int main() {
  float *x;
  cudaMalloc(&x, 1000 * sizeof(float));
  int blocks, threads;
  std::tie(blocks, threads) = plan(1000);
  clear<<<blocks, threads>>>(x);
}
