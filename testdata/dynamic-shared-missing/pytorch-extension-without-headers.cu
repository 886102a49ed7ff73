// torch/extension.h is missing on purpose.
#include <torch/extension.h>

__global__ void flip_rows(const float *in, float *out) {
  extern __shared__ float row[];
  row[threadIdx.x] = in[blockIdx.x * 128 + threadIdx.x];  // expect: dynamic-shared-missing // tolerate: torch-default-stream
  __syncthreads();
  out[blockIdx.x * 128 + threadIdx.x] = row[127 - threadIdx.x];
}

torch::Tensor flip(torch::Tensor input) {
  auto output = torch::empty_like(input);
  const int rows = input.size(0);
  flip_rows<<<rows, 128>>>(input.data_ptr<float>(), output.data_ptr<float>());  // expect: dynamic-shared-missing // tolerate: torch-default-stream
  return output;
}
