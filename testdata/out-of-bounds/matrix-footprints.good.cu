// A tile's last row, and the rows of ldmatrix, just fit.
#include <mma.h>
using namespace nvcuda;

__global__ void padded(float *out) {
  __shared__ __align__(32) float tile[15 * 20 + 16];
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0.f);
  wmma::store_matrix_sync(tile, sum, 20, wmma::mem_row_major);
  __syncwarp();
  out[threadIdx.x] = tile[threadIdx.x % 16];
}

__device__ __align__(32) half weights[8 * 16];

__global__ void by_columns() {
  wmma::fragment<wmma::matrix_b, 32, 8, 16, half, wmma::col_major> b;
  wmma::load_matrix_sync(b, weights, 16);
}

__global__ void rows(unsigned *out) {
  __shared__ uint4 matrix[16];
  if (threadIdx.x < 16) matrix[threadIdx.x] = make_uint4(0, 0, 0, 0);
  __syncwarp();
  unsigned r[4] = {};
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%4];"
               : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3]) : "r"((unsigned)__cvta_generic_to_shared(matrix + threadIdx.x)));
  out[threadIdx.x] = r[0] + r[1];
}

void run(float *out) {
  padded<<<1, 32>>>(out);
  by_columns<<<1, 32>>>();
  rows<<<1, 32>>>((unsigned *)out);
}
