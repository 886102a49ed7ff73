// The chunks are counted in 64 bits, but the kernel's table keeps the length in 32.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

constexpr int kChunk = 4096;

struct Job {
  float *data[2];
  int lengths[2];
};

__global__ void negate_kernel(Job job) {
  const int64_t start = int64_t(blockIdx.x) * kChunk;
  for (int i = threadIdx.x; i < kChunk && start + i < job.lengths[0]; i += blockDim.x)
    job.data[0][start + i] = -job.data[0][start + i];
}

void negate(const std::vector<std::vector<torch::Tensor>> &lists) {
  TORCH_CHECK(lists[0][0].is_cuda() && lists[0][0].is_contiguous());
  if (lists[0][0].numel() == 0) return;
  const c10::cuda::CUDAGuard guard(lists[0][0].device());
  Job job = {};
  job.data[0] = lists[0][0].data_ptr<float>();
  job.lengths[0] = lists[0][0].numel();  // expect: index-overflow
  const int64_t chunks = (lists[0][0].numel() + kChunk - 1) / kChunk;
  negate_kernel<<<chunks, 256, 0, at::cuda::getCurrentCUDAStream()>>>(job);
}
