#include <cub/block/block_reduce.cuh>

__global__ void two_sums(const int *a, const int *b, int *out) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage storage;
  const int first = Reduce(storage).Sum(a[threadIdx.x]);  // expect: shared-race
  const int second = Reduce(storage).Sum(b[threadIdx.x]);  // expect: shared-race
  if (threadIdx.x == 0) *out = first + second;
}

void run(const int *a, const int *b, int *out) { two_sums<<<1, 128>>>(a, b, out); }
