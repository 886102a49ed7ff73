// The kernel is told where the elements are.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void twice(float *x, int64_t stride) { x[blockIdx.x * stride] *= 2; }

void run(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.numel() > 0);
  TORCH_CHECK(x.dim() == 1);
  const c10::cuda::CUDAGuard guard(x.device());
  twice<<<x.size(0), 1, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), x.stride(0));
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("run", &run);
}
