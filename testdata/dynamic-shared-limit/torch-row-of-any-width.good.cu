// A wide row opts in to what it needs.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void mirror_kernel(float *x, int64_t width) {
  extern __shared__ float row[];
  for (int64_t c = threadIdx.x; c < width; c += blockDim.x) row[c] = x[blockIdx.x * width + c];
  __syncthreads();
  for (int64_t c = threadIdx.x; c < width; c += blockDim.x) x[blockIdx.x * width + c] = row[width - 1 - c];
}

void mirror(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.is_contiguous() && x.dim() == 2 && x.size(0) > 0);
  const c10::cuda::CUDAGuard guard(x.device());
  const size_t bytes = x.size(1) * sizeof(float);
  if (bytes > 48 * 1024)
    C10_CUDA_CHECK(cudaFuncSetAttribute(mirror_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  mirror_kernel<<<x.size(0), 256, bytes, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), x.size(1));
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("mirror", &mirror); }
