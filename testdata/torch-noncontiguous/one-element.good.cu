// A scalar has no layout.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void twice(float *x) { *x *= 2; }

void run(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.numel() > 0);
  const c10::cuda::CUDAGuard guard(x.device());
  twice<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>());
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("run", &run);
}
