// Correct code with heavy headers, for the tests and the benchmark.
#include <cstdio>
#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

constexpr int kThreads = 128;

__global__ void sum_blocks(const int *values, int *sums) {
  using Reduce = cub::BlockReduce<int, kThreads>;
  __shared__ typename Reduce::TempStorage storage;
  const int sum = Reduce(storage).Sum(values[blockIdx.x * kThreads + threadIdx.x]);
  if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

int main() {
  thrust::device_vector<int> values(8 * kThreads), sums(8);
  thrust::sequence(values.begin(), values.end());
  thrust::sort(values.begin(), values.end(), thrust::greater<int>());
  sum_blocks<<<8, kThreads>>>(thrust::raw_pointer_cast(values.data()), thrust::raw_pointer_cast(sums.data()));
  std::printf("%d\n", thrust::reduce(sums.begin(), sums.end()));
}
