// Rows this short have a large stride only as a slice of something else.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

extern __device__ void sort_row(float *row, int length);

__global__ void sort_rows_kernel(float *x, unsigned stride, int length) {
  sort_row(x + blockIdx.x * stride, length);
}

void sort_rows(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.dim() == 2 && x.stride(1) == 1 && x.size(0) > 0 && x.size(0) <= 1 << 20 && x.size(1) <= 64);
  const c10::cuda::CUDAGuard guard(x.device());
  sort_rows_kernel<<<x.size(0), 128, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), static_cast<unsigned>(x.stride(0)), x.size(1));
}
