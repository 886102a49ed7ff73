// The runtime suggests the largest block that is allowed.
__global__ void stage(float *data) {
  extern __shared__ float tile[];
  tile[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = tile[0];
}
void fixed_size(float *data) {
  int grid, block;
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, stage);
  stage<<<1, block, 256 * sizeof(float)>>>(data);  // expect: dynamic-shared-too-small
}
void size_follows_block(float *data) {
  int grid, block;
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, stage, 0, 512);
  stage<<<1, block, block>>>(data);  // expect: dynamic-shared-too-small #2
}
