// The row is cached and read back under one guard.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void square_kernel(float *x, int64_t width) {
  extern __shared__ float cache[];
  const int64_t rounds = (width + 255) / 256;
  for (int64_t r = 0; r < rounds; r++) {
    const int64_t c = r * 256 + threadIdx.x;
    if (c < width) cache[c] = x[blockIdx.x * width + c];
  }
  for (int64_t r = 0; r < rounds; r++) {
    const int64_t c = r * 256 + threadIdx.x;
    const float v = c < width ? cache[c] : 0.0f;
    if (c < width) x[blockIdx.x * width + c] = v * v;
  }
}

void square(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.is_contiguous() && x.dim() == 2 && x.size(0) > 0 && x.size(1) <= 4096);
  const c10::cuda::CUDAGuard guard(x.device());
  square_kernel<<<x.size(0), 256, x.size(1) * sizeof(float), at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), x.size(1));
}
