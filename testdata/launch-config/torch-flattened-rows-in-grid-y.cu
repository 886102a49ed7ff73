// The outer axes are flattened into rows, whatever the rank.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void halve_rows_kernel(float *x, int64_t rows, int64_t width) {
  for (int64_t row = blockIdx.y; row < rows; row += gridDim.y)
    for (int64_t c = threadIdx.x; c < width; c += blockDim.x) x[row * width + c] *= 0.5f;
}

void halve_rows(torch::Tensor x, int inner_axes, int64_t width) {
  TORCH_CHECK(x.is_cuda() && x.is_contiguous());
  int64_t rows = 1;
  for (int axis = 0; axis < x.dim() - inner_axes; axis++) rows *= x.sizes()[axis];
  if (rows == 0) return;
  const c10::cuda::CUDAGuard guard(x.device());
  const dim3 grid(1, rows);
  halve_rows_kernel<<<grid, 128, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), rows, width);  // expect: launch-config
}
