// The gains are padded to whole tiles, and read for any tensor of more than one.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void scale_kernel(float *x, const float *gains, int64_t channels, int64_t gain_stride) {
  const int64_t c = blockIdx.x * 128L + threadIdx.x;
  float gain = 0.0f;
  if (channels > 128) gain = gains[c * gain_stride];
  if (c < channels) x[c] *= gain;
}

void scale(torch::Tensor x, torch::Tensor gains) {
  TORCH_CHECK(x.is_cuda() && x.is_contiguous() && x.dim() == 1 && x.size(0) > 0);
  const c10::cuda::CUDAGuard guard(x.device());
  scale_kernel<<<(x.size(0) + 127) / 128, 128, 0, at::cuda::getCurrentCUDAStream()>>>(
      x.data_ptr<float>(), gains.data_ptr<float>(), x.size(0), gains.stride(0));
}
