// A memset is work on a stream too.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

void run(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.is_contiguous() && x.numel() > 0);
  const c10::cuda::CUDAGuard guard(x.device());
  cudaMemsetAsync(x.data_ptr<float>(), 0, 16);  // expect: torch-default-stream
}
