// An optional tensor whose device is checked, and not its layout.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>

__global__ void fill(float *x, const float *bias) { x[threadIdx.x] = bias ? bias[threadIdx.x] : 0; }

static void check(std::optional<torch::Tensor> bias) {
  if (bias) TORCH_CHECK(bias->is_cuda());
}

void fill_(torch::Tensor x, const std::optional<torch::Tensor> &bias) {
  TORCH_CHECK(x.is_cuda() && x.is_contiguous());
  check(bias);
  fill<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(
      x.data_ptr<float>(), bias.has_value() ? bias.value().data_ptr<float>() : nullptr);  // expect: torch-noncontiguous
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("fill_", &fill_); }
