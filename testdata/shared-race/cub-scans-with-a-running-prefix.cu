// A scan by warps ends its use of the warps' totals with the barrier that follows its callback.
#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
struct Running {
  int total;
  __device__ int operator()(int more) { return (total += more) - more; }
};
__global__ void k(int *out) {
  using Scan = cub::BlockScan<int, 128, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ Scan::TempStorage storage;
  Running running{0};
  for (int i = threadIdx.x; i < 512; i += 128) {
    int v = out[i];
    Scan(storage).InclusiveSum(v, v); // expect: shared-race
    out[i] = v;
  }
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 128>>>(out);
}
