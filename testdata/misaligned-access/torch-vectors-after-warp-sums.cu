// The width picks the vector's size, and the row's copy starts after one float for each warp.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <numeric>

template <class Vector>
__global__ void stage_kernel(const float *x, int64_t width) {
  extern __shared__ __align__(16) float shared[];
  const int warps = blockDim.x / 32;
  Vector *copy = reinterpret_cast<Vector *>(shared + warps);
  const Vector *row = reinterpret_cast<const Vector *>(x + blockIdx.x * width);
  if (threadIdx.x < width * sizeof(float) / sizeof(Vector)) copy[threadIdx.x] = row[threadIdx.x];  // expect: misaligned-access
}

void stage(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.is_contiguous() && x.dim() == 2 && x.size(0) > 0);
  const int64_t width = x.size(1);
  TORCH_CHECK(width > 0 && width <= 1024);
  const c10::cuda::CUDAGuard guard(x.device());
  cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  const int threads = (width + 31) / 32 * 32;
  const size_t bytes = (32 + width) * sizeof(float);
  if (std::gcd(width, 4) == 4)
    stage_kernel<float4><<<x.size(0), threads, bytes, stream>>>(x.data_ptr<float>(), width);
  else
    stage_kernel<float><<<x.size(0), threads, bytes, stream>>>(x.data_ptr<float>(), width);
}
