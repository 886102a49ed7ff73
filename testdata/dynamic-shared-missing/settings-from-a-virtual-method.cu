#include <memory>
struct Settings {
  dim3 grid, block;
  size_t bytes = 0;
};
__global__ void reverse(float *x) {
  extern __shared__ float row[];
  row[threadIdx.x] = x[threadIdx.x];  // expect: dynamic-shared-missing
  __syncthreads();
  x[threadIdx.x] = row[blockDim.x - 1 - threadIdx.x];
}
struct Step {
  virtual ~Step() = default;
  virtual Settings settings(int n) const { return {dim3(1), dim3(n)}; }
  virtual void run(float *x, int n) = 0;
};
struct Reverse : Step {
  void run(float *x, int n) override {
    const auto [grid, block, bytes] = settings(n);
    reverse<<<grid, block, bytes>>>(x);  // expect: dynamic-shared-missing
  }
};
void apply(float *x) {
  std::unique_ptr<Step> step = std::make_unique<Reverse>();
  step->run(x, 64);
}
