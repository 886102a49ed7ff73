// A conversion of PyTorch's Half reads it.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <ATen/native/cuda/KernelUtils.cuh>

__global__ void total_kernel(const at::Half *x, float *total, int64_t n) {
  const int64_t i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) gpuAtomicAdd(total, static_cast<float>(x[i]));
}

torch::Tensor total(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.is_contiguous() && x.numel() > 0);
  torch::Tensor out = torch::zeros({1}, x.options().dtype(torch::kFloat));
  total_kernel<<<(x.numel() + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(
      x.data_ptr<at::Half>(), out.data_ptr<float>(), x.numel());
  return out;
}
