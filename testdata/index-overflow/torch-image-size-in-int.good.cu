// The check keeps the size of one image within an `int`.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void clear_images_kernel(float *x, int64_t image) {
  for (int64_t i = threadIdx.x; i < image; i += blockDim.x) x[blockIdx.x * image + i] = 0.0f;
}

void clear_images(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.is_contiguous() && x.dim() == 3 && x.size(0) > 0 && x.size(0) <= 1024);
  TORCH_CHECK(x.numel() <= INT_MAX);
  const int height = x.size(1), width = x.size(2);
  const int image = height * width;
  const c10::cuda::CUDAGuard guard(x.device());
  clear_images_kernel<<<x.size(0), 256, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), image);
}
