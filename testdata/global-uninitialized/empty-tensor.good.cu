#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void add_up(const float *x, int64_t n, float *total) {
  for (int64_t i = threadIdx.x; i < n; i += blockDim.x) atomicAdd(total, x[i]);
}

torch::Tensor total_of(torch::Tensor x) {
  TORCH_CHECK(x.is_contiguous());
  const c10::cuda::CUDAGuard guard(x.device());
  torch::Tensor total = torch::zeros({1}, x.options());
  add_up<<<1, 256, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), x.numel(), total.data_ptr<float>());
  return total;
}

torch::Tensor cleared_later(torch::Tensor x) {
  TORCH_CHECK(x.is_contiguous());
  const c10::cuda::CUDAGuard guard(x.device());
  const cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  torch::Tensor first = torch::empty({1}, x.options()), second = torch::empty({1}, x.options());
  first.zero_();
  cudaMemsetAsync(second.data_ptr<float>(), 0, sizeof(float), stream);
  add_up<<<1, 256, 0, stream>>>(x.data_ptr<float>(), x.numel(), first.data_ptr<float>());
  add_up<<<1, 256, 0, stream>>>(x.data_ptr<float>(), x.numel(), second.data_ptr<float>());
  return x.numel() > 8 ? first : second;
}
