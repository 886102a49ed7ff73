#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
__global__ void k(const int *in, int *total, int n) {
  using Reduce = cub::BlockReduce<int, 1024>;
  __shared__ Reduce::TempStorage storage;
  int sum = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x) sum += in[i];
  sum = Reduce(storage).Sum(sum, blockDim.x);
  if (threadIdx.x == 0) *total = sum;
}
void run(const int *in, int *total, int n) { k<<<1, min(n, 1024)>>>(in, total, n); }
