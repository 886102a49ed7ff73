// A row of b is as long as a row of the result, not as the depth.
#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

__global__ void multiply(const float *a, const float *b, float *c, int rows, int columns, int depth) {
  const int column = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
  if (row >= rows || column >= columns) return;
  float sum = 0;
  for (int k = 0; k < depth; k++) sum += a[row * depth + k] * b[k * depth + column]; // expect: out-of-bounds
  c[row * columns + column] = sum;
}

torch::Tensor product(torch::Tensor a, torch::Tensor b) {
  TORCH_CHECK(a.dim() == 2 && b.dim() == 2 && a.size(1) == b.size(0));
  TORCH_CHECK(a.size(0) < 30000 && a.size(1) < 30000 && b.size(1) < 30000);
  const int rows = a.size(0), depth = a.size(1), columns = b.size(1);
  auto c = torch::empty({rows, columns}, a.options());
  multiply<<<dim3((columns + 15) / 16, (rows + 15) / 16), dim3(16, 16), 0, at::cuda::getCurrentCUDAStream()>>>(
      a.data_ptr<float>(), b.data_ptr<float>(), c.data_ptr<float>(), rows, columns, depth);
  return c;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("product", &product); }
