// Each length is checked before it is kept in 32 bits.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

struct Table {
  int lengths[64];
  int chunks;
};

__global__ void total_kernel(Table table, int count, long long *total) {
  for (int t = 0; t < count; t++) *total += table.lengths[t];
}

void total(const std::vector<torch::Tensor> &list, int64_t chunk_size, torch::Tensor out) {
  TORCH_CHECK(out.is_cuda() && list.size() <= 64);
  const c10::cuda::CUDAGuard guard(out.device());
  Table table = {};
  for (size_t t = 0; t < list.size(); t++) {
    TORCH_CHECK(list[t].numel() <= INT_MAX);
    table.lengths[t] = list[t].numel();
    for (int64_t chunk = 0; chunk < (list[t].numel() + chunk_size - 1) / chunk_size; chunk++) table.chunks++;
  }
  total_kernel<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(table, list.size(), static_cast<long long *>(out.data_ptr()));
}
