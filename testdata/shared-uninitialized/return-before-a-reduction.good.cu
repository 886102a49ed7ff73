#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
__global__ void k(const int *in, int *total, int n) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage storage;
  int i = blockIdx.x * 128 + threadIdx.x;
  int sum = Reduce(storage).Sum(i < n ? in[i] : 0);
  if (threadIdx.x == 0) atomicAdd(total, sum);
}
void run(const int *in, int *total, int n) { k<<<(n + 127) / 128, 128>>>(in, total, n); }
