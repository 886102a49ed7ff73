// ATen's helpers for kernels that are in its own namespaces.
#pragma once
#include "Atomic.cuh"
#include "detail/IndexUtils.cuh"

namespace at {
template <class T> struct numeric_limits {
    static T lowest(), max(), lower_bound(), upper_bound();
};
namespace cuda {
template <class T> T ATenCeilDiv(T a, T b);
dim3 getApplyBlock(int max_threads_per_block = 512);
} // namespace cuda
} // namespace at
