// The check keeps a row within the array.
#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

__global__ void reverse_row(float *x, int width) {
  __shared__ float row[8192];
  for (int i = threadIdx.x; i < width; i += 128) row[i] = x[i];
  __syncthreads();
  for (int i = threadIdx.x; i < width; i += 128) x[i] = row[width - 1 - i];
}

void reverse(torch::Tensor x) {
  TORCH_CHECK(x.dim() == 1 && x.size(0) <= 8192);
  reverse_row<<<1, 128, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), x.size(0));
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("reverse", &reverse); }
