// The loop over a grid, and the size of a grid for it.
#pragma once
#include <torch/stand_in/checks.h>

#define CUDA_KERNEL_LOOP_TYPE(i, n, Index) \
    int64_t _i_n_d_e_x = (int64_t)blockIdx.x * blockDim.x + threadIdx.x; \
    for (Index i = _i_n_d_e_x; _i_n_d_e_x < (n); _i_n_d_e_x += blockDim.x * gridDim.x, i = _i_n_d_e_x)
#define CUDA_KERNEL_LOOP(i, n) CUDA_KERNEL_LOOP_TYPE(i, n, int)

namespace at::cuda::detail {
constexpr int CUDA_NUM_THREADS = 1024;
int GET_BLOCKS(int64_t count, int64_t threads_per_block = CUDA_NUM_THREADS);
} // namespace at::cuda::detail
