// The tensors come in a vector.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void twice(float *x, int64_t n) {
  int64_t i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] *= 2;
}

void run(const std::vector<torch::Tensor> &all) {
  torch::Tensor x = all[0];
  TORCH_CHECK(x.is_cuda() && x.is_contiguous() && x.numel() > 0);
  const c10::cuda::CUDAGuard guard(x.device());
  twice<<<(x.numel() + 255) / 256, 256>>>(x.data_ptr<float>(), x.numel());  // expect: torch-default-stream
}
