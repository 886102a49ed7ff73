// The atomic sum that the gradients of many operators use.
#pragma once
#include <ATen/cuda/Atomic.cuh>

namespace at::native {
template <class T, class Index>
void fastAtomicAdd(T *tensor, Index index, Index numel, T value, bool fast_atomics);
}
