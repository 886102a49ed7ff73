// The last vector is whole only if the count is a multiple of 4.
#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

__global__ void clear(float4 *x, int vectors) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i < vectors) x[i] = float4{}; // expect: out-of-bounds
}

torch::Tensor zeros_for(torch::Tensor x) {
  TORCH_CHECK(x.numel() < (1 << 30));
  auto out = torch::empty_like(x);
  const int vectors = (x.numel() + 3) / 4;
  clear<<<(vectors + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>((float4 *)out.data_ptr<float>(), vectors);
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("zeros_for", &zeros_for); }
