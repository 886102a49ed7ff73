// Launched from across-files-launch.cu.
namespace library {
__global__ void exchange_pairs(int *data) {
  extern __shared__ int pairs[];
  pairs[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = pairs[threadIdx.x ^ 1];
}
} // namespace library
