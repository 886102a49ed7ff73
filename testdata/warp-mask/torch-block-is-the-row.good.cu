// The block is rounded up to whole warps.
#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

__global__ void add_up(const float *x, float *total, int width) {
  float sum = threadIdx.x < width ? x[threadIdx.x] : 0;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

torch::Tensor total_of(torch::Tensor x) {
  TORCH_CHECK(x.dim() == 1 && x.size(0) <= 1024);
  const int width = x.size(0);
  auto total = torch::zeros({1}, x.options());
  add_up<<<1, (width + 31) / 32 * 32, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), total.data_ptr<float>(), width);
  return total;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("total_of", &total_of); }
