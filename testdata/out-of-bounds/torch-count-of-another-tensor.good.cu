// labels has one element for each position of logits, which the caller sees to.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void mark_valid(int batch, int positions, const int64_t *labels, float *valid) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < batch * positions; i += gridDim.x * blockDim.x)
    valid[i] = labels[i] >= 0;
}

torch::Tensor valid_positions(torch::Tensor logits, torch::Tensor labels) {
  TORCH_CHECK(labels.is_cuda() && labels.is_contiguous());
  const c10::cuda::CUDAGuard guard(labels.device());
  const int count = labels.numel();
  auto valid = torch::empty_like(labels, logits.options());
  const int blocks = std::max(std::min(4096, count / 256), 1);
  mark_valid<<<blocks, 256, 0, at::cuda::getCurrentCUDAStream()>>>(
      logits.size(0), logits.size(2), labels.data_ptr<int64_t>(), valid.data_ptr<float>());
  return valid;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("valid_positions", &valid_positions); }
