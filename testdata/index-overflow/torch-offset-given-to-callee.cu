// A batch's offset is computed in 32 bits, and only code out of sight follows the pointer.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

extern __device__ void sort_row(float *row, int length);

__global__ void sort_rows_kernel(float *x, int stride, int length) {
  sort_row(x + blockIdx.x * stride, length);  // expect: index-overflow
}

void sort_rows(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.dim() == 2 && x.stride(1) == 1 && x.size(0) > 0);
  const c10::cuda::CUDAGuard guard(x.device());
  sort_rows_kernel<<<x.size(0), 128, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), x.stride(0), x.size(1));
}
