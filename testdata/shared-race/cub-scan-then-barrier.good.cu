#include <cub/block/block_scan.cuh>

__global__ void scan_rows(int *x, int rows) {
  using Scan = cub::BlockScan<int, 128>;
  __shared__ Scan::TempStorage storage;
  for (int r = 0; r < rows; ++r) {
    int value = x[r * 128 + threadIdx.x];
    Scan(storage).ExclusiveSum(value, value);
    x[r * 128 + threadIdx.x] = value;
    __syncthreads();
  }
}

void run(int *x, int rows) { scan_rows<<<1, 128>>>(x, rows); }
