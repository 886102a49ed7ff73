#include <mma.h>
using namespace nvcuda;
__global__ void through_shared(float *out) {
  __shared__ float tiles[2][256];
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 1.0f);
  wmma::store_matrix_sync(tiles[threadIdx.x / 32], sum, 16, wmma::mem_row_major);
  __syncwarp();
  out[threadIdx.x] = tiles[threadIdx.x / 32][threadIdx.x % 32];
}
void run(float *out) { through_shared<<<1, 64>>>(out); }
