// The count of elements is a multiple of the last extent, whatever the rank.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void copy_rows(const float *x, float *y, int64_t width) {
  for (int64_t c = threadIdx.x; c < width; c += blockDim.x) y[blockIdx.x * width + c] = x[blockIdx.x * width + c];
}

torch::Tensor run(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.is_contiguous() && x.numel() > 0);
  const c10::cuda::CUDAGuard guard(x.device());
  auto y = torch::empty_like(x);
  copy_rows<<<x.numel() / x.size(-1), 256, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), y.data_ptr<float>(), x.size(-1));
  return y;
}
