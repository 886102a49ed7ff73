// Included by the tests in this folder.
#pragma once

namespace tiles {
template <class T> __device__ T mirror(T value) {
  extern __shared__ __align__(16) char raw[];
  T *slots = reinterpret_cast<T *>(raw);
  slots[threadIdx.x] = value;
  __syncthreads();
  return slots[blockDim.x - 1 - threadIdx.x];
}
} // namespace tiles
