// Each warp loads a fragment from rows that the other warp has just filled.
#include <mma.h>
using namespace nvcuda;
__global__ void swap_tiles(const float *in, float *out) {
  __shared__ float tiles[2][256];
  int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  for (int i = lane; i < 256; i += 32) tiles[warp][i] = in[warp * 256 + i];
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> f;
  wmma::load_matrix_sync(f, tiles[1 - warp], 16, wmma::mem_row_major); // expect: shared-race
  wmma::store_matrix_sync(out + warp * 256, f, 16, wmma::mem_row_major);
}
void run(const float *in, float *out) { swap_tiles<<<1, 64>>>(in, out); }
